// A search visits every solution that it counts, so two unrelated halves of a model cost the
// product of their counts. Here the halves are counted apart, and a thin one with no search at all.

#pragma once

#include <optional>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// Counts all solutions, without a limit or a projection, given an engine at its root. Gives
/// nothing where the model's shape is no help. Throws an Error for 2^128 solutions or more.
[[nodiscard]] std::optional<Result> count_by_components(Collector& collector, Engine& engine);

}  // namespace bezzel
