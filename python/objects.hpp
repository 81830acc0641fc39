// What stands behind Python's Model, Expr, Var and Constraint. Python has one type where C++ has
// several, and it has decimals and strings, so each object carries a little more than its C++ twin.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include <nanobind/nanobind.h>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel::python {

namespace nb = nanobind;

struct ModelState;

/// Expressions do not keep their model alive: its lambdas may refer to them.
using Owner = std::weak_ptr<ModelState>;

/// The number `expr / scale`. One that has a `statement` and no terms is that statement's truth.
struct PyExpr {
    Expr expr;
    Value scale = 1;
    Owner owner;
    std::optional<Constraint> statement;
    bool holds_strings = false;

    /// The same number, times `common`, which is a multiple of its scale.
    [[nodiscard]] Expr scaled_to(Value common) const;
    /// Throws a TypeError if it is a decimal.
    [[nodiscard]] Expr whole() const;
};

struct PyVar : PyExpr {
    Var var;
};
struct PyBoolVar : PyVar {};
struct PyConstraint : PyExpr {};

/// Something made of variables, with their model.
template <class T>
struct Owned {
    T value;
    Owner owner;
};

[[nodiscard]] PyVar view_of(Var x, Owner owner);
[[nodiscard]] PyBoolVar boolean_of(BoolVar b, Owner owner);

struct Rank {
    PyExpr goal;
    bool maximize = false;
};

/// Only a thread that holds the interpreter's lock may touch it. A search works on a copy.
struct ModelState {
    Model model;
    std::vector<nb::object> variables;  ///< By number, so that hooks get the user's own objects.

    /// All the model's variables number their strings alike, so that they can be compared.
    Labels strings;
    std::map<std::string, Value, std::less<>> string_numbers;

    // The objective joins the model only for a search, when the scale of all its parts is known.
    std::vector<Rank> ranks;
    std::optional<PyExpr> penalties;
};

struct PyModel {
    std::shared_ptr<ModelState> state = std::make_shared<ModelState>();
};

/// A model as it was when a search began.
struct Snapshot {
    explicit Snapshot(const PyModel& source);

    Model model;
    std::vector<Value> scales;  ///< Of each objective.
};

[[nodiscard]] PyExpr add(const PyExpr& a, Value sign, const PyExpr& b);
[[nodiscard]] PyExpr multiply(const PyExpr& a, const PyExpr& b);

/// The object of one of the model's variables, which is made at the first call.
nb::object variable_object(const std::shared_ptr<ModelState>& state, Var x,
                           bool is_boolean = false);

/// A variable's value as Python sees it: its string, if it has one.
[[nodiscard]] nb::object value_object(const Variable& variable, Value value);

/// An int if the scale is 1, and else the nearest float.
[[nodiscard]] nb::object number_object(Value value, Value scale);

/// Holds a Python object for C++ code, which may drop it on any thread.
[[nodiscard]] std::shared_ptr<nb::object> shared_object(nb::handle object);

void bind_expressions(nb::module_& module);
void bind_model(nb::module_& module);
void bind_constraints(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_scheduling(nb::module_& module);
void bind_results(nb::module_& module);
void bind_searches(nb::module_& module);

}  // namespace bezzel::python
