#include <bezzel/minizinc/objective.hpp>

namespace bezzel::flatzinc {

namespace {

/// The equations in which a variable has the coefficient 1 or -1, so that they can be solved for
/// it.
std::vector<std::vector<const Row*>> equations_by_variable(const Draft& draft) {
    std::vector<std::vector<const Row*>> equations(draft.variables.count());
    for (const Row& row : draft.rows) {
        if (row.relation != Relation::equal || !row.condition.is_none()) continue;
        for (const Term& term : row.terms) {
            if (std::abs(term.coefficient) == 1) equations[term.var.index()].push_back(&row);
        }
    }
    return equations;
}

class Expansion {
public:
    explicit Expansion(Draft& draft)
        : draft_(draft), equations_(equations_by_variable(draft)), used_(draft.rows.size()) {}

    void add(const Term& term, int depth) {
        constexpr int deepest = 20;
        if (term.var.is_constant()) return;
        const Row* row = depth < deepest ? definition_of(term, depth == 0) : nullptr;
        if (row == nullptr) return terms.push_back(upright(term));
        used_[row - draft_.rows.data()] = true;
        const Term& own = *std::ranges::find(row->terms, term.var.index(),
                                             [](const Term& other) { return other.var.index(); });
        const Value factor =
            term.coefficient * own.coefficient * (own.var.side == term.var.side ? -1 : 1);
        for (const Term& other : row->terms) {
            if (&other != &own) add({factor * other.coefficient, other.var}, depth + 1);
        }
    }

    std::vector<Term> terms;

private:
    /// The one unused equation that gives the variable as a total. Within the cost, a total is
    /// known by having no smaller a range than any of its parts.
    const Row* definition_of(const Term& term, bool is_cost) {
        const Row* found = nullptr;
        for (const Row* row : equations_[term.var.index()]) {
            if (used_[row - draft_.rows.data()]) continue;
            if (std::exchange(found, row) != nullptr) return nullptr;
        }
        if (found == nullptr) return nullptr;
        int times = 0;
        for (const Term& part : found->terms) {
            times += part.var.index() == term.var.index() ? 1 : 0;
            if (is_infinite(Wide{part.coefficient} * term.coefficient)) return nullptr;
            if (!is_cost && width(part.var) > width(term.var)) return nullptr;
        }
        return times == 1 ? found : nullptr;
    }

    Value width(Var x) {
        const Interval range = draft_.variables.bounds(x);
        return range.max - range.min;
    }

    Draft& draft_;
    std::vector<std::vector<const Row*>> equations_;
    std::vector<bool> used_;
};

/// Only variables that appear in nothing but sums may move along a ray.
std::vector<bool> held_still(const Draft& draft) {
    std::vector<bool> still(draft.variables.count());
    for (const Row& row : draft.rows) still[row.condition.atom.index()] = true;
    for (const Gate& gate : draft.gates) {
        still[gate.condition.atom.index()] = true;
        for (const Atom atom : gate.atoms) still[atom.index()] = true;
    }
    for (const Global& global : draft.globals) {
        for (const Vars& list : global.lists) {
            for (const Var x : list) still[x.index()] = true;
        }
    }
    return still;
}

}  // namespace

std::vector<Term> cost_terms(Draft& draft, Var cost) {
    Expansion expansion(draft);
    expansion.add({1, cost}, 0);
    return std::move(expansion.terms);
}

std::optional<Model> ray_model(Draft& draft, Var cost) {
    if (!is_infinite(draft.variables.bounds(cost).min)) return std::nullopt;
    constexpr Value longest_step = 1 << 20;
    Model model;
    const std::vector<bool> still = held_still(draft);
    const Vars steps = make_vars(draft.variables.count(), [&](int i) {
        const Domain domain = draft.variables.domain(Var::numbered(i));
        const bool falls = is_infinite(domain.min());
        const bool rises = is_infinite(domain.max());
        if (still[i] || !domain.gaps().empty() || (!falls && !rises)) return Var();
        return model.int_var(falls ? -longest_step : 0, rises ? longest_step : 0);
    });
    const auto step_of = [&](Var x) { return substituted(Var::of_side(x.side), steps[x.index()]); };
    for (const Row& row : draft.rows) {
        std::vector<Term> terms;
        for (const auto& [coefficient, x] : row.terms) terms.push_back({coefficient, step_of(x)});
        const bool one_way = row.relation == Relation::at_most && !row.condition.exact;
        model.add(linear(terms, one_way ? Relation::at_most : Relation::equal, 0));
    }
    model.add(step_of(cost) < 0);
    return model;
}

}  // namespace bezzel::flatzinc
