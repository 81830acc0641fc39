#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace bezzel::color {

using Edge = std::pair<int, int>;

/// An undirected graph on the vertices 0, 1, ... It never changes, and copies share it.
class Graph {
public:
    /// An edge may be given twice, and either way round, but not from a vertex to itself.
    Graph(int size, const std::vector<Edge>& edges);

    [[nodiscard]] int size() const { return size_; }
    /// In ascending order.
    [[nodiscard]] std::span<const int> neighbours(int vertex) const;
    [[nodiscard]] int degree(int vertex) const {
        return static_cast<int>(neighbours(vertex).size());
    }

private:
    struct Storage;
    int size_;
    std::shared_ptr<const Storage> storage_;
};

/// A large set of vertices that are all joined to one another, and so need a colour each.
[[nodiscard]] std::vector<int> large_clique(const Graph& graph);

struct GreedyColoring {
    std::vector<int> order;   ///< The vertices as they were coloured.
    std::vector<int> colors;  ///< By vertex, from 0.
};

/// Colours `first`, and then always the vertex whose neighbours have the most colours (DSATUR).
[[nodiscard]] GreedyColoring color_greedily(const Graph& graph, const std::vector<int>& first);

}  // namespace bezzel::color
