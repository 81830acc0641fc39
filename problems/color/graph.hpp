#pragma once

#include <utility>
#include <vector>

#include <bezzel/csp/graphs/graph.hpp>

namespace bezzel::color {

using Edge = std::pair<int, int>;

using graphs::Graph;

struct GreedyColoring {
    std::vector<int> order;   ///< The vertices as they were coloured.
    std::vector<int> colors;  ///< By vertex, from 0.
};

/// Colours `first`, and then always the vertex whose neighbours have the most colours (DSATUR).
[[nodiscard]] GreedyColoring color_greedily(const Graph& graph, const std::vector<int>& first);

}  // namespace bezzel::color
