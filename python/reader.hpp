// Turns Python's arguments into those of a C++ function, and says in plain words when it cannot.
#pragma once

#include <tuple>
#include <utility>

#include <nanobind/stl/string.h>

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/multi_mode.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/subgraph.hpp>
#include <bezzel/python/objects.hpp>

namespace bezzel::python {

/// Throws a TypeError: "expected `wanted`, not ...".
[[noreturn]] void refuse(nb::handle given, std::string_view wanted);

/// An expression, or a number: an int, a float, a Decimal, a Fraction, or one of NumPy's.
[[nodiscard]] std::optional<PyExpr> as_number(nb::handle object);

/// Reads the arguments of one call. It learns the model from their variables, and reads
/// strings once it has met a variable that holds them.
class Reader {
public:
    template <class T>
    T read(nb::handle object) {
        return read(object, std::type_identity<T>());
    }

    /// Exactly these, from a tuple or a list. `wanted` describes it.
    template <class... T>
    std::tuple<T...> read_tuple(nb::handle object, std::string_view wanted) {
        const std::vector<nb::object> items = items_of(object);
        if (items.size() != sizeof...(T)) refuse(object, wanted);
        auto next = [&, item = items.begin()]() mutable { return *item++; };
        return {read<T>(next())...};
    }

    static std::vector<nb::object> items_of(nb::handle iterable);

    Owner owner;
    bool reads_strings = false;

private:
    template <class T>
    using As = std::type_identity<T>;

    Value read(nb::handle object, As<Value>);
    int read(nb::handle object, As<int>);
    std::string read(nb::handle object, As<std::string>);
    PyExpr read(nb::handle object, As<PyExpr>);
    Expr read(nb::handle object, As<Expr>);
    Var read(nb::handle object, As<Var>);
    BoolVar read(nb::handle object, As<BoolVar>);
    Atom read(nb::handle object, As<Atom>);
    Constraint read(nb::handle object, As<Constraint>);
    Domain read(nb::handle object, As<Domain>);
    Interval read(nb::handle object, As<Interval>);
    Placement read(nb::handle object, As<Placement>);
    Automaton::Transition read(nb::handle object, As<Automaton::Transition>);
    Subgraph::Edge read(nb::handle object, As<Subgraph::Edge>);
    TimeSpan read(nb::handle object, As<TimeSpan>);
    ReducedCapacity read(nb::handle object, As<ReducedCapacity>);
    Task read(nb::handle object, As<Task>) { return read_owned<Task>(object); }
    MultiModeTask read(nb::handle object, As<MultiModeTask>) {
        return read_owned<MultiModeTask>(object);
    }
    TaskTimes read(nb::handle object, As<TaskTimes>);

    template <class T>
    T read_owned(nb::handle object) {
        auto owned = read<Owned<T>>(object);
        if (!owned.owner.expired()) owner = owned.owner;
        return std::move(owned.value);
    }
    template <class T>
    std::vector<T> read(nb::handle object, As<std::vector<T>>) {
        std::vector<T> list;
        for (const nb::object& item : items_of(object)) list.push_back(read<T>(item));
        return list;
    }
    template <class T>
    std::optional<T> read(nb::handle object, As<std::optional<T>>) {
        return object.is_none() ? std::nullopt : std::optional(read<T>(object));
    }
    /// A class, or an enum, which may also be given by name.
    template <class T>
    T read(nb::handle object, As<T>) {
        const nb::handle type = nb::type<T>();
        if constexpr (std::is_enum_v<T>) {
            if (nb::isinstance<nb::str>(object)) return nb::cast<T>(member_named(type, object));
        }
        if (!nb::isinstance(object, type))
            refuse(object, "a " + nb::cast<std::string>(type.attr("__name__")));
        return nb::cast<T>(object);
    }

    static nb::object member_named(nb::handle enumeration, nb::handle name);
};

[[nodiscard]] inline PyConstraint to_python(Constraint constraint, Owner owner) {
    return {{.owner = std::move(owner), .statement = std::move(constraint)}};
}
[[nodiscard]] inline PyExpr to_python(Expr expr, Owner owner) {
    return {.expr = std::move(expr), .owner = std::move(owner)};
}

template <class>
using Handle = nb::handle;

/// The function as Python calls it.
template <class Made, class... Parameters>
auto reading(Made (*function)(Parameters...)) {
    return [function](Handle<Parameters>... arguments) {
        Reader reader;
        std::tuple<std::decay_t<Parameters>...> values{
            reader.read<std::decay_t<Parameters>>(arguments)...};
        Made made = std::apply(function, std::move(values));
        if constexpr (std::same_as<Made, Constraint> || std::same_as<Made, Expr>) {
            return to_python(std::move(made), reader.owner);
        } else {
            return made;
        }
    };
}

}  // namespace bezzel::python
