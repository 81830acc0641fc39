// A model while presolve rewrites it. Sums and clauses are held as rows and gates, which can be
// changed in place. Every other constraint is a global, and is read by its kind.

#pragma once

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/presolve/clique_cover.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>
#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::presolve {

/// In the place of the position of a constraint in the model as written.
inline constexpr int no_origin = -1;

/// For a bound that splits a Boolean, with values by number.
inline void set_truth(Atom atom, bool truth, std::span<Value> values) {
    values[atom.index()] = as_number(atom).to_raw(truth ? 1 : 0);
}

/// A sum, compared with a bound.
struct Row {
    std::vector<Term> terms;
    Relation relation = Relation::at_most;
    Value bound = 0;
    Condition condition;
    int origin = no_origin;  ///< For messages.
    bool domain_consistent = false;

    /// Whatever the condition, with values by number.
    [[nodiscard]] bool holds(std::span<const Value> values) const;
    [[nodiscard]] Constraint constraint() const;
    /// Becomes the opposite comparison.
    void negate();
    /// Two terms, each with the coefficient 1 or -1.
    [[nodiscard]] bool is_unit_pair() const {
        return terms.size() == 2 && std::abs(terms[0].coefficient) == 1 &&
               std::abs(terms[1].coefficient) == 1;
    }
    /// If it has the form `x + c ~ y`: the views `x + c` and `y`.
    [[nodiscard]] std::optional<Edge> as_difference() const;
};

/// At least one of some atoms. Without a condition, it is a clause.
struct Gate {
    std::vector<Atom> atoms;
    Condition condition;

    [[nodiscard]] bool holds(std::span<const Value> values) const;
    [[nodiscard]] Constraint constraint() &&;
    /// A link says that two atoms mean the same.
    [[nodiscard]] bool is_link() const { return condition.exact && atoms.size() == 1; }
};

/// The same term with a positive coefficient.
inline Term upright(const Term& term) {
    return term.coefficient > 0 ? term : Term{-term.coefficient, -term.var};
}

/// As std::erase_if, but `done` may change the statements, and sees them in order.
template <class Statement>
void drop_done(std::vector<Statement>& statements, const auto& done) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < statements.size(); ++i) {
        if (done(statements[i])) continue;
        if (kept != i) statements[kept] = std::move(statements[i]);
        ++kept;
    }
    statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(kept), statements.end());
}

struct Global {
    Constraint constraint;
    int origin = no_origin;
    bool as_written = false;  ///< No pass may change it, and all its variables are pinned.
};

/// The variables that the rule says all differ, whatever else it says.
[[nodiscard]] std::span<const Var> different_variables(const Rule& rule);

struct WorkingModel {
    Purpose purpose = Purpose::search;
    Variables variables;
    std::vector<Row> rows;
    std::vector<Gate> gates;
    std::vector<Global> globals;
    /// What tells solutions apart, or is searched on or optimised. Any other variable may go.
    Vars visible;
    std::optional<Var> cost;
    Postsolve postsolve;

    /// Restates a global over roots.
    [[nodiscard]] Substitution resolver();
    /// Restates everything over roots.
    void resolve_all();

    void on_postsolve(Postsolve::Repair repair) {
        postsolve.push(variables.links().size(), std::move(repair));
    }
    /// The statement no longer binds the Boolean of its condition in full, so the postsolve will
    /// make that say whether the statement holds.
    void recompute_condition(auto statement) {
        on_postsolve([kept = std::move(statement)](std::span<Value> values) {
            set_truth(kept.condition.atom, kept.holds(values), values);
        });
    }
};

}  // namespace bezzel::presolve
