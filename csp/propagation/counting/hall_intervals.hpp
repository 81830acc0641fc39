#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// The bounds half of all_different.hpp. If `rationed`, it rests while it finds little.
void post_hall_intervals(Engine& engine, const Vars& vars, bool rationed);

}  // namespace bezzel
