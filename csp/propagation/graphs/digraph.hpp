#pragma once

#include <bezzel/csp/constraints/subgraph.hpp>

namespace bezzel {

/// A Subgraph as propagators walk it. An edge that runs both ways is two arcs, and loops are left
/// out.
struct Digraph {
    /// One end of an arc, as seen from the other.
    struct Link {
        int node;
        int edge;
    };
    std::vector<Atom> nodes, edges;
    std::vector<std::vector<Link>> out, in;  ///< By node.

    Digraph(const Subgraph& graph, bool directed) {
        for (const BoolVar node : graph.nodes) add_node(node);
        for (const auto& [from, to, chosen] : graph.edges) add_edge(from, to, chosen, directed);
    }

    [[nodiscard]] int size() const { return static_cast<int>(nodes.size()); }

    void add_node(Atom chosen) {
        nodes.push_back(chosen);
        out.emplace_back();
        in.emplace_back();
    }

    void add_edge(int from, int to, Atom chosen, bool directed) {
        const auto edge = static_cast<int>(edges.size());
        edges.push_back(chosen);
        if (from == to) return;
        out[from].push_back({to, edge});
        in[to].push_back({from, edge});
        if (directed) return;
        out[to].push_back({from, edge});
        in[from].push_back({to, edge});
    }
};

/// A breadth-first search that can be run again and again, each time at the cost of what it finds.
class BreadthFirst {
public:
    static constexpr int unreached = -1;

    explicit BreadthFirst(int nodes) : rank_(nodes, unreached), parent_(nodes) {}

    /// Follows those of `links` that `is_open(from, link)` accepts. Returns how many it has seen.
    std::size_t run(int start, const std::vector<std::vector<Digraph::Link>>& links, auto is_open) {
        for (const int node : order_) rank_[node] = unreached;
        order_.assign(1, start);
        rank_[start] = 0;
        std::size_t seen = 0;
        for (std::size_t i = 0; i < order_.size(); ++i) {
            const int from = order_[i];
            seen += links[from].size();
            for (const Digraph::Link link : links[from]) {
                if (reached(link.node) || !is_open(from, link)) continue;
                rank_[link.node] = static_cast<int>(order_.size());
                parent_[link.node] = {from, link.edge};
                order_.push_back(link.node);
            }
        }
        return seen;
    }

    /// The nodes that were reached, in the order of their ranks.
    [[nodiscard]] const std::vector<int>& order() const { return order_; }
    [[nodiscard]] int rank(int node) const { return rank_[node]; }
    [[nodiscard]] bool reached(int node) const { return rank_[node] != unreached; }
    /// Where a node other than the start was reached from.
    [[nodiscard]] Digraph::Link parent(int node) const { return parent_[node]; }

private:
    std::vector<int> order_, rank_;
    std::vector<Digraph::Link> parent_;
};

}  // namespace bezzel
