// What `auto` does when asked for one solution or the best: learning, plain search and heuristics
// take turns on each thread. All share solutions and bounds through the collector, and the
// learning searches of different threads, each in its own style, also share their best clauses.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// For Goal::one. With Solver::learn, only the learning searches take part.
Result run_portfolio(Collector& collector);

}  // namespace bezzel
