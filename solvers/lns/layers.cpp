#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lns/layers.hpp>

namespace bezzel::lns {

namespace {

std::vector<int> open_among(std::span<const Var> vars, const Store& root) {
    std::vector<int> open;
    for (const Var x : vars) {
        if (!root.fixed(x)) open.push_back(x.index());
    }
    return open;
}

/// Of a permutation or a choice among Booleans, the last follows from the others, and is a decision
/// all the same.
void add_peers(const Model& model, const Store& root, std::vector<bool>& is_decision) {
    const std::vector<bool> was_open = is_decision;
    for (const Constraint& constraint : model.constraints()) {
        const RuleKind tag = constraint->tag();
        if (tag != RuleKind::linear && tag != RuleKind::all_different &&
            constraint->get_if<CircuitFields>() == nullptr)
            continue;
        std::vector<int> peers = open_among(constraint->scope(), root);
        if (tag == RuleKind::linear)
            std::erase_if(peers, [&](int i) { return !root.two_valued(i); });
        if (peers.size() < 3 || 2 * std::ranges::count_if(peers, [&](int i) {
                                    return was_open[i];
                                }) < std::ssize(peers))
            continue;
        for (const int i : peers) is_decision[i] = true;
    }
}

void mark_loose(std::vector<Layer>& layers, Engine& engine, Tuple solution) {
    Store& store = engine.store();
    const auto open_variables = [&] {
        int open = 0;
        for (int i = 0; i < std::ssize(solution); ++i)
            open += store.fixed(Var::numbered(i)) ? 0 : 1;
        return open;
    };
    const auto keep = [&](int i) { return store.assign(Var::numbered(i), solution[i]); };
    std::vector<int> left;
    for (const Layer& layer : layers) {
        store.push_level();
        const bool is_kept = !layer.keeps_order() &&
                             std::ranges::all_of(layer.variables_in(solution), keep) &&
                             engine.propagate();
        left.push_back(is_kept ? open_variables() : 0);
        store.backtrack_to(0);
    }
    if (layers.empty()) return;
    const int limit = std::max(open_variables() / 2, 3 * std::ranges::min(left) / 2);
    for (std::size_t i = 0; i < layers.size(); ++i) layers[i].is_loose = left[i] > limit;
}

}  // namespace

std::vector<int> Layer::variables_in(Tuple solution) const {
    if (keeps != Keeps::rare_values) return variables;
    std::map<Value, int> counts;
    for (const int i : variables) ++counts[solution[i]];
    const Value commonest =
        std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; })->first;
    std::vector<int> rare = variables;
    if (counts.size() > 1) std::erase_if(rare, [&](int i) { return solution[i] == commonest; });
    return rare;
}

std::vector<int> find_decisions(const Model& model, Engine& engine, Tuple solution) {
    Store& store = engine.store();
    std::vector<int> order;
    for (const Phase& phase : model.phases())
        std::ranges::copy(open_among(phase.vars, store), std::back_inserter(order));
    const int cost = model.objective()->cost.index();
    for (int i = 0; i < model.variable_count(); ++i) order.push_back(i);
    // A choice of yes or no may have a price, but a wider term of the cost is an amount that
    // results. With nothing else to result from, the amounts are themselves what is chosen.
    std::vector<bool> is_amount(model.variable_count()), is_decision(model.variable_count());
    for (const Term& term : model.objective()->terms)
        is_amount[term.var.index()] = !store.two_valued(term.var.index());
    is_amount[cost] = true;
    std::stable_partition(order.begin(), order.end(), [&](int i) { return !is_amount[i]; });

    // Each propagation may cost as much as the model is long, so they get rarer as the work grows.
    constexpr std::uint64_t work_per_step = 1'000'000;
    const std::uint64_t before = engine.work();
    std::uint64_t waiting = 0;
    store.push_level();
    for (const int i : order) {
        if (store.fixed(Var::numbered(i))) continue;
        is_decision[i] = i != cost;
        if (!store.assign(Var::numbered(i), solution[i])) break;
        const std::uint64_t steps = (engine.work() - before) / work_per_step;
        if (++waiting <= steps * steps) continue;
        waiting = 0;
        if (!engine.propagate()) break;
    }
    std::ignore = engine.propagate();
    store.backtrack_to(0);
    add_peers(model, store, is_decision);

    std::vector<int> decisions, amounts;
    for (int i = 0; i < model.variable_count(); ++i) {
        if (is_decision[i]) (is_amount[i] ? amounts : decisions).push_back(i);
    }
    return amounts.size() > decisions.size() ? amounts : decisions;
}

std::vector<Layer> find_layers(const Model& model, Engine& engine, Tuple solution,
                               const std::vector<int>& decisions, const std::vector<int>& times) {
    const Store& root = engine.store();
    std::vector<Layer> layers;
    const auto add = [&](std::vector<int> variables, Layer::Keeps keeps = Layer::Keeps::values) {
        std::ranges::sort(variables);
        variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
        Layer layer{std::move(variables), keeps};
        const std::size_t fewest = layers.empty() ? 1 : 3;
        if (layer.variables.size() < fewest || std::ranges::count(layers, layer) > 0) return;
        layers.push_back(layer);
        layer.keeps = Layer::Keeps::rare_values;
        if (keeps == Layer::Keeps::values &&
            3 * layer.variables_in(solution).size() <= 2 * layer.variables.size())
            layers.push_back(std::move(layer));
    };
    const auto those_of = [](const std::vector<int>& list, auto passes) {
        std::vector<int> chosen;
        std::ranges::copy_if(list, std::back_inserter(chosen), passes);
        return chosen;
    };
    add(times, Layer::Keeps::order_and_choices);
    if (decisions.size() > times.size()) add(times, Layer::Keeps::order);
    std::vector<bool> is_named(model.variable_count());
    for (const Phase& phase : model.phases()) {
        for (const Var x : phase.vars) is_named[x.index()] = true;
    }
    std::vector<int> named = those_of(decisions, [&](int i) { return is_named[i]; });
    add(named);
    add(decisions);
    if (named.empty()) named = decisions;

    // Successors without the times and loads along the tour.
    for (const Constraint& constraint : model.constraints()) {
        if (constraint->get_if<CircuitFields>() == nullptr) continue;
        add(open_among(constraint->scope(), root));
        break;
    }
    // A modeller names first what matters most.
    constexpr std::size_t most_phases = 3;
    for (std::size_t i = 0; i < std::min(model.phases().size(), most_phases); ++i) {
        std::vector<int> phase = open_among(model.phases()[i].vars, root);
        std::erase(phase, model.objective()->cost.index());
        if (i == 0 || 8 * phase.size() > named.size()) add(std::move(phase));
    }
    // A variable with many values is likely a time or a quantity, which is cheap to find again.
    const Value most_values = std::clamp<Value>(std::ssize(named) / 2, 8, 64);
    add(those_of(named, [&](int i) { return root.size(Var::numbered(i)) <= most_values; }));
    add(those_of(named, [&](int i) { return root.two_valued(i); }));
    add(those_of(named, [&](int i) { return !root.two_valued(i); }));
    mark_loose(layers, engine, solution);
    return layers;
}

}  // namespace bezzel::lns
