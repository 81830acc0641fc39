#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/constraints/nonlinear.hpp>

namespace bezzel {

Expr& Expr::add(Value factor, const Expr& other) {
    if (&other == this) return add(factor, Expr(other));
    constant_ = checked(constant_ + Wide{factor} * other.constant_);
    for (const Term& term : other.terms())
        terms_.push_back({checked(Wide{factor} * term.coefficient), term.var});
    for (const CallTerm& term : other.calls())
        calls_.push_back({checked(Wide{factor} * term.coefficient), term.call});
    return *this;
}

Expr operator+(Expr a, const Expr& b) {
    // A long sum is extended, whichever side it stands on, so that `e = term + e` copies nothing.
    constexpr std::size_t long_sum = 256;
    const auto length = [](const Expr& e) { return e.terms().size() + e.calls().size(); };
    if (length(b) > length(a) + long_sum) return b + a;
    return std::move(a += b);
}
Expr operator-(Expr a, const Expr& b) { return std::move(a -= b); }
Expr operator-(const Expr& a) { return -1 * a; }

namespace {

Constraint compare_with_zero(const Expr& expr, Relation relation) {
    if (!expr.calls().empty()) return nonlinear(expr, relation);
    return linear(expr.terms(), relation, -expr.constant());
}

/// If `expr` only looks a number up in a list: the numbers. A search that goes by the values that
/// are left, as `max_regret` does, would be misled by those in between.
std::optional<Domain> looked_up_values(const Expr& expr) {
    if (!expr.terms().empty() || expr.calls().size() != 1) return std::nullopt;
    const auto& [coefficient, call] = expr.calls()[0];
    if (call->function != &array_element) return std::nullopt;
    std::vector<Value> values;
    for (const Expr& item : std::span(call->arguments).first(call->arguments.size() - 1)) {
        if (!item.terms().empty() || !item.calls().empty()) return std::nullopt;
        values.push_back(coefficient * item.constant() + expr.constant());
    }
    return Domain::of(values);
}

}  // namespace

Constraint operator<=(Expr a, const Expr& b) {
    return compare_with_zero(a -= b, Relation::at_most);
}
Constraint operator>=(const Expr& a, Expr b) { return std::move(b) <= a; }
Constraint operator<(Expr a, const Expr& b) { return std::move(a += 1) <= b; }
Constraint operator>(const Expr& a, Expr b) { return std::move(b) < a; }
Constraint operator==(Expr a, const Expr& b) { return compare_with_zero(a -= b, Relation::equal); }
Constraint operator!=(Expr a, const Expr& b) {
    return compare_with_zero(a -= b, Relation::not_equal);
}

Var Model::define(const Expr& expr, std::string name) {
    const Interval range = bounds_of(*this, expr);
    if (expr.terms().size() == 1 && expr.calls().empty() && name.empty()) {  // a view may do
        const auto [coefficient, x] = expr.terms().front();
        if (std::abs(coefficient) == 1) return (coefficient > 0 ? x : -x) + expr.constant();
    }
    const Var result =
        int_var(looked_up_values(expr).value_or(Domain(range.min, range.max)), std::move(name));
    add(expr == result);
    return result;
}

}  // namespace bezzel
