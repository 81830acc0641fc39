// When an edge is chosen, no edge may lead from what lies after it back to what lies before it
// (Gebser, Janhunen and Rintanen, "SAT modulo graphs: acyclicity", 2014). The reason is the path.

#include <bezzel/csp/propagation/graphs/cycles.hpp>

namespace bezzel {

namespace {

class NoCycles final : public Propagator {
public:
    NoCycles(Engine& engine, Digraph graph)
        : graph_(std::move(graph)),
          ends_(graph_.edges.size()),
          after_(graph_.size()),
          before_(graph_.size()) {
        for (int from = 0; from < graph_.size(); ++from) {
            for (const auto [to, edge] : graph_.out[from]) ends_[edge] = {from, to};
        }
        for (int edge = 0; edge < std::ssize(ends_); ++edge)
            engine.react_to(*this, Var::of_side(graph_.edges[edge].side), On::min, edge);
    }

    bool start(Store& store) override {
        for (int edge = 0; edge < std::ssize(ends_); ++edge) chosen_.push_back(edge);
        return propagate(store);
    }

    Reaction react(Store& /*store*/, const Event& /*event*/, int edge) override {
        chosen_.push_back(edge);
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        while (!chosen_.empty()) {
            const int edge = chosen_.back();
            chosen_.pop_back();
            if (store.is_true(graph_.edges[edge]) && !forbid_ways_back(store, edge)) return false;
        }
        return true;
    }

private:
    bool forbid_ways_back(Store& store, int edge) {
        const auto [tail, head] = ends_[edge];
        if (tail == head) return true;  // the rule forbids loops by a clause
        const auto is_chosen = [&](int /*from*/, Digraph::Link link) {
            return link.edge != edge && store.is_true(graph_.edges[link.edge]);
        };
        const std::size_t links = after_.run(head, graph_.out, is_chosen);
        store.spend(links / 4 + before_.run(tail, graph_.in, is_chosen) / 8);
        for (const int from : after_.order()) {
            for (const Digraph::Link back : graph_.out[from]) {
                if (back.edge == edge || !before_.reached(back.node)) continue;
                const auto path = [&](Reason& why) {
                    why.add(graph_.edges[edge]);
                    add_path(after_, from, why);
                    add_path(before_, back.node, why);
                };
                if (!store.enforce(!graph_.edges[back.edge], path)) return false;
            }
        }
        constexpr std::size_t long_walk = 1000;  // links, which is worth a look at the clock
        return links < long_walk || store.keep_going();
    }

    void add_path(const BreadthFirst& search, int node, Reason& reason) const {
        for (; search.rank(node) > 0; node = search.parent(node).node)
            reason.add(graph_.edges[search.parent(node).edge]);
    }

    Digraph graph_;
    std::vector<std::pair<int, int>> ends_;  // by edge
    BreadthFirst after_, before_;
    std::vector<int> chosen_;  // edges to look at; some may be from before a backtrack
};

}  // namespace

void post_no_cycles(Engine& engine, Digraph graph) { engine.add<NoCycles>(std::move(graph)); }

}  // namespace bezzel
