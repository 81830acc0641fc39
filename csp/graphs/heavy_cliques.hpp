#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

namespace bezzel::graphs {

inline constexpr int most_weighted_vertices = 256;
using VertexSet = std::bitset<most_weighted_vertices>;

/// Cliques of up to `largest` vertices that cover all those with a weight, the heaviest first.
/// `neighbours` and `weights` are by vertex, and each clique is in ascending order.
[[nodiscard]] std::vector<std::vector<int>> heavy_cliques(const std::vector<VertexSet>& neighbours,
                                                          const std::vector<std::int64_t>& weights,
                                                          std::size_t largest);

}  // namespace bezzel::graphs
