// The functions that can stand in an expression.

#include <bezzel/csp/constraints/division.hpp>
#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

bool is_number(const Expr& expr) { return expr.terms().empty() && expr.calls().empty(); }
bool spans_zero(Interval range) { return range.min <= 0 && range.max >= 0; }
Value largest_size(Interval range) { return std::max(range.max, -range.min); }

std::optional<Constraint> divisor_is_not_zero(const Vars& x, Ranges r) {
    if (!spans_zero(r[1])) return std::nullopt;
    return x[1] != 0;
}

constexpr Function multiplication{
    .kind = RuleKind::product,
    .value = [](Tuple v) -> std::optional<Value> { return checked(Wide{v[0]} * v[1]); },
    .range = [](Ranges r) -> Interval {
        const auto times = [](Value a, Value b) { return checked(Wide{a} * b); };
        const auto [low, high] =
            std::minmax({times(r[0].min, r[1].min), times(r[0].min, r[1].max),
                         times(r[0].max, r[1].min), times(r[0].max, r[1].max)});
        return {low, high};
    },
    .relation = [](Var result, const Vars& x) { return is_product(result, x[0], x[1]); },
};

constexpr Function integer_quotient{
    .kind = RuleKind::quotient,
    .value = [](Tuple v) { return v[1] == 0 ? std::nullopt : std::optional(v[0] / v[1]); },
    .range = [](Ranges r) -> Interval {
        const Value size = largest_size(r[0]) / std::max({Value{1}, r[1].min, -r[1].max});
        return {r[0].min >= 0 && r[1].min >= 0 ? 0 : -size, size};
    },
    .relation = [](Var result, const Vars& x) { return is_quotient(result, x[0], x[1]); },
    .precondition = divisor_is_not_zero,
};

constexpr Function integer_remainder{
    .kind = RuleKind::remainder,
    .value = [](Tuple v) { return v[1] == 0 ? std::nullopt : std::optional(v[0] % v[1]); },
    .range = [](Ranges r) -> Interval {
        const Value size = std::max<Value>(largest_size(r[1]) - 1, 0);
        return {std::clamp<Value>(r[0].min, -size, 0), std::clamp<Value>(r[0].max, 0, size)};
    },
    .relation = [](Var result, const Vars& x) { return is_remainder(result, x[0], x[1]); },
    .precondition = divisor_is_not_zero,
};

constexpr Function exponentiation{
    .kind = RuleKind::power,
    .value = [](Tuple v) { return power_of(v[0], v[1]); },
    .range = [](Ranges r) -> Interval {
        const auto size =
            power_of(std::max<Value>(largest_size(r[0]), 1), std::max<Value>(r[1].max, 0));
        if (!size) throw Error("a power could exceed 2^60");
        return {r[0].min >= 0 ? 0 : -*size, *size};
    },
    .relation = [](Var result, const Vars& x) { return is_power(result, x[0], x[1]); },
    .precondition = [](const Vars& x, Ranges r) -> std::optional<Constraint> {
        if (!spans_zero(r[0]) || r[1].min >= 0) return std::nullopt;
        return x[0] != 0 || x[1] >= 0;
    },
};

}  // namespace

constexpr Function largest_argument{
    .kind = RuleKind::maximum,
    .value = [](Tuple v) -> std::optional<Value> { return std::ranges::max(v); },
    .range = [](Ranges r) -> Interval {
        return {std::ranges::max(r, {}, &Interval::min).min,
                std::ranges::max(r, {}, &Interval::max).max};
    },
    .relation = [](Var result, const Vars& x) { return is_max(result, x); },
};

