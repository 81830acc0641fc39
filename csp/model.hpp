#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/csp/constraint.hpp>
#include <bezzel/csp/domain.hpp>
#include <bezzel/csp/options.hpp>
#include <bezzel/csp/result.hpp>

namespace bezzel {

class Collector;
class Expr;
class Search;

/// Makes a search for one run; see propagation/search.hpp. Each thread gets its own seed.
using SearchFactory = std::function<std::unique_ptr<Search>(Collector&, std::uint64_t seed)>;

using Labels = std::shared_ptr<const std::vector<std::string>>;

struct Variable {
    Domain domain;
    std::string name;
    Labels labels;  ///< Names of the values 0, 1, ...
    std::uint32_t stamp = 0;
};

/// One stage of a search: these variables, in this order.
struct Phase {
    Vars vars;
    VarOrder order = VarOrder::input;
    ValueOrder values = ValueOrder::min;
};

struct Hint {
    Var var;
    Value value;
};

struct Term {
    Value coefficient;
    Var var;
};

/// Solvers always minimise `cost`. When the user maximises, it is the negative of their goal.
struct Objective {
    Var cost;
    bool maximize = false;
    std::vector<Term> terms;  ///< What `cost` is the sum of, but for a constant.

    [[nodiscard]] Value shown(Value of_cost) const { return maximize ? -of_cost : of_cost; }
};

/// Variables, constraints, and what the modeller knows about searching them. A model is a plain
/// value: it can be copied, and solving does not change it.
class Model {
public:
    Model();

    Var int_var(Domain domain, std::string name = {}, Labels labels = {});
    Var int_var(Value min, Value max, std::string name = {}) {
        return int_var(Domain(min, max), std::move(name));
    }
    /// `count` variables, called name[0], name[1] and so on.
    Vars int_vars(int count, const Domain& domain, std::string_view name = {});
    Vars int_vars(int count, Value min, Value max, std::string_view name = {}) {
        return int_vars(count, Domain(min, max), name);
    }
    BoolVar bool_var(std::string name = {}) { return BoolVar(int_var(0, 1, std::move(name))); }
    BoolVars bool_vars(int count, std::string_view name = {});
    /// A variable whose values 0, 1, ... have these names.
    Var enum_var(std::vector<std::string> labels, std::string name = {});

    /// A variable that equals `expr`. See constraints/expr.hpp.
    Var define(const Expr& expr, std::string name = {});
    /// A Boolean that is 1 exactly when `constraint` holds.
    BoolVar as_bool(const Constraint& constraint, std::string name = {});

    /// Constraints with the same name count as one in an explanation of why there is no solution.
    void add(Constraint constraint, std::string name = {});

    /// Each call replaces the objective, and any later ones.
    void minimize(const Expr& expr);
    void maximize(const Expr& expr);
    /// An objective of lower rank, which decides only among the solutions that are best so far.
    void then_minimize(const Expr& expr);
    void then_maximize(const Expr& expr);
    /// For a cost that is a variable already, and tied to its terms by a constraint of the model.
    void set_objective(Objective objective);
    /// A soft constraint: breaking it makes the objective worse by `weight`, whether that is set
    /// before, after or never. The result tells whether it holds.
    BoolVar prefer(const Constraint& constraint, Value weight = 1, std::string name = {});
    template <std::floating_point Fraction>
    void prefer(const Constraint&, Fraction, std::string = {}) = delete;  // whole weights only

    /// Adds a phase. Variables that no phase names are decided last.
    void branch_on(Vars vars, VarOrder order = VarOrder::input,
                   ValueOrder values = ValueOrder::min);
    /// Part of a starting solution: the search tries it first. It need not be feasible.
    void hint(Var x, Value value);
    /// Listing and counting tell solutions apart by these variables alone.
    void project_on(Vars vars);
    /// Variables that belong together, such as one person's shifts. The neighbourhood search
    /// frees a few such groups at a time. Groups may overlap.
    void group(Vars vars);
    /// A heuristic of the problem's own, which takes turns with the general searches.
    void add_heuristic(SearchFactory make) { heuristics_.push_back(std::move(make)); }

    // For a translation or a presolve, which makes one model from another.
    Var add_variable(Variable variable);  ///< It keeps its stamp.
    /// Without the tests of `add`. Such a model may be presolved and checked against, not searched.
    void add_unchecked(Constraint constraint, std::string name = {});

    // ---- Reading a model ----

    /// Includes variable 0, the constant zero.
    [[nodiscard]] int variable_count() const { return static_cast<int>(variables_.size()); }
    [[nodiscard]] const Variable& variable(int index) const { return variables_[index]; }
    [[nodiscard]] Var var(int index) const { return {2 * index, 0, variables_[index].stamp}; }
    [[nodiscard]] Interval bounds(Var x) const;
    [[nodiscard]] Domain domain(Var x) const;
    /// The name of the underlying variable, or one made from its number.
    [[nodiscard]] std::string name(Var x) const;
    /// The name of that value of the underlying variable, or its digits.
    [[nodiscard]] std::string label(Var x, Value value) const;
    /// Throws an Error unless `x` is a constant or one of this model's variables.
    void require_own(Var x) const;

    [[nodiscard]] const std::vector<Constraint>& constraints() const { return constraints_; }
    [[nodiscard]] const std::vector<std::string>& constraint_names() const { return names_; }
    [[nodiscard]] const std::optional<Objective>& objective() const { return objective_; }
    [[nodiscard]] const std::vector<Objective>& later_objectives() const { return later_; }
    [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }
    [[nodiscard]] const std::vector<Hint>& hints() const { return hints_; }
    [[nodiscard]] const std::optional<Vars>& projection() const { return projection_; }

    [[nodiscard]] const std::vector<Vars>& groups() const { return groups_; }
    [[nodiscard]] const std::vector<SearchFactory>& heuristics() const { return heuristics_; }

    /// A copy with only the constraints whose positions pass `keep`, and no objective or
    /// heuristics.
    [[nodiscard]] Model restricted(const std::function<bool(std::size_t)>& keep) const;

    /// Tests values (by variable number) against the domains and the constraints' definitions, and
    /// describes the first one that is broken.
    [[nodiscard]] std::optional<std::string> violation(std::span<const Value> values) const;

private:
    /// What `prefer` adds to the objective; see constraints/objective.cpp.
    struct Penalties {
        Var goal;  // the cost without them
        std::vector<Term> terms, subtotals;
        Var total;
        std::size_t row = 0;  // of the constraint that defines `total`
    };
    void sum_up_penalties();

    Penalties penalties_;
    std::vector<Variable> variables_;
    std::vector<Constraint> constraints_;
    std::vector<std::string> names_;
    std::optional<Objective> objective_;
    std::vector<Objective> later_;
    std::vector<Phase> phases_;
    std::vector<Hint> hints_;
    std::optional<Vars> projection_;
    std::vector<Vars> groups_;
    std::vector<SearchFactory> heuristics_;
};

}  // namespace bezzel
