#include <algorithm>

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <bezzel/problems/color/graph.hpp>

namespace bezzel::color {

/// Holds each edge in both directions.
struct Graph::Storage {
    using Arcs =
        boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                           boost::no_property, int, int>;
    Storage(int size, const std::vector<Edge>& sorted)
        : arcs(boost::edges_are_sorted, sorted.begin(), sorted.end(), size) {}
    Arcs arcs;
};

Graph::Graph(int size, const std::vector<Edge>& edges) : size_(size) {
    std::vector<Edge> arcs = edges;
    for (const auto& [from, to] : edges) arcs.emplace_back(to, from);
    std::sort(arcs.begin(), arcs.end());
    arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
    storage_ = std::make_shared<const Storage>(size, arcs);
}

std::span<const int> Graph::neighbours(int vertex) const {
    const auto [first, last] = boost::adjacent_vertices(vertex, storage_->arcs);
    return {first, last};
}

}  // namespace bezzel::color
