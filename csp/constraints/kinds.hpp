// Constraints as data. Each has a kind, the fields of that kind, and a definition in `check`.
// Whatever reads a model switches on the kind:
//
//     switch (rule.tag()) {
//         case RuleKind::linear: return add_row(rule.as<LinearFields>());
//         ...
//     }
//
// The variables are kept once, in the scope, and the fields say which is which. A new kind gets its
// fields here, and a case in each switch that has no default, which the compiler then names.

#pragma once

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/calendar.hpp>
#include <bezzel/csp/constraints/comparison.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/setups.hpp>
#include <bezzel/csp/constraints/subgraph.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

class Formula;

/// The variable that an atom speaks of, as it stands in a scope.
constexpr Var subject_of(Atom atom) { return {atom.side, 0, atom.stamp}; }
[[nodiscard]] Vars subjects_of(std::span<const Atom> atoms);

/// Whether the atom holds when its subject has this value.
constexpr bool holds_at(Atom atom, Value value) {
    if (atom.is_bound()) return value >= atom.value;
    return (value == atom.value) == (atom.op == Atom::Op::equal);
}

inline Vars copy_of(std::span<const Var> vars) { return {vars.begin(), vars.end()}; }

// ---- Logic ----

struct AtomFields : RuleOf<RuleKind::atom> {
    using RuleOf::RuleOf;
    Atom atom;
};

/// At least one of `operands()` holds. For a gate, that is so exactly when `result()` holds.
struct ClauseFields : RuleOf<RuleKind::clause, RuleKind::or_gate> {
    using RuleOf::RuleOf;
    std::vector<Atom> atoms;  ///< For a gate, they end with the opposite of the result.

    [[nodiscard]] bool is_gate() const { return tag() == RuleKind::or_gate; }
    [[nodiscard]] std::span<const Atom> operands() const {
        return std::span(atoms).first(atoms.size() - (is_gate() ? 1 : 0));
    }
    [[nodiscard]] Atom result() const { return is_gate() ? !atoms.back() : always; }
};

/// An odd number of the atoms hold.
struct ParityFields : RuleOf<RuleKind::parity> {
    using RuleOf::RuleOf;
    std::vector<Atom> atoms;
};

/// `inner` holds if `condition` does and, where `exact`, only then.
struct ConditionalFields : RuleOf<RuleKind::conditional> {
    ConditionalFields(Atom when, Constraint then, bool only_then);
    Atom condition;
    Constraint inner;
    bool exact;
};

struct JunctionFields : RuleOf<RuleKind::any_of, RuleKind::all_of> {
    using RuleOf::RuleOf;
    /// None of them is a junction of the same kind.
    [[nodiscard]] virtual const std::vector<Constraint>& parts() const = 0;
};

// ---- Arithmetic ----

struct MembershipFields : RuleOf<RuleKind::membership> {
    using RuleOf::RuleOf;
    Domain values{0, 0};
};

/// The sum of the scope, weighted by `coefficients`, against `bound`.
struct LinearFields : RuleOf<RuleKind::linear> {
    using RuleOf::RuleOf;
    std::vector<Value> coefficients;
    Value bound = 0;
    Relation relation = Relation::at_most;
    bool domain_consistent = false;  ///< Asked of presolve, for a short equation.

    /// With each coefficient multiplied by `sign`.
    [[nodiscard]] std::vector<Term> terms(Value sign = 1) const;
};

/// `formula` has a value, which compares with 0 as `relation` says. Unless `holds`, the opposite.
struct NonlinearFields : RuleOf<RuleKind::nonlinear> {
    using RuleOf::RuleOf;
    std::shared_ptr<const Formula> formula;
    Relation relation = Relation::at_most;
    bool holds = true;
};

/// `result()` is a function of `operands()`. A minimum is the maximum of the negatives.
struct OperationFields : RuleOf<RuleKind::maximum, RuleKind::absolute, RuleKind::product,
                                RuleKind::quotient, RuleKind::remainder, RuleKind::power> {
    using RuleOf::RuleOf;
    [[nodiscard]] Var result() const { return scope()[0]; }
    [[nodiscard]] std::span<const Var> operands() const { return std::span(scope()).subspan(1); }
};

struct ElementFields : RuleOf<RuleKind::element> {
    using RuleOf::RuleOf;
    [[nodiscard]] std::span<const Var> array() const { return all_but(2); }
    [[nodiscard]] Var index() const { return scope()[scope().size() - 2]; }
    [[nodiscard]] Var result() const { return scope().back(); }
};

struct ArgMaxFields : RuleOf<RuleKind::arg_max> {
    using RuleOf::RuleOf;
    [[nodiscard]] std::span<const Var> items() const { return all_but(1); }
    [[nodiscard]] Var index() const { return scope().back(); }
};

// ---- Counting ----

struct AllDifferentFields : RuleOf<RuleKind::all_different> {
    using RuleOf::RuleOf;
    Strength strength = Strength::automatic;
    std::optional<Value> except;  ///< A value that any number of the variables may take.
};

