// `regular` keeps the word acceptable. The total lies between the shortest and the longest path
// through the unrolled automaton, and the longest is the shortest under the negated costs.

#include <map>

#include <fmt/core.h>

#include <bezzel/csp/constraints/cost_regular.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/graphs/shortest_path.hpp>

namespace bezzel {

namespace {

class CostRegular final : public CostRegularFields {
public:
    CostRegular(Vars letters, const Automaton& given, const std::vector<Value>& prices, Var sum)
        : CostRegularFields(joined(std::move(letters), {sum})) {
        if (prices.size() != given.transitions.size()) {
            throw Error(fmt::format("there are {} transitions, but {} costs",
                                    given.transitions.size(), prices.size()));
        }
        std::map<std::pair<int, Value>, std::pair<int, Value>> outcomes;
        for (std::size_t i = 0; i < prices.size(); ++i) {
            const auto [from, symbol, to] = given.transitions[i];
            const std::pair outcome(to, checked(prices[i]));
            if (outcomes.try_emplace({from, symbol}, outcome).first->second != outcome)
                throw Error(fmt::format("state {} has two transitions on {}", from, symbol));
        }
        automaton = {given.start, {}, given.accepting};
        std::ranges::sort(automaton.accepting);
        for (const auto& [move, outcome] : outcomes) {
            automaton.transitions.push_back({move.first, move.second, outcome.first});
            costs.push_back(outcome.second);
        }
    }

    [[nodiscard]] bool check(Tuple values) const override {
        int state = automaton.start;
        Wide sum = 0;
        for (const Value symbol : values.first(word().size())) {
            const std::size_t i = first_transition(state, symbol);
            if (!leaves(i, state) || automaton.transitions[i].symbol != symbol) return false;
            state = automaton.transitions[i].to;
            sum += costs[i];
        }
        return accepts(state) && sum == values.back();
    }
    [[nodiscard]] std::string kind() const override { return "cost_regular"; }

    void validate(const Model& /*model*/) const override {
        for (const Value cost : costs) {
            if (Wide{std::abs(cost)} * std::ssize(word()) > max_value)
                throw Error("its costs could add up to more than 2^60");
        }
    }

    void post(Engine& engine) const override {
        engine.post(regular(copy_of(word()), automaton));
        if (word().empty()) return engine.add_clause({total() == 0});
        std::vector<PathLayer> layers = unrolled(engine.store());
        if (engine.store().interrupted()) return;
        post_shortest_path(engine, layers, total());
        for (PathLayer& layer : layers) {
            for (PathLayer::Arc& arc : layer.arcs) arc.length = -arc.length;
        }
        post_shortest_path(engine, layers, -total());
    }

private:
    /// The position of the first one that is not before this state and symbol.
    [[nodiscard]] std::size_t first_transition(int state, Value symbol) const {
        const auto key = [](const auto& one) { return std::pair(one.from, one.symbol); };
        return std::ranges::lower_bound(automaton.transitions, std::pair(state, symbol), {}, key) -
               automaton.transitions.begin();
    }
    [[nodiscard]] bool leaves(std::size_t transition, int state) const {
        return transition < costs.size() && automaton.transitions[transition].from == state;
    }
    [[nodiscard]] bool accepts(int state) const {
        return std::ranges::binary_search(automaton.accepting, state);
    }

    [[nodiscard]] std::vector<PathLayer> unrolled(Store& store) const {
        std::vector<PathLayer> layers;
        std::map<int, int> tails{{automaton.start, PathLayer::source}};  // each state's node
        int nodes = 2;
        for (const Var x : word()) {
            if (!store.keep_going()) break;
            PathLayer& layer = layers.emplace_back(PathLayer{x});
            std::map<int, int> heads;
            for (const auto& [state, tail] : tails) {
                for (auto i = first_transition(state, store.min(x)); leaves(i, state); ++i) {
                    const auto [from, symbol, to] = automaton.transitions[i];
                    if (!store.contains(x, symbol)) continue;
                    if (layers.size() < word().size()) {
                        if (heads.try_emplace(to, nodes).second) ++nodes;
                        layer.arcs.push_back({tail, heads.at(to), symbol, costs[i]});
                    } else if (accepts(to)) {
                        layer.arcs.push_back({tail, PathLayer::sink, symbol, costs[i]});
                    }
                }
            }
            tails = std::move(heads);
        }
        return layers;
    }
};

}  // namespace

Constraint cost_regular(Vars word, const Automaton& automaton, const std::vector<Value>& costs,
                        Var total) {
    return make_constraint<CostRegular>(std::move(word), automaton, costs, total);
}

}  // namespace bezzel
