#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `forward[i] == j` exactly when `backward[j] == i`, and every value is a position in the other
/// list, counted from 0. See `shifted` for lists that count from elsewhere.
Constraint inverse(Vars forward, const Vars& backward);

}  // namespace bezzel
