// Two propagators serve all the shapes: one keeps the chosen nodes within reach, and one forbids
// cycles. Trees and paths add sums over the edges at each node.

#include <fmt/core.h>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/graphs/cycles.hpp>
#include <bezzel/csp/propagation/graphs/reachability.hpp>

namespace bezzel {

namespace {

Vars subgraph_scope(const Subgraph& graph, Var root) {
    Vars scope = graph.nodes;
    for (const auto& [from, to, chosen] : graph.edges) {
        if (std::min(from, to) < 0 || std::max(from, to) >= std::ssize(graph.nodes)) {
            throw Error(fmt::format("an edge joins {} and {}, but the {} nodes count from 0", from,
                                    to, graph.nodes.size()));
        }
        scope.push_back(chosen);
    }
    scope.push_back(root);
    return scope;
}

class SubgraphShape final : public SubgraphFields {
public:
    SubgraphShape(RuleKind tag, Subgraph given, Var root = 0)
        : SubgraphFields(subgraph_scope(given, root), tag) {
        graph = std::move(given);
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const Tuple nodes = values.first(graph.nodes.size());
        Successors next(nodes.size());
        for (std::size_t e = 0; e < graph.edges.size(); ++e) {
            const auto& [from, to, chosen] = graph.edges[e];
            if (values[nodes.size() + e] < 1) continue;
            if (nodes[from] < 1 || nodes[to] < 1) return false;
            next[from].push_back(to);
            if (!is_directed()) next[to].push_back(from);
        }
        if (forbids_cycles()) return peels_off(next);
        const auto is_chosen = [](Value node) { return node >= 1; };
        const Value start =
            is_directed() ? values.back() : std::ranges::find_if(nodes, is_chosen) - nodes.begin();
        return start >= 0 && start < std::ssize(nodes) && is_chosen(nodes[start]) &&
               count_reached(next, static_cast<int>(start)) ==
                   std::ranges::count_if(nodes, is_chosen);
    }

    [[nodiscard]] std::string kind() const override {
        if (forbids_cycles()) return is_directed() ? "acyclic" : "forest";
        return is_directed() ? "reachable" : "connected";
    }

    void post(Engine& engine) const override {
        Subgraph open = graph;
        std::erase_if(open.edges,
                      [&](const auto& edge) { return engine.store().is_false(edge.chosen); });
        for (const auto& [from, to, chosen] : open.edges) {
            engine.add_clause({!chosen, graph.nodes[from]});
            engine.add_clause({!chosen, graph.nodes[to]});
            if (from == to && forbids_cycles()) engine.add_clause({!chosen});
        }
        if (forbids_cycles()) return post_no_cycles(engine, Digraph(open, is_directed()));
        if (is_directed()) {
            post_range(engine, root(), 0, std::ssize(graph.nodes) - 1);
            for (int v = 0; v < std::ssize(graph.nodes); ++v)
                engine.add_clause({root() != v, graph.nodes[v]});
            return post_reachability(engine, open, root());
        }
        engine.add_clause({graph.nodes.begin(), graph.nodes.end()});
        post_reachability(engine, open, std::nullopt);
    }

private:
    using Successors = std::vector<std::vector<int>>;

    [[nodiscard]] bool forbids_cycles() const {
        return tag() == RuleKind::acyclic || tag() == RuleKind::forest;
    }

    static Value count_reached(const Successors& next, int start) {
        std::vector<int> reached{start};
        std::vector<bool> seen(next.size());
        seen[start] = true;
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const int v : next[reached[i]]) {
                if (!seen[v]) reached.push_back(v);
                seen[v] = true;
            }
        }
        return std::ssize(reached);
    }

    /// Without cycles, taking away sources again and again leaves nothing. Where edges run both
    /// ways, that is so of leaves.
    [[nodiscard]] bool peels_off(const Successors& next) const {
        const int loose = is_directed() ? 0 : 1;
        std::vector<int> entering(next.size()), peeled;
        for (const std::vector<int>& heads : next) {
            for (const int v : heads) ++entering[v];
        }
        for (int v = 0; v < std::ssize(next); ++v) {
            if (entering[v] <= loose) peeled.push_back(v);
        }
        for (std::size_t i = 0; i < peeled.size(); ++i) {
            for (const int v : next[peeled[i]]) {
                if (--entering[v] == loose) peeled.push_back(v);
            }
        }
        return peeled.size() == next.size();
    }
};

/// At each node, the chosen edges with one of these `ends` there and the `terminals` that lie there
/// number as many as `ends` if the node is chosen, and otherwise none.
Constraint degrees(const Subgraph& graph, const std::vector<int Subgraph::Edge::*>& ends,
                   const Vars& terminals) {
    std::vector<Expr> totals(graph.nodes.size());
    for (const Subgraph::Edge& edge : graph.edges) {
        for (const auto end : ends) totals[edge.*end] += edge.chosen;
    }
    std::vector<Constraint> parts;
    for (const Var x : terminals) parts.insert(parts.end(), {x >= 0, x < std::ssize(totals)});
    for (int v = 0; v < std::ssize(totals); ++v) {
        for (const Var x : terminals)
            totals[v] += x.is_constant() ? Expr(x.offset == v ? 1 : 0) : Expr(x == v);
        parts.push_back(totals[v] == std::ssize(ends) * graph.nodes[v]);
    }
    return all_of(std::move(parts));
}

}  // namespace

Constraint SubgraphFields::over(const Vars& vars) const {
    Subgraph other = graph;
    auto next = vars.begin();
    for (BoolVar& node : other.nodes) node = BoolVar(*next++);
    for (Subgraph::Edge& edge : other.edges) edge.chosen = BoolVar(*next++);
    return make_constraint<SubgraphShape>(tag(), std::move(other), *next);
}

Constraint connected(Subgraph graph) {
    return make_constraint<SubgraphShape>(RuleKind::connected, std::move(graph));
}
Constraint forest(Subgraph graph) {
    return make_constraint<SubgraphShape>(RuleKind::forest, std::move(graph));
}
Constraint reachable(Subgraph graph, Var root) {
    return make_constraint<SubgraphShape>(RuleKind::reachable, std::move(graph), root);
}
Constraint acyclic(Subgraph graph) {
    return make_constraint<SubgraphShape>(RuleKind::acyclic, std::move(graph));
}

// In each of the following, forbidding cycles is redundant, and shows dead ends sooner.

Constraint tree(const Subgraph& graph) {
    Expr edges;
    for (const Subgraph::Edge& edge : graph.edges) edges += edge.chosen;
    return all_of({connected(graph), forest(graph), edges + 1 == sum(graph.nodes)});
}

Constraint simple_path(const Subgraph& graph, Var source, Var sink) {
    return all_of({connected(graph), forest(graph),
                   degrees(graph, {&Subgraph::Edge::from, &Subgraph::Edge::to}, {source, sink})});
}

Constraint directed_tree(const Subgraph& graph, Var root) {
    return all_of(
        {reachable(graph, root), acyclic(graph), degrees(graph, {&Subgraph::Edge::to}, {root})});
}

Constraint directed_path(const Subgraph& graph, Var source, Var sink) {
    return all_of({directed_tree(graph, source), degrees(graph, {&Subgraph::Edge::from}, {sink})});
}

}  // namespace bezzel
