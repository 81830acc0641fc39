// A model as a graph with coloured nodes and labelled edges, such that each automorphism of the
// graph turns solutions into solutions of the same cost (Puget, "Automatic detection of variable
// and value symmetries", 2005).

#pragma once

#include <map>

#include <bezzel/csp/model.hpp>

namespace bezzel::symmetry {

struct Edge {
    int label;  ///< An edge stands at both of its ends, with a different label at each.
    int to;

    auto operator<=>(const Edge&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A variable, by number, with one of its values.
using Literal = std::pair<int, Value>;

/// The first nodes are the model's variables, by number.
///
/// A variable whose values are only compared for equality is *categorical*, and variables that are
/// compared with each other form a *family*. A family has a node for each value, and each of its
/// variables a node for each literal, so that values can be exchanged too.
struct ModelGraph {
    std::vector<int> colours;
    std::vector<std::vector<Edge>> edges;  ///< By node, sorted.
    std::map<Literal, int> literals;       ///< Their nodes.

    /// A family whose largest value should be small, as when the number of colours is minimised.
    /// The graph leaves that rule out, so only exchanges towards smaller values keep the cost down.
    std::vector<int> capped_variables, capped_values;  ///< Nodes.
};

/// None if it would have more than `most_size` nodes, edges and numbers.
[[nodiscard]] std::optional<ModelGraph> graph_of(const Model& model, std::size_t most_size);

}  // namespace bezzel::symmetry
