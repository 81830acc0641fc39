#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// `a` comes before `b` as in a dictionary, where a list comes before any longer one that it opens.
Constraint lex_less(Vars a, const Vars& b);
Constraint lex_less_equal(Vars a, const Vars& b);

}  // namespace bezzel
