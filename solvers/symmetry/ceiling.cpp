#include <map>

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/view.hpp>
#include <bezzel/solvers/symmetry/ceiling.hpp>

namespace bezzel::symmetry {

namespace {

/// The result and then the operands, if the rule is a maximum or Model::define's form of one.
std::optional<Vars> as_maximum(const Rule& rule) {
    if (rule.tag() == RuleKind::maximum) return rule.scope();
    const auto* equation = rule.get_if<NonlinearFields>();
    if (equation == nullptr || !equation->holds || equation->relation != Relation::equal)
        return std::nullopt;
    const Expr zero = as_comparison(rule)->expr;
    if (zero.calls().size() != 1 || zero.terms().size() != 1) return std::nullopt;
    const auto& [sign, call] = zero.calls()[0];
    if (call->function != &largest_argument || std::abs(sign) != 1) return std::nullopt;
    std::vector<Expr> parts = call->arguments;
    parts.insert(
        parts.begin(),
        -sign * Expr(zero.constant()).add(zero.terms()[0].coefficient, zero.terms()[0].var));
    Vars views;
    for (const Expr& part : parts) {
        if (!as_view(part)) return std::nullopt;
        views.push_back(*as_view(part));
    }
    return views;
}

/// The cost must be free to fall with the maximum, so no other constraint may speak of it.
std::optional<Ceiling> minimised_maximum(const Model& model) {
    if (!model.objective()) return std::nullopt;
    const Var cost = model.objective()->cost;
    Ceiling ceiling;
    for (std::size_t i = 0; i < model.constraints().size(); ++i) {
        const auto uses =
            std::ranges::count(model.constraints()[i]->scope(), cost.index(), &Var::index);
        if (uses > 1) return std::nullopt;
        if (uses == 1) ceiling.constraints.insert(i);
    }
    if (ceiling.constraints.size() != 1) return std::nullopt;
    const std::optional<Vars> scope =
        as_maximum(*model.constraints()[*ceiling.constraints.begin()]);
    if (!scope || scope->front().side != cost.side) return std::nullopt;
    ceiling.top = scope->front();

    Value least = -4 * max_value;
    std::set<Value> offsets;
    for (const Var x : std::span(*scope).subspan(1)) {
        const Interval range = model.bounds(x);
        least = std::max(least, range.min);
        if (range.min == range.max) continue;
        if (x.is_negated()) return std::nullopt;
        ceiling.variables.insert(x.index());
        offsets.insert(x.offset);
    }
    const Domain& allowed = model.variable(cost.index()).domain;
    if (offsets.size() != 1 || model.bounds(ceiling.top).min > least || !allowed.gaps().empty())
        return std::nullopt;
    return ceiling;
}

std::optional<Ceiling> common_upper_bound(const Model& model) {
    std::map<std::pair<int, Wide>, Ceiling> by_top;
    for (std::size_t i = 0; i < model.constraints().size(); ++i) {
        const auto* row = model.constraints()[i]->get_if<LinearFields>();
        if (row == nullptr || row->relation != Relation::at_most || row->scope().size() != 2 ||
            std::abs(row->coefficients[0]) != 1 || std::abs(row->coefficients[1]) != 1)
            continue;
        Var x = row->coefficients[0] > 0 ? row->scope()[0] : -row->scope()[0];
        Var rest = row->coefficients[1] > 0 ? row->scope()[1] : -row->scope()[1];
        if (x.is_negated()) std::swap(x, rest);
        if (x.is_negated() || x.is_constant() || rest.is_constant()) continue;
        Ceiling& ceiling = by_top[{rest.side, Wide{row->bound} - x.offset - rest.offset}];
        ceiling.constraints.insert(i);
        ceiling.variables.insert(x.index());
        ceiling.top = rest;
    }
    if (by_top.empty()) return std::nullopt;
    return std::ranges::max_element(by_top, {},
                                    [](const auto& entry) { return entry.second.variables.size(); })
        ->second;
}

}  // namespace

std::optional<Ceiling> find_ceiling(const Model& model) {
    if (auto ceiling = minimised_maximum(model)) return ceiling;
    return common_upper_bound(model);
}

}  // namespace bezzel::symmetry
