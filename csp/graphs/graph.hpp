#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace bezzel::graphs {

/// An undirected graph on the vertices 0, 1, ... It never changes, and copies share it.
class Graph {
public:
    /// An edge may be given twice, and either way round, but not from a vertex to itself.
    Graph(int size, const std::vector<std::pair<int, int>>& edges);

    [[nodiscard]] int size() const { return static_cast<int>(neighbours_->size()); }
    /// In ascending order.
    [[nodiscard]] std::span<const int> neighbours(int vertex) const {
        return (*neighbours_)[vertex];
    }
    [[nodiscard]] int degree(int vertex) const {
        return static_cast<int>(neighbours(vertex).size());
    }

private:
    std::shared_ptr<const std::vector<std::vector<int>>> neighbours_;
};

/// A large set of vertices that are all joined to one another; empty unless it finds one of more
/// than `larger_than`. It gives up on a better one when it has looked at `budget` edges.
[[nodiscard]] std::vector<int> large_clique(const Graph& graph, int larger_than = 0,
                                            std::int64_t budget = 30'000'000);

}  // namespace bezzel::graphs
