#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Exclusive or: an odd number of the atoms hold. Its negation says that an even number do.
Constraint odd_parity(const std::vector<Atom>& atoms);

}  // namespace bezzel
