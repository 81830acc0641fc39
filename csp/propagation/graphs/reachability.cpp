// A node that the source cannot reach is left out, and a node or an edge that lies on every way to
// a chosen node, a dominator, is chosen (Quesada et al., 2006). The reason for either is a minimal
// cut: the lost nodes and edges that would open another way (de Uña et al., 2016).
//
// A root is one more node, the source, with an edge to each of its values. Without a root, the
// first node to be chosen is the source.

#include <bezzel/csp/propagation/backoff.hpp>
#include <bezzel/csp/propagation/graphs/digraph.hpp>
#include <bezzel/csp/propagation/graphs/reachability.hpp>

namespace bezzel {

namespace {

class Reachability final : public Propagator {
public:
    Reachability(Engine& engine, const Subgraph& given, std::optional<Var> root)
        : graph_(given, root.has_value()),
          forwards_(graph_.size() + 1),
          backwards_(graph_.size() + 1) {
        for (const BoolVar node : given.nodes) engine.wake_on(*this, node, On::bounds);
        for (const Subgraph::Edge& edge : given.edges) engine.wake_on(*this, edge.chosen, On::max);
        if (root) {
            engine.wake_on(*this, *root, On::domain);
            const int source = graph_.size();
            graph_.add_node(always);
            for (int v = 0; v < source; ++v) {
                if (engine.store().contains(*root, v)) graph_.add_edge(source, v, *root == v, true);
            }
            source_ = source;
        }
        targets_.resize(2 * graph_.nodes.size() + graph_.edges.size());
    }

    bool propagate(Store& store) override {
        for (int v = 0; source_ == none && v < graph_.size(); ++v) {
            if (store.is_true(graph_.nodes[v])) store.set(source_, v);
        }
        if (source_ == none) return true;
        const auto is_open = [&](int /*from*/, Link link) {
            return !store.is_false(graph_.edges[link.edge]) &&
                   !store.is_false(graph_.nodes[link.node]);
        };
        store.spend(forwards_.run(static_cast<int>(source_), graph_.out, is_open) / 8);
        for (int v = 0; v < graph_.size(); ++v) {
            if (!forwards_.reached(v) && !infer(store, !graph_.nodes[v], v, v)) return false;
        }
        return backoff_.run(store, [&] { return choose_dominators(store); });
    }

    void explain(const Past& past, Atom /*wanted*/, std::uint64_t data, Reason& reason) override {
        const auto source = static_cast<int>(data >> 32);
        const auto inference = static_cast<int>(data & UINT32_MAX);
        const int target = targets_[inference];
        const auto is_allowed = [&](Link link) {
            return needs_node(link.node) != inference && needs_edge(link.edge) != inference;
        };
        const auto is_lost = [&](int node) { return past.is_true(!graph_.nodes[node]); };
        std::size_t links = backwards_.run(target, graph_.in, [&](int /*to*/, Link link) {
            return is_allowed(link) && !past.is_true(!graph_.edges[link.edge]) &&
                   !is_lost(link.node);
        });
        int named = none;
        links += forwards_.run(source, graph_.out, [&](int from, Link link) {
            if (!is_allowed(link)) return false;
            if (!backwards_.reached(link.node)) return true;
            if (!is_lost(from)) {
                reason.add(!graph_.edges[link.edge]);
            } else if (std::exchange(named, from) != from) {
                reason.add(!graph_.nodes[from]);
            }
            return false;
        });
        past.spend(links / 4);
        reason.add(graph_.nodes[source]);
        if (inference != target) reason.add(graph_.nodes[target]);
    }

private:
    using Link = Digraph::Link;
    static constexpr int none = -1;

    // Each possible inference has a number. That a node is left out has the number of the node.
    [[nodiscard]] int needs_node(int node) const { return graph_.size() + node; }
    [[nodiscard]] int needs_edge(int edge) const { return 2 * graph_.size() + edge; }

    /// `atom` holds, or else there is no way to `target`.
    bool infer(Store& store, Atom atom, int inference, int target) {
        if (store.is_true(atom)) return true;
        targets_[inference] = target;
        return store.enforce(atom, Lazy{static_cast<std::uint64_t>(source_) << 32 | inference});
    }

    bool choose_dominators(Store& store) {
        find_dominators(store);
        store.spend(ways_in_.size() / 2);
        for (std::size_t rank = dominators_.size(); rank-- > 1;) {
            const int v = forwards_.order()[rank];
            if (store.is_true(graph_.nodes[v]) && !keep_way_to(store, v)) return false;
        }
        return true;
    }

    /// Starts from the search's tree, and moves each node up until all ways into it come from below
    /// its parent (Cooper, Harvey and Kennedy, 2001). It works on ranks.
    void find_dominators(const Store& store) {
        const std::vector<int>& order = forwards_.order();
        dominators_.assign(order.size(), 0);
        ways_in_.clear();
        first_way_in_.assign(2, 0);
        for (std::size_t rank = 1; rank < order.size(); ++rank) {
            const Link parent = forwards_.parent(order[rank]);
            dominators_[rank] = forwards_.rank(parent.node);
            for (const auto [from, edge] : graph_.in[order[rank]]) {
                if (edge != parent.edge && forwards_.reached(from) &&
                    !store.is_false(graph_.edges[edge]))
                    ways_in_.push_back(forwards_.rank(from));
            }
            ways_in_.push_back(dominators_[rank]);
            first_way_in_.push_back(ways_in_.size());
        }
        for (bool changed = true; std::exchange(changed, false);) {
            for (std::size_t rank = 1; rank < order.size(); ++rank) {
                int common = dominators_[rank];
                for (int other : ways_into(rank)) {
                    while (common != 0 && other != common) {
                        int& later = other > common ? other : common;
                        later = dominators_[later];
                    }
                }
                changed = std::exchange(dominators_[rank], common) != common || changed;
            }
        }
    }

    [[nodiscard]] std::span<const int> ways_into(std::size_t rank) const {
        return std::span(ways_in_).first(first_way_in_[rank + 1]).subspan(first_way_in_[rank]);
    }

    /// Chooses the nearest dominator of `v`, and the edge from it if all others come from beyond
    /// `v`.
    bool keep_way_to(Store& store, int v) {
        const int rank = forwards_.rank(v);
        const int dominator = forwards_.order()[dominators_[rank]];
        if (!infer(store, graph_.nodes[dominator], needs_node(dominator), v)) return false;
        const auto [parent, edge] = forwards_.parent(v);
        if (parent != dominator || store.is_true(graph_.edges[edge])) return true;
        const auto is_from_before = [&](int from) {
            while (from > rank) from = dominators_[from];
            return from != rank;
        };
        return std::ranges::count_if(ways_into(rank), is_from_before) > 1 ||
               infer(store, graph_.edges[edge], needs_edge(edge), v);
    }

    Digraph graph_;
    std::int64_t source_ = none;
    BreadthFirst forwards_, backwards_;
    Backoff backoff_;
    std::vector<int> dominators_;            // by rank, the rank of the nearest
    std::vector<int> ways_in_;               // the ranks of the open arcs' tails, head by head
    std::vector<std::size_t> first_way_in_;  // by rank
    std::vector<int> targets_;               // by inference
};

}  // namespace

void post_reachability(Engine& engine, const Subgraph& graph, std::optional<Var> root) {
    engine.add<Reachability>(graph, root);
}

}  // namespace bezzel
