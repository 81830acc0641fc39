
#include <fmt/format.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {
namespace {

/// A float with more places than this is the residue of a division, and not a price.
constexpr Value finest_float = 1'000'000'000;

std::optional<Value> as_integer(nb::handle object) {
    if (PyIndex_Check(object.ptr()) == 0) return std::nullopt;
    int overflow = 0;
    const Value value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    if (value == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
    if (overflow != 0) throw Error("a number is too large: values must lie within +-2^60");
    return checked(value);
}

/// A float counts as the decimal that Python prints for it, so 0.1 is exactly a tenth.
PyExpr exact_fraction(nb::handle number) {
    const nb::str digits(number);
    const nb::object fraction = nb::module_::import_("fractions").attr("Fraction")(digits);
    const nb::object denominator = fraction.attr("denominator");
    if (!nb::hasattr(number, "denominator") && denominator > nb::int_(finest_float)) {
        throw Error(fmt::format("{} has too many decimal places: round it, or use a Fraction",
                                digits.c_str()));
    }
    return {.expr = *as_integer(fraction.attr("numerator")), .scale = *as_integer(denominator)};
}

const PyExpr* as_expression(nb::handle object) {
    PyExpr* expression = nullptr;
    nb::try_cast(object, expression, false);
    return expression;
}

}  // namespace

void refuse(nb::handle given, std::string_view wanted) {
    constexpr std::size_t longest_shown = 60;
    const nb::object shown = nb::repr(given)[nb::slice(longest_shown)];
    throw nb::type_error(
        fmt::format("expected {}, not {}", wanted, nb::str(shown).c_str()).c_str());
}

std::optional<PyExpr> as_number(nb::handle object) {
    if (const PyExpr* expression = as_expression(object)) return *expression;
    if (const auto integer = as_integer(object)) return PyExpr{.expr = *integer};
    if (nb::hasattr(object, "as_integer_ratio")) return exact_fraction(object);
    return std::nullopt;
}

std::vector<nb::object> Reader::items_of(nb::handle iterable) {
    if (nb::isinstance<nb::str>(iterable) || nb::isinstance<nb::dict>(iterable) ||
        !nb::isinstance<nb::iterable>(iterable)) {
        refuse(iterable, "a list");
    }
    std::vector<nb::object> items;
    for (const nb::handle item : iterable) items.push_back(nb::borrow(item));
    return items;
}

nb::object Reader::member_named(nb::handle enumeration, nb::handle name) {
    const nb::object members = enumeration.attr("__members__");
    nb::object member = members.attr("get")(name.attr("replace")("-", "_"));
    if (!member.is_none()) return member;
    throw Error(fmt::format("{} is none of {}", nb::repr(name).c_str(),
                            nb::str(nb::str(", ").attr("join")(members)).c_str()));
}

Value Reader::read(nb::handle object, As<Value>) {
    if (const auto integer = as_integer(object)) return *integer;
    const auto state = owner.lock();
    if (!nb::isinstance<nb::str>(object) || !state || !reads_strings)
        refuse(object, "a whole number");
    const auto found = state->string_numbers.find(read<std::string>(object));
    if (found == state->string_numbers.end()) {
        throw Error(
            fmt::format("no variable of the model has the value {}", nb::repr(object).c_str()));
    }
    return found->second;
}

int Reader::read(nb::handle object, As<int>) {
    const auto integer = as_integer(object);
    if (!integer || !std::in_range<int>(*integer)) refuse(object, "a whole number within +-2^31");
    return static_cast<int>(*integer);
}

std::string Reader::read(nb::handle object, As<std::string>) {
    std::string text;
    if (!nb::try_cast(object, text)) refuse(object, "a string");
    return text;
}

PyExpr Reader::read(nb::handle object, As<PyExpr>) {
    std::optional<PyExpr> number = as_number(object);
    if (!number) refuse(object, "a number or an expression");
    if (!number->owner.expired()) owner = number->owner;
    reads_strings |= number->holds_strings;
    return *std::move(number);
}

Expr Reader::read(nb::handle object, As<Expr>) { return read<PyExpr>(object).whole(); }

Var Reader::read(nb::handle object, As<Var>) {
    if (as_expression(object) == nullptr) return read<Value>(object);
    const auto number = read<PyExpr>(object);
    const ListView<Term> terms = number.expr.terms();
    const bool is_view = terms.size() == 1 && std::abs(terms[0].coefficient) == 1 &&
                         number.expr.calls().empty() && number.scale == 1;
    if (!is_view) {
        throw nb::type_error(
            "only a variable, perhaps plus a number, will do here; make one of an "
            "expression with model.define, or of a constraint with model.as_bool");
    }
    return (terms[0].coefficient > 0 ? terms[0].var : -terms[0].var) + number.expr.constant();
}

BoolVar Reader::read(nb::handle object, As<BoolVar>) {
    if (!nb::isinstance<PyBoolVar>(object) && !nb::isinstance<nb::bool_>(object)) {
        refuse(object, "a Boolean variable");
    }
    return BoolVar(read<Var>(object));
}

Atom Reader::read(nb::handle object, As<Atom>) {
    const std::optional<Atom> atom = read<Constraint>(object)->as_atom();
    if (!atom) refuse(object, "a Boolean variable, or a variable compared with a number");
    return *atom;
}

Constraint Reader::read(nb::handle object, As<Constraint>) {
    if (nb::isinstance<nb::bool_>(object)) return object.is(Py_True) ? always : never;
    const PyExpr* expression = as_expression(object);
    if (expression == nullptr || !expression->statement) {
        refuse(object, "a constraint; with & and |, put each comparison in brackets");
    }
    if (!expression->owner.expired()) owner = expression->owner;
    return *expression->statement;
}

Domain Reader::read(nb::handle object, As<Domain>) {
    if (PyRange_Check(object.ptr()) && read<Value>(object.attr("step")) == 1) {
        return {read<Value>(object.attr("start")), read<Value>(object.attr("stop")) - 1};
    }
    return Domain::of(read<std::vector<Value>>(object));
}

Interval Reader::read(nb::handle object, As<Interval>) {
    const auto [least, most] = read_tuple<Value, Value>(object, "(least, most)");
    return {least, most};
}

Placement Reader::read(nb::handle object, As<Placement>) {
    const auto [place, cost, size] = read_tuple<int, Value, Value>(object, "(place, cost, size)");
    return {place, cost, size};
}

Automaton::Transition Reader::read(nb::handle object, As<Automaton::Transition>) {
    const auto [from, symbol, to] =
        read_tuple<int, Value, int>(object, "(state, symbol, next state)");
    return {from, symbol, to};
}

Subgraph::Edge Reader::read(nb::handle object, As<Subgraph::Edge>) {
    const auto [from, to, chosen] = read_tuple<int, int, BoolVar>(object, "(from, to, chosen)");
    return {from, to, chosen};
}

TimeSpan Reader::read(nb::handle object, As<TimeSpan>) {
    const auto [from, to] = read_tuple<Value, Value>(object, "(from, to)");
    return {from, to};
}

ReducedCapacity Reader::read(nb::handle object, As<ReducedCapacity>) {
    const auto [from, to, capacity] =
        read_tuple<Value, Value, Value>(object, "(from, to, capacity)");
    return {{from, to}, capacity};
}

TaskTimes Reader::read(nb::handle object, As<TaskTimes>) {
    if (nb::isinstance<Owned<MultiModeTask>>(object)) return read<MultiModeTask>(object);
    return read<Task>(object);
}

}  // namespace bezzel::python
