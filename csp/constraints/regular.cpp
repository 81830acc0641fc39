// An automaton is unrolled over its word. With a small alphabet that makes a layered graph. With a
// large one, a helper variable holds the state after each symbol and a table allows the
// transitions; the tables form a chain, so they too leave only values that are part of an accepted
// word.

#include <map>
#include <set>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/tables/layered_graph.hpp>

namespace bezzel {

namespace {

/// Keeps the transitions into `heads`, which maps each useful state to the one that stands for it.
/// States that then have the same ways out become one, and the result is their map.
std::map<int, int> merge_states(Transitions& layer, const std::map<int, int>& heads) {
    using Exits = std::set<std::pair<Value, int>>;
    std::map<int, Exits> exits_of;
    for (const auto& [from, symbol, to] : layer) {
        if (heads.contains(to)) exits_of[from].emplace(symbol, heads.at(to));
    }
    layer.clear();
    std::map<Exits, int> state_with;
    std::map<int, int> tails;
    for (auto& [state, exits] : exits_of) {
        const auto [entry, is_new] = state_with.try_emplace(std::move(exits), state);
        tails[state] = entry->second;
        if (!is_new) continue;
        for (const auto& [symbol, to] : entry->first) layer.push_back({state, symbol, to});
    }
    return tails;
}

class Regular final : public RegularFields {
public:
    Regular(Vars word, Automaton given) : RegularFields(std::move(word)) {
        automaton = std::move(given);
        std::ranges::stable_sort(automaton.transitions, {}, &Automaton::Transition::from);
    }

    [[nodiscard]] bool check(Tuple values) const override {
        std::set<int> states{automaton.start};
        for (const Value symbol : values)
            states = targets(leaving(states, [&](Value v) { return v == symbol; }));
        return std::ranges::any_of(automaton.accepting,
                                   [&](int state) { return states.contains(state); });
    }
    [[nodiscard]] std::string kind() const override { return "regular"; }

    void post(Engine& engine) const override {
        if (scope().empty()) return engine.add_clause({check({}) ? always : never});
        const std::vector<Transitions> layers = useful_transitions(engine.store());
        if (layers[0].empty()) return engine.add_clause({});
        if (post_layered_graph(engine, scope(), layers)) return;
        Var state = automaton.start;
        for (std::size_t i = 0; i < layers.size() && engine.store().keep_going(); ++i) {
            Tuples rows;
            std::vector<Value> reached;
            for (const auto& [from, symbol, to] : layers[i]) {
                reached.push_back(to);
                rows.push_back({from, symbol, reached.back()});
            }
            const Var next = engine.new_var(Domain::of(reached));
            engine.post(table({state, scope()[i], next}, std::move(rows)));
            state = next;
        }
    }

private:
    [[nodiscard]] Transitions leaving(const std::set<int>& states,
                                      const std::function<bool(Value)>& allowed) const {
        Transitions found;
        for (const int state : states) {
            auto next = std::ranges::lower_bound(automaton.transitions, state, {},
                                                 &Automaton::Transition::from);
            for (; next != automaton.transitions.end() && next->from == state; ++next) {
                if (allowed(next->symbol)) found.push_back(*next);
            }
        }
        return found;
    }

    static std::set<int> targets(const Transitions& transitions) {
        std::set<int> states;
        for (const auto& transition : transitions) states.insert(transition.to);
        return states;
    }

    /// For each position, the transitions that lie on a path from the start to an accepting state.
    [[nodiscard]] std::vector<Transitions> useful_transitions(const Store& store) const {
        std::vector<Transitions> layers;
        std::set<int> states{automaton.start};
        for (const Var x : scope()) {
            layers.push_back(leaving(states, [&](Value v) { return store.contains(x, v); }));
            states = targets(layers.back());
        }
        std::map<int, int> merged;
        for (const int state : automaton.accepting) merged[state] = 0;
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer)
            merged = merge_states(*layer, merged);
        return layers;
    }
};

}  // namespace

Constraint regular(Vars word, Automaton automaton) {
    return make_constraint<Regular>(std::move(word), std::move(automaton));
}

}  // namespace bezzel
