// The arithmetic of a Graph's forms, for compiling one.

#pragma once

#include <bezzel/solvers/local/graph.hpp>

namespace bezzel::local {

/// Throws an Error on overflow.
void add_to(Graph::Form& form, Value factor, const Graph::Form& other);

/// Sorts the terms by node, joins like ones and drops those that are 0.
void tidy(Graph::Form& form);

/// `node == value` as 0 or 1.
[[nodiscard]] Graph::Form statement(const Graph& graph, int node, Value value);

/// The input of fewer than `width` values that the forms read, if they read nothing else.
[[nodiscard]] std::optional<int> sole_input(const Graph& graph, std::span<const Graph::Form> forms,
                                            Value width);

/// The values of a form that reads only one node, for each value in that node's range.
[[nodiscard]] std::vector<Value> tabulated(const Graph::Form& form, Interval range);

/// A short form that is `table[i]` where the node is `first + i`, and elsewhere one of those.
[[nodiscard]] Graph::Form looked_up(const Graph& graph, int node, Value first,
                                    std::span<const Value> table);

}  // namespace bezzel::local
