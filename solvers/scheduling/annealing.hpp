#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>

namespace bezzel::scheduling {

/// Searches among the lists and options of the interpreter's problem. Null if no task can move.
[[nodiscard]] std::unique_ptr<Search> make_sequence_search(
    Collector& collector, std::uint64_t seed, std::shared_ptr<Interpreter> interpreter);

}  // namespace bezzel::scheduling
