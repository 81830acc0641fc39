// The propagator that decides `cumulative`. Models reach it through cumulative.hpp.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// Something else must see to it that no single task demands more than the capacity.
void post_time_table(Engine& engine, std::vector<Span> tasks, Var capacity);

}  // namespace bezzel
