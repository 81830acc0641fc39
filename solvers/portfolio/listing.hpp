// What `auto` does when asked for all solutions. While they come quickly, plain search lists them
// alone. Where they are far apart, listing is mostly refuting, which learning does far better, so
// the two then take turns. Whichever first runs out of solutions has met them all.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// `collector` has Goal::all, and only counts. The solutions go to `callback`.
[[nodiscard]] Result list_in_turns(Collector& collector, const SolutionCallback& callback);

}  // namespace bezzel
