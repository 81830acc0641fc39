#pragma once

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/rule_kind.hpp>

namespace bezzel {

using Ranges = std::span<const Interval>;

/// What an expression needs to know about a function that it calls.
struct Function {
    RuleKind kind;  ///< Of its relation.
    /// Its value, if it has one.
    std::optional<Value> (*value)(Tuple arguments);
    /// A range that holds its values. Throws an Error if they could leave +-max_value.
    Interval (*range)(Ranges arguments);
    /// The constraint that `result` is its value.
    Constraint (*relation)(Var result, const Vars& arguments);

    /// If arguments in these ranges may leave it without a value: when it does have one.
    std::optional<Constraint> (*precondition)(const Vars& arguments, Ranges ranges) = nullptr;
};

/// A function and its arguments, or else a statement that counts as 0 or 1, and its scope.
struct Call {
    /// Throws an Error if calls are nested too deep.
    Call(const Function* called, std::optional<Constraint> tested, std::vector<Expr> given);

    const Function* function;
    std::optional<Constraint> statement;
    std::vector<Expr> arguments;
    int depth = 1;
};

[[nodiscard]] Expr call_of(const Function& function, std::vector<Expr> arguments);

/// `kind` is one of those in OperationFields.
[[nodiscard]] const Function& function_of(RuleKind kind);

/// Comparisons and heuristics treat these specially.
extern const Function absolute_value, largest_argument, array_element;

}  // namespace bezzel
