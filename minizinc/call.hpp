// One constraint item on its way into the model, and the tables that say how each predicate goes.

#pragma once

#include <map>
#include <span>
#include <string_view>

#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/minizinc/program.hpp>
#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::flatzinc {

using presolve::as_number;
using presolve::Condition;

/// The model so far. Its variables are added last, since `set_in` narrows their domains.
struct Translation {
    std::vector<Variable> variables;
    Model model;
    std::vector<std::string_view> origins;  ///< By constraint, the name in its item.
    /// The first table over each array of cells, by its width. Later ones share its rows.
    std::map<std::pair<const Node*, std::size_t>, Constraint> tables;

    /// Of a constant, or of a variable without sign or offset.
    [[nodiscard]] Domain domain(Var x) const;
    void restrict(Var x, const Domain& values, std::string_view origin);
    void add(Constraint constraint, std::string_view origin);
};

/// Reads an item's arguments, and adds constraints under its condition. So `int_le`, `int_le_reif`
/// and `int_le_imp` are written once.
class Call {
public:
    Call(Translation& made, const ConstraintItem& item, Condition condition)
        : made_(made), item_(item), condition_(condition) {}

    [[nodiscard]] const Node& operator[](std::size_t i) const { return item_.arguments[i]; }
    [[nodiscard]] Var var(std::size_t i) const { return (*this)[i].var(); }
    [[nodiscard]] Vars vars(std::size_t i) const { return (*this)[i].vars(); }
    /// Throws an Error unless argument `i` has `length` elements.
    [[nodiscard]] Vars vars(std::size_t i, std::size_t length) const;
    [[nodiscard]] std::vector<Value> integers(std::size_t i, std::size_t length) const;
    /// Throws an Error unless `x` is a Boolean.
    [[nodiscard]] Atom truth_of(Var x) const;
    [[nodiscard]] Atom atom(std::size_t i) const { return truth_of(var(i)); }
    [[nodiscard]] std::vector<Atom> atoms(std::size_t i) const;

    [[nodiscard]] bool is_conditional() const { return !condition_.is_none(); }
    [[nodiscard]] bool domain_consistent() const { return item_.domain_consistent; }
    [[nodiscard]] Domain domain(Var x) const { return made_.domain(x); }
    [[nodiscard]] auto& tables() const { return made_.tables; }

    /// The same call, where `result` is to tell whether its statement holds.
    [[nodiscard]] Call defining(Atom result) const;

    // Under a condition, a predicate calls one of these, once.

    void compare(std::vector<Term> terms, Relation relation, Value bound) const;
    void any_of(std::vector<Atom> atoms) const;
    void member(Var x, const Domain& values) const;
    void add(Constraint constraint) const;

private:
    [[nodiscard]] Atom new_atom() const;
    [[nodiscard]] Call under(Condition condition) const { return {made_, item_, condition}; }
    void member_by_values(Var x, const Domain& inside, const Domain& outside) const;
    void member_by_intervals(Var x, const Domain& inside) const;

    Translation& made_;
    const ConstraintItem& item_;
    Condition condition_;
};

struct Predicate {
    std::string_view name;
    std::size_t arity;
    void (*add)(const Call&);
};

/// Those of the FlatZinc specification, and those of our solver library.
[[nodiscard]] std::span<const Predicate> builtin_predicates();
[[nodiscard]] std::span<const Predicate> library_predicates();

}  // namespace bezzel::flatzinc
