#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/solvers/presolve/magnitudes.hpp>

namespace bezzel::presolve {

namespace {

void limit_to(Variables& variables, Var x, Wide magnitude) {
    if (is_infinite(magnitude) || !is_infinite(variables.magnitude(x))) return;
    variables.restrict(x, Domain(-static_cast<Value>(magnitude), static_cast<Value>(magnitude)));
}

void limit_product(Variables& variables, Var result, Var x, Var y) {
    limit_to(variables, result, Wide{variables.magnitude(x)} * variables.magnitude(y));
    if (x.same_as(y)) variables.enforce(result >= 0);
    const auto may_vanish = [&](Var z) { return variables.domain(z).contains(0); };
    for (const auto& [factor, other] : {std::pair(x, y), std::pair(y, x)}) {
        if (x.same_as(y) || !may_vanish(result) || !may_vanish(other))
            limit_to(variables, factor, variables.magnitude(result));
    }
}

void limit_power(Variables& variables, Var result, Var base, Var exponent) {
    const Value largest_base = std::max<Value>(variables.magnitude(base), 1);
    if (const auto power = power_of(largest_base, variables.magnitude(exponent)))
        limit_to(variables, result, *power);
    if (exponent.is_constant() && exponent.offset % 2 == 0) variables.enforce(result >= 0);
    if (variables.bounds(exponent).min > 0) limit_to(variables, base, variables.magnitude(result));
}

}  // namespace

void limit_magnitudes(Variables& variables, const Rule& rule) {
    const auto is_open = [&](Var x) { return is_infinite(variables.magnitude(x)); };
    if (const auto* lookup = rule.get_if<ElementFields>();
        lookup != nullptr && is_open(lookup->result())) {
        Value largest = 0;
        for (const Var x : lookup->array()) largest = std::max(largest, variables.magnitude(x));
        limit_to(variables, lookup->result(), largest);
    }
    const Vars& x = rule.scope();
    if (!OperationFields::covers(rule.tag()) || std::ranges::none_of(x, is_open)) return;
    switch (rule.tag()) {
        case RuleKind::product: return limit_product(variables, x[0], x[1], x[2]);
        case RuleKind::power: return limit_power(variables, x[0], x[1], x[2]);
        case RuleKind::absolute:
            variables.enforce(x[0] >= 0);
            limit_to(variables, x[1], variables.magnitude(x[0]));
            [[fallthrough]];
        case RuleKind::quotient:
        case RuleKind::remainder: return limit_to(variables, x[0], variables.magnitude(x[1]));
        default: return;
    }
}

}  // namespace bezzel::presolve
