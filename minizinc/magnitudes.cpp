#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/minizinc/magnitudes.hpp>

namespace bezzel::flatzinc {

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

void limit_magnitudes(Variables& variables, const Global& global) {
    if (!global.condition.is_none()) return;
    const Lists& v = global.lists;
    if (global.kind == Global::Kind::element && is_infinite(variables.magnitude(v[0][0]))) {
        Value largest = 0;
        for (const Var x : v[2]) largest = std::max(largest, variables.magnitude(x));
        limit_to(variables, v[0][0], largest);
    }
    const auto is_open = [&](Var x) { return is_infinite(variables.magnitude(x)); };
    if (std::ranges::none_of(v[0], is_open)) return;
    switch (global.shape) {
        case Shape::product: return limit_product(variables, v[0][0], v[0][1], v[0][2]);
        case Shape::power: return limit_power(variables, v[0][0], v[0][1], v[0][2]);
        case Shape::absolute:
            variables.enforce(v[0][0] >= 0);
            limit_to(variables, v[0][1], variables.magnitude(v[0][0]));
            [[fallthrough]];
        case Shape::division: return limit_to(variables, v[0][0], variables.magnitude(v[0][1]));
        default: return;
    }
}

}  // namespace bezzel::flatzinc
