#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/constraints/printing.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {
namespace {

/// From (min, max), or from one list of numbers or of strings. It has no name yet.
Variable read_variable(ModelState& state, nb::handle first, nb::handle max) {
    Reader reader;
    if (!max.is_none()) return {Domain(reader.read<Value>(first), reader.read<Value>(max))};
    if (PyRange_Check(first.ptr())) return {reader.read<Domain>(first)};
    if (PyIndex_Check(first.ptr()) != 0 && !nb::hasattr(first, "__len__"))
        refuse(first, "a least and a greatest value, or a list of values");
    const std::vector<nb::object> items = Reader::items_of(first);
    std::vector<Value> values;
    if (items.empty() || !nb::isinstance<nb::str>(items[0])) {
        for (const nb::object& item : items) values.push_back(reader.read<Value>(item));
        return {Domain::of(values)};
    }

    for (const nb::object& item : items) {
        auto& numbers = state.string_numbers;
        values.push_back(
            numbers.try_emplace(reader.read<std::string>(item), numbers.size()).first->second);
    }
    if (!state.strings || state.strings->size() < state.string_numbers.size()) {
        std::vector<std::string> strings(state.string_numbers.size());
        for (const auto& [string, number] : state.string_numbers) strings[number] = string;
        state.strings = std::make_shared<const std::vector<std::string>>(std::move(strings));
    }
    return {Domain::of(values), "", state.strings};
}

nb::object add_variable(const PyModel& self, const Variable& like, std::string name) {
    Model& model = self.state->model;
    return variable_object(self.state, model.int_var(like.domain, std::move(name), like.labels));
}

/// After a list of values, the name may stand where the greatest value would.
void take_name(nb::object& max, std::string& name) {
    if (!nb::isinstance<nb::str>(max)) return;
    name = Reader().read<std::string>(max);
    max = nb::none();
}

nb::object int_var(const PyModel& self, nb::handle min, nb::object max, std::string name) {
    take_name(max, name);
    return add_variable(self, read_variable(*self.state, min, max), std::move(name));
}

template <class Make>
nb::list numbered(nb::handle count, const std::string& name, Make make) {
    const int size = Reader().read<int>(count);
    if (size < 0) throw Error(fmt::format("cannot make {} variables", size));
    nb::list list;
    for (int i = 0; i < size; ++i)
        list.append(make(name.empty() ? "" : fmt::format("{}[{}]", name, i)));
    return list;
}

nb::list int_vars(const PyModel& self, nb::handle count, nb::handle min, nb::object max,
                  std::string name) {
    take_name(max, name);
    const Variable like = read_variable(*self.state, min, max);
    return numbered(count, name,
                    [&](std::string own) { return add_variable(self, like, std::move(own)); });
}

nb::object bool_var(const PyModel& self, std::string name) {
    return variable_object(self.state, self.state->model.bool_var(std::move(name)), true);
}

nb::object as_bool(const PyModel& self, nb::handle constraint, std::string name) {
    const auto statement = Reader().read<Constraint>(constraint);
    return variable_object(self.state, self.state->model.as_bool(statement, std::move(name)), true);
}

nb::object prefer(const PyModel& self, nb::handle constraint, nb::handle weight, std::string name) {
    const auto price = Reader().read<PyExpr>(weight);
    if (nb::isinstance<PyExpr>(weight) || price.expr.constant() < 0)
        refuse(weight, "a weight of 0 or more");
    nb::object holds = as_bool(self, constraint, std::move(name));
    const PyExpr broken = add({.expr = 1}, -1, nb::cast<const PyExpr&>(holds));
    std::optional<PyExpr>& penalties = self.state->penalties;
    penalties = add(penalties.value_or(PyExpr()), 1, multiply(price, broken));
    return holds;
}

auto objective(bool maximize, bool is_later) {
    return [=](const PyModel& self, nb::handle expr) {
        ModelState& state = *self.state;
        const auto goal = Reader().read<PyExpr>(expr);
        bounds_of(state.model, goal.scaled_to(goal.scale));  // refuses what cannot be an objective
        if (!is_later) state.ranks.clear();
        if (is_later && state.ranks.empty()) {
            if (!state.penalties)
                throw Error("a later objective needs minimize, maximize or prefer before it");
            state.ranks.emplace_back();
        }
        state.ranks.push_back({goal, maximize});
    };
}

/// Reads the arguments before it touches the model, since reading may run any Python code.
template <class... Parameters>
auto method(void (Model::*function)(Parameters...)) {
    return [function](const PyModel& self, Handle<Parameters>... arguments) {
        Reader reader;
        std::tuple<Model&, Parameters...> values{self.state->model,
                                                 reader.read<Parameters>(arguments)...};
        std::apply(function, std::move(values));
    };
}

}  // namespace

Snapshot::Snapshot(const PyModel& source) : model(source.state->model) {
    std::vector<Rank> ranks = source.state->ranks;
    if (const auto& penalties = source.state->penalties) {
        if (ranks.empty()) ranks.emplace_back();
        ranks[0].goal = add(ranks[0].goal, ranks[0].maximize ? -1 : 1, *penalties);
    }
    for (const auto& [goal, maximize] : ranks) {
        const auto first = maximize ? &Model::maximize : &Model::minimize;
        const auto later = maximize ? &Model::then_maximize : &Model::then_minimize;
        (model.*(scales.empty() ? first : later))(goal.scaled_to(goal.scale));
        scales.push_back(goal.scale);
    }
}

