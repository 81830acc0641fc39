// Python's operators on variables, expressions and constraints.
#include <numeric>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {
namespace {

Owner owner_of(const PyExpr& a, const PyExpr& b) { return a.owner.expired() ? b.owner : a.owner; }

Value common_scale(Value a, Value b) { return a == b ? a : checked(Wide{a} / std::gcd(a, b) * b); }

bool is_plain_number(const PyExpr& a) {
    return !a.statement && a.expr.terms().empty() && a.expr.calls().empty();
}

PyExpr divide(const PyExpr& a, const PyExpr& b) {
    if (!is_plain_number(b))
        throw nb::type_error("/ divides only by a number; use // for a variable");
    const Value divisor = b.expr.constant();
    if (divisor == 0) throw Error("division by zero");
    return multiply(a, {.expr = divisor < 0 ? -b.scale : b.scale, .scale = std::abs(divisor)});
}

/// C++ rounds towards zero and Python rounds down. They agree where nothing is negative.
bool rounds_alike(const PyExpr& a, const PyExpr& b) {
    const auto state = owner_of(a, b).lock();
    return state && bounds_of(state->model, a.whole()).min >= 0 &&
           bounds_of(state->model, b.whole()).min >= 0;
}

PyExpr remainder(const PyExpr& a, const PyExpr& b) {
    const Expr divisor = b.whole();
    const Expr rest = a.whole() % divisor;
    return to_python(rounds_alike(a, b) ? rest : (rest + divisor) % divisor, owner_of(a, b));
}

PyExpr quotient(const PyExpr& a, const PyExpr& b) {
    const Expr multiple = rounds_alike(a, b) ? a.whole() : a.whole() - remainder(a, b).expr;
    return to_python(multiple / b.whole(), owner_of(a, b));
}

PyExpr power(const PyExpr& a, const PyExpr& b) {
    const auto state = owner_of(a, b).lock();
    if (state && bounds_of(state->model, b.whole()).min < 0)
        throw Error("an exponent must not be negative");
    return to_python(pow(a.whole(), b.whole()), owner_of(a, b));
}

/// Adds an operator and its reflected form. Anything that is no number is left to Python.
template <class Operation>
void define_operator(nb::class_<PyExpr>& type, const char* name, const char* reflected,
                     Operation operation) {
    for (const bool is_reflected : {false, true}) {
        type.def(is_reflected ? reflected : name, [=](const PyExpr& self, nb::handle given) {
            const std::optional<PyExpr> other = as_number(given);
            if (!other) return nb::borrow(nb::not_implemented());
            return nb::cast(is_reflected ? operation(*other, self) : operation(self, *other));
        });
    }
}

/// Python would take a comparison that is not implemented for False, so these refuse instead.
template <class Compare>
auto comparison(Compare compare, bool suits_strings = false) {
    return [=](nb::handle self, nb::handle given) {
        Reader reader;
        const auto a = reader.read<PyExpr>(self);
        if (a.holds_strings && suits_strings) {
            const std::optional<PyExpr> b = as_number(given);
            if (b && !b->holds_strings) refuse(given, "a string, or a variable that holds one");
            const Var x = reader.read<Var>(self);
            return to_python(
                b ? compare(Expr(x), b->expr) : Constraint(compare(x, reader.read<Value>(given))),
                a.owner);
        }
        const auto b = reader.read<PyExpr>(given);
        if (!a.holds_strings && nb::isinstance<PyVar>(self) && is_plain_number(b) && b.scale == 1) {
            return to_python(Constraint(compare(reader.read<Var>(self), b.expr.constant())),
                             a.owner);
        }
        const Value scale = common_scale(a.scale, b.scale);
        return to_python(compare(a.scaled_to(scale), b.scaled_to(scale)), reader.owner);
    };
}

/// A function of a list of numbers that grows in step with them, so that decimals may be scaled.
PyExpr on_common_scale(const std::vector<PyExpr>& items, const Reader& reader, auto function) {
    Value scale = 1;
    for (const PyExpr& item : items) scale = common_scale(scale, item.scale);
    std::vector<Expr> scaled;
    for (const PyExpr& item : items) scaled.push_back(item.scaled_to(scale));
    return {.expr = function(std::move(scaled)), .scale = scale, .owner = reader.owner};
}

/// Takes one list, or several arguments, as Python's own max does.
auto extreme(Expr (*function)(std::vector<Expr>)) {
    return [function](const nb::args& arguments) {
        Reader reader;
        const auto items = reader.read<std::vector<PyExpr>>(
            arguments.size() == 1 ? arguments[0] : nb::handle(arguments));
        return on_common_scale(items, reader, function);
    };
}

PyExpr look_up(nb::handle array, nb::handle index) {
    Reader reader;
    const auto position = reader.read<Expr>(index);
    const auto items = reader.read<std::vector<PyExpr>>(array);
    return on_common_scale(items, reader, [&](std::vector<Expr> scaled) {
        return element(std::move(scaled), position);
    });
}

std::string describe(const PyExpr& self) {
    const auto state = self.owner.lock();
    if (!state || !self.statement) return "<expression>";
    for (const Var x : (*self.statement)->scope()) state->model.require_own(x);
    return to_string(state->model, *self.statement);
}

}  // namespace

Expr PyExpr::scaled_to(Value common) const {
    if (holds_strings)
        throw nb::type_error(
            "a variable that holds strings takes only == and !=, with another such or a string");
    const Expr own = statement && expr.terms().empty() ? Expr(*statement) : expr;
    return common == scale ? own : common / scale * own;
}

