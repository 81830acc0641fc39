#include <map>

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/definers.hpp>

namespace bezzel {

namespace {

bool has_two_values(const Model& model, int variable) {
    const Domain& domain = model.variable(variable).domain;
    return domain.max() - domain.min() == 1;
}

/// As a number that is 0 or 1.
std::optional<Var> as_plain_term(const Call& call, const Model& model) {
    const std::optional<Atom> atom = call.statement ? (*call.statement)->as_atom() : std::nullopt;
    if (!atom || !has_two_values(model, atom->index())) return std::nullopt;
    const Var x = subject_of(*atom);
    const Value low = model.bounds(x).min;
    const bool at_low = holds_at(*atom, low);
    if (at_low == holds_at(*atom, low + 1)) return at_low ? 1 : 0;
    return at_low ? low + 1 - x : x - low;
}

/// With each variable once, by its plain number and in ascending order.
Expr tidied(const Expr& expr, const Model& model) {
    Expr tidy = expr.constant();
    std::vector<Term> terms = expr.terms();
    for (const CallTerm& term : expr.calls()) {
        if (const std::optional<Var> x = as_plain_term(*term.call, model)) {
            terms.push_back({term.coefficient, *x});
        } else {
            tidy += Expr(term);
        }
    }
    std::ranges::sort(terms, {}, [](const Term& term) { return term.var.index(); });
    for (auto term = terms.begin(); term != terms.end();) {
        const int variable = term->var.index();
        Value total = 0;
        for (; term != terms.end() && term->var.index() == variable; ++term) {
            tidy.add(term->coefficient, term->var.offset);
            total += term->var.is_negated() ? -term->coefficient : term->coefficient;
        }
        const Domain& domain = model.variable(variable).domain;
        if (total != 0)
            tidy.add(total, domain.size() == 1 ? Expr(domain.min()) : model.var(variable));
    }
    return tidy;
}

/// Picks the variable that each comparison defines, if any.
class Definer {
public:
    Definer(const Model& model, const std::vector<bool>& is_decision, Definitions& made)
        : model_(model),
          is_decision_(is_decision),
          made_(made),
          cost_(model.objective() ? model.objective()->cost.index() : 0) {}

    void run() {
        std::vector<Comparison>& comparisons = made_.comparisons;
        const auto define_where = [&](auto is_clear) {
            std::erase_if(comparisons, [&](const Comparison& one) {
                return one.relation == Relation::equal && is_clear(one) && define_by(one.expr);
            });
        };
        define_where([&](const Comparison& one) { return one.expr.terms().size() == 1; });
        define_where([&](const Comparison& one) { return candidates(one.expr).size() == 1; });
        define_where([](const Comparison&) { return true; });
    }

private:
    [[nodiscard]] bool is_open(const Term& term) const {
        const int variable = term.var.index();
        return std::abs(term.coefficient) == 1 && !is_decision_[variable] &&
               !made_.of_variable[variable];
    }

    /// Of a choice among several Booleans, none follows from the others more than the rest do.
    [[nodiscard]] std::vector<Term> candidates(const Expr& expr) const {
        std::vector<Term> found;
        for (const Term& term : expr.terms()) {
            if (!is_open(term)) continue;
            if (term.var.index() == cost_) return {term};
            if (expr.terms().size() <= 2 || !has_two_values(model_, term.var.index()))
                found.push_back(term);
        }
        return found;
    }

    /// What results is mostly made after what it results from.
    bool define_by(const Expr& expr) {
        const std::vector<Term> found = candidates(expr);
        if (found.empty()) return false;
        made_.of_variable[found.back().var.index()] = solved_for(found.back(), expr, model_);
        return true;
    }

    const Model& model_;
    const std::vector<bool>& is_decision_;
    Definitions& made_;
    int cost_;
};

/// Whether it says that all of its statements hold.
bool is_conjunction(const Comparison& comparison) {
    const Expr& expr = comparison.expr;
    const auto is_part = [](const CallTerm& term) {
        return term.coefficient == -1 && term.call->statement;
    };
    return comparison.relation == Relation::at_most && expr.terms().empty() &&
           expr.constant() == std::ssize(expr.calls()) &&
           std::ranges::all_of(expr.calls(), is_part);
}

/// Counts make a new call for each `x == v` in them, and one for all takes far less memory.
class KnownAtoms {
public:
    Expr shared(const Expr& expr) {
        Expr same = expr.constant();
        for (const auto& [coefficient, x] : expr.terms()) same.add(coefficient, x);
        for (CallTerm term : expr.calls()) {
            const std::optional<Constraint>& statement = term.call->statement;
            if (const std::optional<Atom> atom = statement ? (*statement)->as_atom() : std::nullopt)
                term.call =
                    calls_.try_emplace({atom->side, Atom::Op{atom->op}, atom->value}, term.call)
                        .first->second;
            same += Expr(term);
        }
        return same;
    }

private:
    std::map<std::tuple<int, Atom::Op, Value>, std::shared_ptr<const Call>> calls_;
};

void sort_out(const Constraint& constraint, const Model& model, KnownAtoms& atoms,
              Definitions& made) {
    const std::optional<Comparison> comparison = comparison_of(constraint, model);
    if (!comparison) return made.others.push_back(constraint);
    if (!is_conjunction(*comparison))
        return made.comparisons.push_back({atoms.shared(comparison->expr), comparison->relation});
    for (const CallTerm& part : comparison->expr.calls())
        sort_out(*part.call->statement, model, atoms, made);
}

}  // namespace

Expr solved_for(const Term& term, const Expr& expr, const Model& model) {
    return tidied(Expr(term.var).add(-term.coefficient, expr), model);
}

std::optional<Comparison> comparison_of(const Constraint& constraint, const Model& model) {
    // An all_different is read whole, where its pairs would take quadratic room.
    if (constraint->tag() == RuleKind::all_different) return std::nullopt;
    const std::optional<Comparison> comparison = as_comparison(*constraint);
    if (!comparison) return std::nullopt;
    return Comparison{tidied(comparison->expr, model), comparison->relation};
}

Definitions::Definitions(const Model& model, const std::vector<bool>& is_decision,
                         const Deadline& deadline)
    : of_variable(model.variable_count()) {
    KnownAtoms atoms;
    DeadlinePoll poll(deadline);
    const std::vector<bool> is_taken = define_by_cases(model, is_decision, *this);
    for (std::size_t i = 0; i < is_taken.size(); ++i) {
        const Constraint& constraint = model.constraints()[i];
        poll.tick(DeadlinePoll::per_rule * constraint->scope().size());
        if (!is_taken[i]) sort_out(constraint, model, atoms, *this);
    }
    Definer(model, is_decision, *this).run();
    poll.tick(DeadlinePoll::per_rule * is_taken.size());
    define_by_bounds(model, is_decision, *this);
}

}  // namespace bezzel