/// The arguments are the array, which is not empty, and then the index.
constexpr Function array_element{
    .kind = RuleKind::element,
    .value =
        [](Tuple v) {
            return v.back() < 0 || v.back() >= std::ssize(v) - 1 ? std::nullopt
                                                                 : std::optional(v[v.back()]);
        },
    .range = [](Ranges r) -> Interval {
        const Ranges array = r.first(r.size() - 1);
        return {std::ranges::min(array, {}, &Interval::min).min,
                std::ranges::max(array, {}, &Interval::max).max};
    },
    .relation =
        [](Var result, const Vars& x) {
            return is_element(result, Vars(x.begin(), x.end() - 1), x.back());
        },
    .precondition = [](const Vars& x, Ranges r) -> std::optional<Constraint> {
        if (r.back().min >= 0 && r.back().max < std::ssize(x) - 1) return std::nullopt;
        return x.back() >= 0 && x.back() < std::ssize(x) - 1;
    },
};

constexpr Function absolute_value{
    .kind = RuleKind::absolute,
    .value = [](Tuple v) -> std::optional<Value> { return std::abs(v[0]); },
    .range = [](Ranges r) -> Interval {
        return {std::max({Value{0}, r[0].min, -r[0].max}), largest_size(r[0])};
    },
    .relation = [](Var result, const Vars& x) { return is_abs(result, x[0]); },
};

const Function& function_of(RuleKind kind) {
    switch (kind) {
        case RuleKind::maximum: return largest_argument;
        case RuleKind::absolute: return absolute_value;
        case RuleKind::product: return multiplication;
        case RuleKind::quotient: return integer_quotient;
        case RuleKind::remainder: return integer_remainder;
        case RuleKind::power: return exponentiation;
        default: throw std::logic_error("this kind of rule is no operation");
    }
}

Call::Call(const Function* called, std::optional<Constraint> tested, std::vector<Expr> given)
    : function(called), statement(std::move(tested)), arguments(std::move(given)) {
    constexpr int deepest = 1000;
    for (Expr& argument : arguments) {
        argument.calls_.unshare();
        for (const CallTerm& term : argument.calls()) depth = std::max(depth, term.call->depth + 1);
    }
    if (depth > deepest) throw Error("functions may be nested at most 1000 deep");
}

Expr call_of(const Function& function, std::vector<Expr> arguments) {
    return Expr(
        CallTerm{1, std::make_shared<const Call>(&function, std::nullopt, std::move(arguments))});
}

Expr::Expr(const Constraint& statement) {
    std::vector<Expr> scope(statement->scope().begin(), statement->scope().end());
    calls_.push_back({1, std::make_shared<const Call>(nullptr, statement, std::move(scope))});
}

Expr operator*(const Expr& a, const Expr& b) {
    if (is_number(a)) return a.constant() * b;
    if (is_number(b)) return b.constant() * a;
    return call_of(multiplication, {a, b});
}
Expr operator/(const Expr& a, const Expr& b) { return call_of(integer_quotient, {a, b}); }
Expr operator%(const Expr& a, const Expr& b) { return call_of(integer_remainder, {a, b}); }
Expr pow(const Expr& base, const Expr& exponent) {
    return call_of(exponentiation, {base, exponent});
}
Expr abs(const Expr& a) { return call_of(absolute_value, {a}); }

Expr max(std::vector<Expr> items) {
    if (items.empty()) throw Error("an empty list has no maximum or minimum");
    return call_of(largest_argument, std::move(items));
}
Expr min(std::vector<Expr> items) {
    for (Expr& item : items) item = -item;
    return -max(std::move(items));
}
Expr max(const Expr& a, const Expr& b) { return max(std::vector{a, b}); }
Expr min(const Expr& a, const Expr& b) { return min(std::vector{a, b}); }

Expr element(std::vector<Expr> array, const Expr& index) {
    if (array.empty()) return call_of(array_element, {Expr(), Expr(-1) + 0 * index});
    array.push_back(index);
    return call_of(array_element, std::move(array));
}

Expr count(const Vars& vars, Var value) {
    Expr total;
    for (const Var x : vars)
        total += value.is_constant() ? Constraint(x == value.offset) : x == value;
    return total;
}

}  // namespace bezzel
