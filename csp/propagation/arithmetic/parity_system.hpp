#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// Says that an odd number of the atoms hold, to be combined with the engine's other such rows.
/// It only adds inferences: the row itself must be enforced by other means.
void add_to_parity_system(Engine& engine, std::span<const Atom> atoms);

}  // namespace bezzel
