// A part of the cost is best as low as its inequalities allow, and a Boolean that only vouches for
// a statement is best true whenever it may be. Neither is a decision, if nothing pulls the other
// way.

#include <map>
#include <unordered_map>

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/solvers/local/definers.hpp>

namespace bezzel {

namespace {

/// The ways in which something would rather have a value go.
enum Pull : std::uint8_t { none = 0, down = 1, up = 2, both = 3 };

constexpr Pull through(Value coefficient, Pull pull) {
    return coefficient > 0 || pull == both || pull == none ? pull : pull == down ? up : down;
}

/// Passes pulls on through sums, maxima and definitions.
class Pulls {
public:
    Pulls(const Model& model, const Definitions& made)
        : model_(model), made_(made), on_(model.variable_count()), counts_(on_.size()) {}

    [[nodiscard]] Pull on(int variable) const { return on_[variable]; }
    /// How many places have pulled at it.
    [[nodiscard]] int count(int variable) const { return counts_[variable]; }

    void add(int variable, Pull pull) {
        ++counts_[variable];
        if ((pull & ~on_[variable]) == 0) return;
        on_[variable] = static_cast<Pull>(on_[variable] | pull);
        if (made_.of_variable[variable]) waiting_.emplace_back(variable, pull);
    }
    void add(const CallTerm& term, Pull pull) {
        pull = term.call->function == &largest_argument ? through(term.coefficient, pull) : both;
        Pull& known = on_calls_[term.call.get()];
        if ((pull & ~known) == 0) return;
        known = static_cast<Pull>(known | pull);
        for (const Expr& argument : term.call->arguments) add(argument, pull);
    }
    void add(const Expr& expr, Pull pull) {
        for (const auto& [coefficient, x] : expr.terms())
            add(x.index(), through(x.is_negated() ? -coefficient : coefficient, pull));
        for (const CallTerm& term : expr.calls()) add(term, pull);
    }

    /// A definition must keep its variable in the domain.
    void add_domain_of(int variable) {
        const Domain& domain = model_.variable(variable).domain;
        const Interval range = bounds_of(model_, *made_.of_variable[variable]);
        if (!domain.gaps().empty() || range.min < domain.min()) add(variable, up);
        if (!domain.gaps().empty() || range.max > domain.max()) add(variable, down);
    }

    void settle() {
        while (!waiting_.empty()) {
            const auto [variable, pull] = waiting_.back();
            waiting_.pop_back();
            add(*made_.of_variable[variable], pull);
        }
    }

private:
    const Model& model_;
    const Definitions& made_;
    std::vector<Pull> on_;
    std::vector<int> counts_;
    std::unordered_map<const Call*, Pull> on_calls_;
    std::vector<std::pair<int, Pull>> waiting_;
};

class BoundFinder {
public:
    BoundFinder(const Model& model, const std::vector<bool>& is_decision, Definitions& made)
        : model_(model),
          is_decision_(is_decision),
          made_(made),
          pulls_(model, made),
          leanings_(model.variable_count()) {
        find_leanings();
        read_uses();
    }

    void define() {
        std::vector<bool> is_taken(made_.comparisons.size());
        for (const auto& [variable, rows] : holding_back_) {
            // A part of the cost with other uses is more likely a decision.
            const bool is_cost = leanings_[variable].is_cost;
            if ((pulls_.on(variable) & ~leanings_[variable].way) != 0 ||
                (is_cost && pulls_.count(variable) > 1) ||
                std::ranges::any_of(rows, [&](std::size_t row) { return is_taken[row]; }))
                continue;
            const Value sign = leanings_[variable].way == down ? 1 : -1;
            const Var x = model_.var(variable);
            std::vector<Expr> bounds{model_.bounds(sign > 0 ? x : -x).min};
            for (const std::size_t row : rows) {
                bounds.push_back(sign *
                                 solved_for({-sign, x}, made_.comparisons[row].expr, model_));
                is_taken[row] = true;
            }
            made_.of_variable[variable] = sign * max(std::move(bounds));
        }
        std::vector<Comparison> left;
        for (std::size_t i = 0; i < is_taken.size(); ++i) {
            if (!is_taken[i]) left.push_back(std::move(made_.comparisons[i]));
        }
        made_.comparisons = std::move(left);
    }

private:
    struct Leaning {
        Pull way = none;
        bool is_cost = false;
    };

    [[nodiscard]] int cost() const {
        return model_.objective() ? model_.objective()->cost.index() : 0;
    }

    void find_leanings() {
        for (const auto& [expr, relation] : made_.comparisons) {
            if (relation == Relation::at_most && expr.terms().size() == 1 &&
                expr.calls().size() == 1 && expr.calls()[0].call->statement)
                leanings_[expr.terms()[0].var.index()].way =
                    through(expr.terms()[0].coefficient, up);
        }
        if (cost() == 0) return;
        pulls_.add(model_.objective()->cost, down);
        pulls_.settle();
        for (int variable = 1; variable < model_.variable_count(); ++variable) {
            if (pulls_.on(variable) != none) leanings_[variable] = {pulls_.on(variable), true};
        }
    }

    [[nodiscard]] bool holds_back(const Term& term) const {
        const int variable = term.var.index();
        return std::abs(term.coefficient) == 1 && !is_decision_[variable] &&
               !made_.of_variable[variable] && model_.variable(variable).domain.gaps().empty() &&
               leanings_[variable].way == through(term.coefficient, up);
    }

    void read_uses() {
        for (std::size_t row = 0; row < made_.comparisons.size(); ++row) {
            const Expr& expr = made_.comparisons[row].expr;
            const Pull pull = made_.comparisons[row].relation == Relation::at_most ? down : both;
            for (const CallTerm& term : expr.calls()) pulls_.add(term, pull);
            // Where one of several parts of the cost must rise, which one is a decision.
            const bool is_choice =
                std::ranges::count_if(expr.terms(), [&](const Term& term) {
                    return holds_back(term) && leanings_[term.var.index()].is_cost;
                }) > 1;
            for (const Term& term : expr.terms()) {
                if (pull == down && !is_choice && holds_back(term)) {
                    holding_back_[term.var.index()].push_back(row);
                } else {
                    pulls_.add(term.var.index(), through(term.coefficient, pull));
                }
            }
        }
        for (const Constraint& other : made_.others) {
            for (const Var x : other->scope()) pulls_.add(x.index(), both);
        }
        for (int variable = 1; variable < model_.variable_count(); ++variable) {
            if (made_.of_variable[variable] && variable != cost()) pulls_.add_domain_of(variable);
        }
        pulls_.settle();
    }

    const Model& model_;
    const std::vector<bool>& is_decision_;
    Definitions& made_;
    Pulls pulls_;
    std::vector<Leaning> leanings_;                         // by variable
    std::map<int, std::vector<std::size_t>> holding_back_;  // comparisons, by variable
};

}  // namespace

void define_by_bounds(const Model& model, const std::vector<bool>& is_decision, Definitions& made) {
    BoundFinder(model, is_decision, made).define();
}

}  // namespace bezzel