nb::object variable_object(const std::shared_ptr<ModelState>& state, Var x, bool is_boolean) {
    const auto index = static_cast<std::size_t>(x.index());
    const bool is_own =
        x.index() < state->model.variable_count() && x.same_as(state->model.var(x.index()));
    if (is_own && index < state->variables.size() && state->variables[index]) {
        nb::object known = state->variables[index];
        if (!is_boolean || nb::isinstance<PyBoolVar>(known)) return known;
    }
    PyVar made = view_of(x, state);
    made.holds_strings = is_own && state->model.variable(x.index()).labels != nullptr;
    nb::object object =
        is_boolean ? nb::cast(boolean_of(BoolVar(x), state)) : nb::cast(std::move(made));
    if (is_own) {
        state->variables.resize(std::max(state->variables.size(), index + 1));
        if (!state->variables[index]) state->variables[index] = object;
    }
    return object;
}

void bind_model(nb::module_& module) {
    using namespace nb::literals;
    nb::enum_<VarOrder>(module, "VarOrder", "Which variable to decide next. Its name will do too.")
        .value("automatic", VarOrder::automatic)
        .value("input", VarOrder::input)
        .value("mrv", VarOrder::mrv)
        .value("mrv_degree", VarOrder::mrv_degree)
        .value("degree", VarOrder::degree)
        .value("dom_wdeg", VarOrder::dom_wdeg)
        .value("random", VarOrder::random)
        .value("smallest_min", VarOrder::smallest_min)
        .value("largest_max", VarOrder::largest_max)
        .value("largest_domain", VarOrder::largest_domain)
        .value("max_regret", VarOrder::max_regret);
    nb::enum_<ValueOrder>(module, "ValueOrder", "Which value to try first. Its name will do too.")
        .value("automatic", ValueOrder::automatic)
        .value("min", ValueOrder::min)
        .value("max", ValueOrder::max)
        .value("middle", ValueOrder::middle)
        .value("lcv", ValueOrder::lcv)
        .value("random", ValueOrder::random)
        .value("lower_half", ValueOrder::lower_half)
        .value("upper_half", ValueOrder::upper_half)
        .value("median", ValueOrder::median);

    nb::class_<PyModel>(module, "Model",
                        "Variables, constraints and an objective. Solving does not change it.")
        .def(nb::init<>())
        .def("int_var", int_var, "min"_a, "max"_a = nb::none(), "name"_a = "",
             "A variable from min to max, both included, or with one list of numbers or strings.")
        .def("int_vars", int_vars, "count"_a, "min"_a, "max"_a = nb::none(), "name"_a = "",
             "A list of such variables, called name[0], name[1] and so on.")
        .def(
            "enum_var",
            [](const PyModel& self, nb::handle labels, std::string name) {
                return int_var(self, labels, nb::none(), std::move(name));
            },
            "labels"_a, "name"_a = "", "A variable whose values are these strings.")
        .def("bool_var", bool_var, "name"_a = "", "A variable that is 0 or 1.")
        .def(
            "bool_vars",
            [](const PyModel& self, nb::handle count, const std::string& name) {
                return numbered(count, name,
                                [&](std::string own) { return bool_var(self, std::move(own)); });
            },
            "count"_a, "name"_a = "", "A list of Booleans.")
        .def(
            "define",
            [](const PyModel& self, nb::handle expr, std::string name) {
                const auto value = Reader().read<Expr>(expr);
                return variable_object(self.state,
                                       self.state->model.define(value, std::move(name)));
            },
            "expr"_a, "name"_a = "", "A variable that equals the expression.")
        .def("as_bool", as_bool, "constraint"_a, "name"_a = "",
             "A Boolean that is 1 exactly when the constraint holds.")
        .def("add", method(&Model::add), "constraint"_a.none(), "name"_a = "",
             "Adds a constraint. Its name is what explain quotes.")
        .def("prefer", prefer, "constraint"_a, "weight"_a = 1, "name"_a = "",
             "A constraint that may be broken at a price. The result tells whether it holds.")
        .def("minimize", objective(false, false), "expr"_a, "Sets the objective.")
        .def("maximize", objective(true, false), "expr"_a, "Sets the objective.")
        .def("then_minimize", objective(false, true), "expr"_a,
             "Adds an objective that only breaks ties.")
        .def("then_maximize", objective(true, true), "expr"_a,
             "Adds an objective that only breaks ties.")
        .def("branch_on", method(&Model::branch_on), "vars"_a, "order"_a = "input",
             "values"_a = "min", "Adds a phase of the search: these variables, in this order.")
        .def("hint", method(&Model::hint), "var"_a, "value"_a,
             "Part of a starting solution, which need not be feasible.")
        .def("project_on", method(&Model::project_on), "vars"_a,
             "Listing and counting tell solutions apart by these variables alone.")
        .def("group", method(&Model::group), "vars"_a,
             "Variables that belong together, for the neighbourhood search.")
        .def("__str__", [](const PyModel& self) { return to_string(Snapshot(self).model); });
    module.def(
        "to_flatzinc", [](const PyModel& model) { return to_flatzinc(Snapshot(model).model); },
        "model"_a, "The model as FlatZinc, for bezzel fzn.");
}

}  // namespace bezzel::python
