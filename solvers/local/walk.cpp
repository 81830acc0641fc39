#include <bit>
#include <cmath>

#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

namespace {

Value nearest_in(const Domain& domain, Value value) {
    value = std::clamp(value, domain.min(), domain.max());
    const auto gap = std::ranges::lower_bound(domain.gaps(), value, {}, &Interval::max);
    if (gap == domain.gaps().end() || value < gap->min) return value;
    return value - gap->min < gap->max - value ? gap->min - 1 : gap->max + 1;
}

/// `values` are by variable. One that is missing is as low as can be.
std::vector<Value> inputs_at(const Graph& graph, std::span<const std::optional<Value>> values) {
    std::vector<Value> inputs;
    for (const Graph::Input& input : graph.inputs) {
        const auto is_chosen = [&](int option) { return values[option] == 1; };
        const auto chosen = std::ranges::find_if(input.options, is_chosen);
        const Value value = chosen != input.options.end() ? chosen - input.options.begin()
                            : input.variable != 0 ? values[input.variable].value_or(-max_value)
                                                  : -max_value;
        inputs.push_back(nearest_in(input.domain, value));
    }
    inputs.back() = max_value;
    return inputs;
}

std::vector<Value> hinted_inputs(const Graph& graph, const Model& model) {
    std::vector<std::optional<Value>> values(model.variable_count());
    for (const auto& [x, value] : model.hints()) values[x.index()] = x.to_raw(value);
    return inputs_at(graph, values);
}

}  // namespace

Walk::Walk(Collector& for_collector, std::uint64_t seed, std::shared_ptr<const Wiring> on)
    : collector(for_collector),
      wiring(std::move(on)),
      graph(*wiring->graph),
      random(seed),
      evaluator(*wiring, hinted_inputs(graph, collector.model())),
      effort(20 * graph.size) {
    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
        if (graph.nodes[node].is_demand) demands.push_back(node);
    }
    for (const Graph::Input& input : graph.inputs) {
        SmallDomain small{input.domain.min()};
        for (Value place = std::min<Value>(input.domain.max() - small.min, 63); place >= 0; --place)
            small.bits = 2 * small.bits + (input.domain.contains(small.min + place) ? 1 : 0);
        small_domains_.push_back(small);
    }
    for (const int demand : demands) {
        if (wiring->stages[demand] != Wiring::last) continue;
        last_demands_.push_back(demand);
        const Graph::Node& read = graph.nodes[demand - 1];
        if (read.kind != Graph::Kind::violation) continue;
        if (graph.rules[read.subject]->tag() == RuleKind::opaque) evaluator.trust(demand - 1);
        if (graph.rules[read.subject]->tag() == RuleKind::value_precedence)
            note_precedence(demand - 1);
    }
}

Value Walk::top(int input) const {
    const auto& [values, variable, options, margin] = graph.inputs[input];
    return margin ? std::clamp(limit_ - *margin, values.min(), values.max()) : values.max();
}

Value Walk::nearest(int input, Value value) const {
    return nearest_in(domain(input), std::min(value, top(input)));
}

Value Walk::any_value(int input) {
    constexpr Value narrow = 1000;
    const Domain& values = domain(input);
    const Value now = evaluator.value(input), low = values.min(), width = top(input) - low;
    if (width == 0) return low;
    if (width < narrow && (width < 32 || below(4) != 0)) {
        for (int tries = 0; tries < 4; ++tries) {
            Value value = low + below(width);
            value += value >= now ? 1 : 0;
            if (allows(input, value)) return value;
        }
    }
    if (below(8) == 0) return nearest(input, below(2) == 0 ? low : low + width);
    const int bits = below(std::bit_width(static_cast<std::uint64_t>(width)) + 1U);
    const Value step = 1 + random.below(Value{1} << bits);
    return nearest(input, below(2) == 0 ? now - step : now + step);
}

double Walk::usual_step(int number, int depth) const {
    const Graph::Node& node = graph.nodes[number];
    if (node.kind == Graph::Kind::element)
        return 1 + static_cast<double>(node.range.max - node.range.min) / 3;
    if (node.kind == Graph::Kind::at_most || node.kind == Graph::Kind::equal) return 1;
    constexpr std::size_t samples = 64;
    double total = 0, count = 0;
    const auto sample = [&](const auto& list, auto size_of) {
        for (std::size_t i = 0; i < list.size(); i += 1 + list.size() / samples, ++count)
            total += std::abs(size_of(list[i]));
    };
    sample(node.form.terms, [&](const Graph::Term& term) {
        return static_cast<double>(term.coefficient) *
               (term.is_statement || depth > 0 ? 1 : usual_step(term.node, depth + 1));
    });
    if (node.histogram >= 0) {
        sample(graph.histograms[node.histogram],
               [](const Graph::Source& source) { return static_cast<double>(source.weight); });
    }
    return total == 0 ? 1 : total / count;
}

void Walk::go_to(Tuple decisions) {
    for (int input = 0; input < graph.limit(); ++input) {
        if (evaluator.value(input) != decisions[input]) evaluator.assign(input, decisions[input]);
    }
    evaluator.settle();
    evaluator.commit();
}

void Walk::lower_limit(Value limit) {
    limit_ = limit;
    if (!graph.has_limit) return;
    evaluator.assign(graph.limit(), limit);
    evaluator.settle();
    evaluator.commit();
}

std::optional<std::vector<Value>> Walk::news() {
    if (!collector.optimising() || !collector.has_solution() || collector.cutoff() >= limit_)
        return std::nullopt;
    lower_limit(collector.cutoff());
    const std::vector<Value> best = collector.best();
    return inputs_at(graph, std::vector<std::optional<Value>>(best.begin(), best.end()));
}

bool Walk::keep() {
    if (!evaluator.verify_trusted()) return false;
    evaluator.copy_inputs(kept_);
    has_kept_ = true;
    lower_limit(cost() - 1);
    return true;
}

Outcome Walk::hand_in() {
    if (std::exchange(has_kept_, false)) {
        for (int input = 0; input < graph.limit(); ++input) {
            if (evaluator.value(input) != kept_[input]) evaluator.assign(input, kept_[input]);
        }
        evaluator.settle();
        std::vector<Value> values;
        for (const Graph::Form& form : graph.variables)
            values.push_back(value_of(form, evaluator.values()));
        evaluator.undo();
        effort += 2 * graph.size;
        if (!collector.offer(values)) return Outcome::stopped;
    }
    return collector.deadline().passed() ? Outcome::stopped : Outcome::paused;
}

}  // namespace bezzel::local
