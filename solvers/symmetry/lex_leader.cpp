#include <array>
#include <tuple>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/lex.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/symmetry/lex_leader.hpp>

namespace bezzel::symmetry {

namespace {

/// One place in the order on solutions. A numeric variable comes first when it is small, and a
/// categorical one has a place for each of its values, which comes first when it is taken.
struct Place {
    Var var;
    std::optional<Value> value;

    [[nodiscard]] Var in(Engine& engine) const {
        return value ? engine.indicator(var != *value) : var;
    }
};

/// `lex_less_equal` over places. They get their Booleans only when it is posted.
class OrderedPlaces final : public Rule {
public:
    /// The places of the two lists alternate.
    explicit OrderedPlaces(std::vector<Place> places)
        : Rule(make_vars(static_cast<int>(places.size()), [&](int i) { return places[i].var; })),
          places_(std::move(places)) {}

    [[nodiscard]] bool check(Tuple values) const override {
        std::array<std::vector<Value>, 2> lists;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const std::optional<Value> value = places_[i].value;
            lists.at(i % 2).push_back(value ? static_cast<Value>(values[i] != *value) : values[i]);
        }
        return lists[0] <= lists[1];
    }

    void post(Engine& engine) const override {
        std::array<Vars, 2> lists;
        for (std::size_t i = 0; i < places_.size(); ++i)
            lists.at(i % 2).push_back(places_[i].in(engine));
        engine.post(lex_less_equal(lists[0], lists[1]));
    }

private:
    std::vector<Place> places_;
};

/// The capped family must come first. The largest group of variables that all differ comes next,
/// since the order then fixes them outright, and after them the most constrained.
std::vector<int> categorical_in_order(const Model& model, const ModelGraph& graph) {
    std::span<const Var> clique;
    for (const Constraint& constraint : model.constraints()) {
        if (constraint->is_all_different() && constraint->scope().size() > clique.size())
            clique = constraint->scope();
    }
    std::vector<std::tuple<bool, bool, std::size_t>> priority(model.variable_count());
    for (const int index : graph.capped_variables) std::get<0>(priority[index]) = true;
    for (const Var x : clique) std::get<1>(priority[x.index()]) = true;
    for (const Constraint& constraint : model.constraints()) {
        for (const Var x : constraint->scope())
            std::get<2>(priority[x.index()]) += constraint->scope().size();
    }
    std::vector<int> order;
    for (const auto& [literal, node] : graph.literals) {
        if (order.empty() || order.back() != literal.first) order.push_back(literal.first);
    }
    std::ranges::stable_sort(order, std::greater(), [&](int index) { return priority[index]; });
    return order;
}

/// If a swap exchanges just two capped values and none of their variables, it leads to an earlier
/// solution only where the larger value is in use, so the largest value does not rise.
bool respects_the_cap(const ModelGraph& graph, const Swap& swap) {
    const auto is_moved = [&](int node) { return swap.contains(node); };
    const auto values = std::ranges::count_if(graph.capped_values, is_moved);
    return values == 0 || (values == 2 && std::ranges::none_of(graph.capped_variables, is_moved));
}

}  // namespace

std::vector<Constraint> lex_leader_constraints(const Model& model, const ModelGraph& graph,
                                               const std::vector<Swap>& swaps) {
    std::vector<Place> places;
    std::vector<int> position(graph.colours.size(), -1);  // by node
    std::vector<bool> is_categorical(model.variable_count());
    const auto add = [&](int node, Place place) {
        position[node] = static_cast<int>(places.size());
        places.push_back(place);
    };
    for (const int index : categorical_in_order(model, graph)) {
        is_categorical[index] = true;
        for (const Value value : model.variable(index).domain.values())
            add(graph.literals.at({index, value}), {model.var(index), value});
    }
    for (int index = 1; index < model.variable_count(); ++index) {
        if (!is_categorical[index]) add(index, {model.var(index)});
    }

    std::vector<Constraint> constraints;
    for (const Swap& swap : swaps) {
        std::vector<std::pair<int, int>> pairs;
        for (const auto& [node, image] : swap) {
            if (position[node] < position[image])
                pairs.emplace_back(position[node], position[image]);
        }
        if (pairs.empty() || !respects_the_cap(graph, swap)) continue;
        constexpr std::size_t most_pairs = 512;  // later places seldom decide
        std::ranges::sort(pairs);
        pairs.resize(std::min(pairs.size(), most_pairs));
        std::vector<Place> compared;
        for (const auto& [first, second] : pairs)
            compared.insert(compared.end(), {places[first], places[second]});
        constraints.push_back(make_constraint<OrderedPlaces>(std::move(compared)));
    }
    return constraints;
}

}  // namespace bezzel::symmetry
