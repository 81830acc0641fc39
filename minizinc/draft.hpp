// A model under translation. Nearly all of FlatZinc comes to two kinds of statement, rows and
// gates, which presolve understands and rewrites. The rest are globals, of which it sees only the
// variables and, for a few, the kind.

#pragma once

#include <functional>
#include <vector>

#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/program.hpp>
#include <bezzel/minizinc/variables.hpp>

namespace bezzel::flatzinc {

/// When a statement holds: if `atom` does and, where `exact`, only then.
struct Condition {
    Atom atom = always;
    bool exact = false;

    [[nodiscard]] bool is_none() const { return atom.same_as(always); }
};

/// A sum, compared with a bound.
struct Row {
    std::vector<Term> terms;
    Relation relation = Relation::at_most;
    Value bound = 0;
    Condition condition;
    const ConstraintItem* origin = nullptr;  ///< For messages, and for its annotations.

    /// Becomes the opposite comparison.
    void negate();
    /// Two terms, each with the coefficient 1 or -1.
    [[nodiscard]] bool is_unit_pair() const {
        return terms.size() == 2 && std::abs(terms[0].coefficient) == 1 &&
               std::abs(terms[1].coefficient) == 1;
    }
};

/// At least one of some atoms. Without a condition, it is a clause.
struct Gate {
    std::vector<Atom> atoms;
    Condition condition;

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
    statements.resize(kept);
}

/// The variables of a global, in as many lists as suit it.
using Lists = std::vector<Vars>;

/// What a global says about the size of its variables, which matters if they have no bounds.
enum class Shape : std::uint8_t {
    unknown,
    comparisons,  ///< It only compares them with each other, and with numbers in its arguments.
    tasks,        ///< The same for its first list, the starts.
    absolute,     ///< {result, x}
    product,      ///< {result, x, y}, like the next two.
    division,
    power,
};

struct Global {
    /// The kinds that presolve looks for, each with its lists.
    enum class Kind {
        other,
        element,        ///< {result}, {index from 0}, the array.
        product,        ///< {result, x, y}.
        maximum,        ///< {result}, the operands.
        machine,        ///< Starts, durations, presences.
        count,          ///< {result}, {value}, the variables.
        all_different,  ///< Variables that differ, whatever else the global says.
    };

    Lists lists;
    /// Is given `lists` in the variables of the finished model.
    std::function<Constraint(const Lists&)> make;
    Kind kind = Kind::other;
    Condition condition;
    const ConstraintItem* origin = nullptr;
    Shape shape = Shape::unknown;
};

/// From lists of starts, durations and presences.
[[nodiscard]] Tasks tasks_of(const Lists& v);

struct Draft {
    Variables variables;
    std::vector<Row> rows;
    std::vector<Gate> gates;
    std::vector<Global> globals;
    /// What is printed, searched on or optimised. Any other variable may be dropped.
    Vars visible;

    /// Restates everything over roots.
    void resolve_all();
};

/// The program's constraints as statements. Its variables keep their numbers.
[[nodiscard]] Draft make_draft(const Program& program);

/// Throws `error` again with the line and the name of `item`, which may be null.
[[noreturn]] void blame(const Program& program, const ConstraintItem* item, const Error& error);

}  // namespace bezzel::flatzinc