struct CountFields : RuleOf<RuleKind::count> {
    using RuleOf::RuleOf;
    [[nodiscard]] std::span<const Var> counted() const { return all_but(2); }
    [[nodiscard]] Var value() const { return scope()[scope().size() - 2]; }
    [[nodiscard]] Var result() const { return scope().back(); }
};

/// `values[k]` occurs `counts()[k]` times, plus anything from 0 to `leeway[k]`. If there is any
/// leeway, all counts are constants.
struct CardinalityFields : RuleOf<RuleKind::cardinality> {
    using RuleOf::RuleOf;
    std::vector<Value> values, leeway;

    [[nodiscard]] std::span<const Var> counted() const { return all_but(values.size()); }
    [[nodiscard]] std::span<const Var> counts() const {
        return std::span(scope()).last(values.size());
    }
    /// Only if there is leeway.
    [[nodiscard]] std::vector<Interval> ranges() const;
    [[nodiscard]] bool has_leeway() const {
        return std::ranges::any_of(leeway, [](Value room) { return room != 0; });
    }
};

struct AssignmentFields : RuleOf<RuleKind::assignment> {
    using RuleOf::RuleOf;
    std::shared_ptr<const Placements> placements;

    [[nodiscard]] std::span<const Var> place_of() const {
        return std::span(scope()).first(placements->size());
    }
    [[nodiscard]] std::span<const Var> loads() const {
        return all_but(1).subspan(placements->size());
    }
    [[nodiscard]] Var cost() const { return scope().back(); }
};

// Bin packing has its fields in `Packing`, and no_overlap and cumulative have theirs in `Resource`.
// `SetupFields` and `CalendarFields` stand beside their constraints too.

// ---- Sequences ----

/// The scope has the successor of each node.
struct CircuitFields : RuleOf<RuleKind::circuit, RuleKind::subcircuit> {
    using RuleOf::RuleOf;
};

/// Two lists that undo each other, or of which the first comes before the second.
struct TwoListsFields : RuleOf<RuleKind::inverse, RuleKind::lex_less, RuleKind::lex_less_equal> {
    using RuleOf::RuleOf;
    std::size_t split = 0;

    [[nodiscard]] std::span<const Var> first() const { return std::span(scope()).first(split); }
    [[nodiscard]] std::span<const Var> second() const { return std::span(scope()).subspan(split); }
};

struct TableFields : RuleOf<RuleKind::table> {
    using RuleOf::RuleOf;
    std::shared_ptr<const Tuples> rows;  ///< Sorted.
    bool allowed = true;                 ///< Otherwise they are the forbidden ones.

    /// The same table over other variables. It shares the rows.
    [[nodiscard]] Constraint over(Vars vars) const;
};

struct RegularFields : RuleOf<RuleKind::regular> {
    using RuleOf::RuleOf;
    Automaton automaton;  ///< Its transitions are sorted by the state that they leave.
};

struct CostRegularFields : RuleOf<RuleKind::cost_regular> {
    using RuleOf::RuleOf;
    Automaton automaton;       ///< Deterministic, with its transitions sorted by state and symbol.
    std::vector<Value> costs;  ///< By transition.

    [[nodiscard]] std::span<const Var> word() const { return all_but(1); }
    [[nodiscard]] Var total() const { return scope().back(); }
};

struct ValuePrecedenceFields : RuleOf<RuleKind::value_precedence> {
    using RuleOf::RuleOf;
    std::vector<Value> values;
};

// ---- Graphs and rectangles ----

/// The scope has the nodes, the edges, and the root, which only `reachable` heeds.
struct SubgraphFields
    : RuleOf<RuleKind::connected, RuleKind::reachable, RuleKind::acyclic, RuleKind::forest> {
    using RuleOf::RuleOf;
    Subgraph graph;

    [[nodiscard]] Var root() const { return scope().back(); }
    [[nodiscard]] bool is_directed() const {
        return tag() == RuleKind::reachable || tag() == RuleKind::acyclic;
    }
    /// The same constraint with these variables as its scope.
    [[nodiscard]] Constraint over(const Vars& vars) const;
};

/// For each rectangle, the scope has the start, duration and presence of `across`, then of `up`.
struct RectanglesFields : RuleOf<RuleKind::no_overlap_2d, RuleKind::no_overlap_2d_strict> {
    using RuleOf::RuleOf;
    Tasks across, up;

    [[nodiscard]] bool is_strict() const { return tag() == RuleKind::no_overlap_2d_strict; }
};

// ---- For any kind ----

/// Calls `visit` with the rule and then, depth first, with each rule within it.
void for_each_part(const Rule& rule, const std::function<void(const Rule&)>& visit);

/// Whether the rule, or one within it, is a lambda or a user's own.
[[nodiscard]] bool has_opaque_part(const Rule& rule);

/// Calls `visit` with the numbers in the rule's own fields, and the lengths of their lists. With
/// the kind and the scope, and the same for each part, they say all that is not opaque.
void for_each_number(const Rule& rule, const std::function<void(Value)>& visit);

}  // namespace bezzel
