// Objectives and soft constraints. The model is complete after every call: one variable holds the
// goal plus all penalties so far, and the constraint that defines it is replaced as they come.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

Objective define_cost(Model& model, const Expr& expr, bool maximize) {
    Expr flat = expr.constant();  // a variable for each call, so that the terms are all there is
    for (const auto& [coefficient, x] : expr.terms()) flat.add(coefficient, x);
    for (const auto& [coefficient, call] : expr.calls())
        flat.add(coefficient, model.define(Expr(CallTerm{1, call})));
    return {model.define(flat), maximize, flat.terms()};
}

}  // namespace

void Model::minimize(const Expr& expr) { set_objective(define_cost(*this, expr, false)); }

void Model::maximize(const Expr& expr) { set_objective(define_cost(*this, -expr, true)); }

void Model::then_minimize(const Expr& expr) {
    if (!objective_) throw Error("a later objective needs minimize, maximize or prefer before it");
    later_.push_back(define_cost(*this, expr, false));
}

void Model::then_maximize(const Expr& expr) {
    then_minimize(-expr);
    later_.back().maximize = true;
}

void Model::set_objective(Objective objective) {
    require_own(objective.cost);
    later_.clear();
    penalties_.goal = objective.cost;
    objective_ = std::move(objective);
    objective_->terms.insert(objective_->terms.end(), penalties_.terms.begin(),
                             penalties_.terms.end());
    if (!penalties_.terms.empty()) sum_up_penalties();
}

BoolVar Model::prefer(const Constraint& constraint, Value weight, std::string name) {
    if (weight < 0) throw Error("the weight of a soft constraint must not be negative");
    Expr worst = objective_ ? objective_->cost : Var();
    bounds_of(*this, worst += weight);  // refuses an overflow while the model is still unchanged
    const BoolVar holds = as_bool(constraint, std::move(name));
    const Term penalty{weight, !holds};
    if (!objective_) objective_.emplace();
    objective_->terms.push_back(penalty);
    penalties_.terms.push_back(penalty);

    // Subtotals carry like the digits of a counter, so that the total stays quick to rewrite.
    constexpr std::size_t group = 64;
    penalties_.subtotals.push_back(penalty);
    for (std::size_t count = penalties_.terms.size(); count % group == 0; count /= group) {
        Expr subtotal;
        for (std::size_t i = 0; i < group; ++i, penalties_.subtotals.pop_back()) {
            subtotal.add(penalties_.subtotals.back().coefficient, penalties_.subtotals.back().var);
        }
        penalties_.subtotals.push_back({1, define(subtotal)});
    }
    sum_up_penalties();
    return holds;
}

void Model::sum_up_penalties() {
    Expr total = penalties_.goal;
    for (const auto& [weight, x] : penalties_.subtotals) total.add(weight, x);
    if (penalties_.total.is_constant()) {
        penalties_.total = define(total, "cost");
        penalties_.row = constraints_.size() - 1;
    } else {
        const Interval range = bounds_of(*this, total);
        variables_[penalties_.total.index()].domain = Domain(range.min, range.max);
        constraints_[penalties_.row] = total == penalties_.total;
    }
    objective_->cost = penalties_.total;
}

}  // namespace bezzel