Expr PyExpr::whole() const {
    if (scale != 1)
        throw nb::type_error(
            "only whole numbers will do here; scale the decimals to a smaller unit");
    return scaled_to(1);
}

PyVar view_of(Var x, Owner owner) { return {{.expr = x, .owner = std::move(owner)}, x}; }

PyBoolVar boolean_of(BoolVar b, Owner owner) {
    PyBoolVar made{view_of(b, std::move(owner))};
    made.statement = b;
    return made;
}

PyExpr add(const PyExpr& a, Value sign, const PyExpr& b) {
    const Value scale = common_scale(a.scale, b.scale);
    PyExpr total{.expr = a.scaled_to(scale), .scale = scale, .owner = owner_of(a, b)};
    total.expr.add(sign, b.scaled_to(scale));
    return total;
}

PyExpr multiply(const PyExpr& a, const PyExpr& b) {
    if (is_plain_number(b) && !is_plain_number(a)) return multiply(b, a);
    const Expr other = b.scaled_to(b.scale);
    return {.expr = is_plain_number(a) ? a.expr.constant() * other : a.scaled_to(a.scale) * other,
            .scale = checked(Wide{a.scale} * b.scale),
            .owner = owner_of(a, b)};
}

void bind_expressions(nb::module_& module) {
    using namespace nb::literals;
    nb::class_<PyExpr> type(module, "Expr",
                            "Arithmetic on variables. Compare it to get a Constraint.");
    define_operator(type, "__add__", "__radd__", [](auto& a, auto& b) { return add(a, 1, b); });
    define_operator(type, "__sub__", "__rsub__", [](auto& a, auto& b) { return add(a, -1, b); });
    define_operator(type, "__mul__", "__rmul__", multiply);
    define_operator(type, "__truediv__", "__rtruediv__", divide);
    define_operator(type, "__floordiv__", "__rfloordiv__", quotient);
    define_operator(type, "__mod__", "__rmod__", remainder);
    define_operator(type, "__pow__", "__rpow__", power);
    const auto both = reading(+[](const Constraint& a, const Constraint& b) { return a && b; });
    const auto either = reading(+[](const Constraint& a, const Constraint& b) { return a || b; });
    const auto just_one =
        reading(+[](const Constraint& a, const Constraint& b) { return iff(a, !b); });
    type.def("__eq__", comparison([](auto a, auto b) { return a == b; }, true), "other"_a.none())
        .def("__ne__", comparison([](auto a, auto b) { return a != b; }, true), "other"_a.none())
        .def("__le__", comparison([](auto a, auto b) { return a <= b; }))
        .def("__lt__", comparison([](auto a, auto b) { return a < b; }))
        .def("__ge__", comparison([](auto a, auto b) { return a >= b; }))
        .def("__gt__", comparison([](auto a, auto b) { return a > b; }))
        .def("__and__", both)
        .def("__rand__", both)
        .def("__or__", either)
        .def("__ror__", either)
        .def("__xor__", just_one)
        .def("__rxor__", just_one)
        .def("__invert__", reading(+[](const Constraint& a) { return !a; }))
        .def("__neg__", [](const PyExpr& a) { return add({}, -1, a); })
        .def("__abs__",
             [](const PyExpr& a) {
                 return PyExpr{abs(a.scaled_to(a.scale)), a.scale, a.owner};
             })
        .def("__hash__",
             [](const PyExpr& a) { return reinterpret_cast<std::uintptr_t>(&a) / alignof(PyExpr); })
        .def("__repr__", describe)
        .def("__bool__", [](const PyExpr&) -> bool {
            throw nb::type_error(
                "a variable has no value until the model is solved, so Python cannot test it. "
                "Write "
                "&, | and ~ for and, or and not; (1 <= x) & (x <= 5) for 1 <= x <= 5; bezzel.max "
                "and "
                "bezzel.min for max and min; and bezzel.implies for if");
        });
    // Makes NumPy's numbers leave the operators to us.
    type.attr("__array_ufunc__") = nb::none();

    nb::class_<PyVar, PyExpr>(module, "Var", "A variable. A Model makes it.")
        .def("__repr__", [](const PyVar& x) {
            const auto state = x.owner.lock();
            if (!state) return describe(x);
            state->model.require_own(x.var);
            return (x.var.is_negated() ? "~" : "") + state->model.name(x.var);
        });
    nb::class_<PyBoolVar, PyVar>(
        module, "BoolVar",
        "A variable that is 0 or 1: a number in a sum, and a statement in logic.")
        .def("__invert__", [](const PyBoolVar& b) { return boolean_of(!BoolVar(b.var), b.owner); });
    const nb::class_<PyConstraint, PyExpr> constraint(
        module, "Constraint",
        "A statement about variables. Combine with &, | and ~. In arithmetic it counts as 1 or 0.");

    module.def("max", extreme(max), "The largest of a list, or of several arguments.");
    module.def("min", extreme(min), "The smallest of a list, or of several arguments.");
    module.def("element", look_up, "array"_a, "index"_a,
               "array[index], counted from 0, where the index is a variable.");
    module.def("count", reading(+[](const Vars& vars, Var value) { return count(vars, value); }),
               "vars"_a, "value"_a, "How many of the variables equal the value.");
}

}  // namespace bezzel::python
