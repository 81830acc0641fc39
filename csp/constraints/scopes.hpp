#pragma once

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// `x + by` for each variable. `shifted(next, -1)` suits nodes that count from 1 to `circuit`.
inline Vars shifted(Vars vars, Value by) {
    for (Var& x : vars) x = x + by;
    return vars;
}

/// `-x` for each variable.
inline Vars negated(Vars vars) {
    for (Var& x : vars) x = -x;
    return vars;
}

/// One list after the other.
inline Vars joined(Vars first, const Vars& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace bezzel
