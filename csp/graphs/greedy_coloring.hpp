#pragma once

#include <bezzel/csp/graphs/graph.hpp>

namespace bezzel::graphs {

struct GreedyColoring {
    std::vector<int> order;   ///< The vertices as they were coloured.
    std::vector<int> colors;  ///< By vertex, from 0.

    [[nodiscard]] int count() const;
};

/// Colours `first`, and then always the vertex whose neighbours have the most colours (DSATUR).
[[nodiscard]] GreedyColoring color_greedily(const Graph& graph, const std::vector<int>& first);

}  // namespace bezzel::graphs
