#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// The equations in which a variable has the coefficient 1 or -1, so that they can be solved for
/// it.
std::vector<std::vector<const Row*>> equations_by_variable(const WorkingModel& work) {
    std::vector<std::vector<const Row*>> equations(work.variables.count());
    for (const Row& row : work.rows) {
        if (row.relation != Relation::equal || !row.condition.is_none()) continue;
        for (const Term& term : row.terms) {
            if (std::abs(term.coefficient) == 1) equations[term.var.index()].push_back(&row);
        }
    }
    return equations;
}

class Expansion {
public:
    explicit Expansion(WorkingModel& work)
        : work_(work), equations_(equations_by_variable(work)), used_(work.rows.size()) {}

    void add(const Term& term, int depth) {
        constexpr int deepest = 20;
        if (term.var.is_constant()) return;
        const Row* row = depth < deepest ? definition_of(term, depth == 0) : nullptr;
        if (row == nullptr) return terms.push_back(upright(term));
        used_[row - work_.rows.data()] = true;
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
            if (used_[row - work_.rows.data()]) continue;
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
        const Interval range = work_.variables.bounds(x);
        return range.max - range.min;
    }

    WorkingModel& work_;
    std::vector<std::vector<const Row*>> equations_;
    std::vector<bool> used_;
};

}  // namespace

std::vector<Term> cost_terms(WorkingModel& work) {
    Expansion expansion(work);
    expansion.add({1, *work.cost}, 0);
    return std::move(expansion.terms);
}

}  // namespace bezzel::presolve
