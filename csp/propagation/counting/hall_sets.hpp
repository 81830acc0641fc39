#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// The domain half of all_different.hpp. It relies on taken values being removed by the other.
void post_hall_sets(Engine& engine, const Vars& vars);

}  // namespace bezzel
