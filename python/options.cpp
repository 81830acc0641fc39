#include <algorithm>

#include <fmt/core.h>
#include <nanobind/stl/shared_ptr.h>

#include <bezzel/cli/runner/settings.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/python/options.hpp>
#include <bezzel/python/reader.hpp>
#include <bezzel/python/results.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>

namespace bezzel::python {
namespace {

/// Python may keep it for longer than the call of the hook, so it is then emptied.
struct PyView {
    const SearchView* view = nullptr;

    [[nodiscard]] const SearchView& during_call() const {
        if (view == nullptr)
            throw Error("a view of the search lasts only as long as the hook's call");
        return *view;
    }
    [[nodiscard]] const Variable& variable(const PyVar& x) const {
        during_call().model().require_own(x.var);
        return view->model().variable(x.var.index());
    }
};

template <class... Arguments>
nb::object call_hook(nb::handle hook, const SearchView& view, const Arguments&... arguments) {
    const auto shown = std::make_shared<PyView>(PyView{&view});
    const std::unique_ptr<PyView, void (*)(PyView*)> emptier(
        shown.get(), [](PyView* used) { used->view = nullptr; });
    return hook(shown, arguments...);
}

Reader reader_for(const PyVar& x) { return {x.owner, x.holds_strings}; }

nb::list value_list(const Variable& variable, const std::vector<Value>& values) {
    nb::list list;
    for (const Value value : values) list.append(value_object(variable, value));
    return list;
}

/// The hooks keep the model's Python object, which is safe to drop on any thread.
void add_hook(Options& options, const std::string& name, nb::handle function,
              const PyModel& model) {
    const auto hook = shared_object(function);
    const auto kept = shared_object(nb::cast(model, nb::rv_policy::copy));
    const auto state = [kept] { return nb::cast<const PyModel&>(*kept).state; };
    if (name == "choose_variable") {
        options.choose_variable = [=](const SearchView& view, const Vars& candidates) {
            const nb::gil_scoped_acquire lock;
            nb::list list;
            for (const Var x : candidates) list.append(variable_object(state(), x));
            return Reader().read<Var>(call_hook(*hook, view, list));
        };
        return;
    }
    options.order_values = [=](const SearchView& view, Var x, std::vector<Value>& values) {
        const nb::gil_scoped_acquire lock;
        const nb::list list = value_list(view.model().variable(x.index()), values);
        const nb::object variable = variable_object(state(), x);
        const nb::object returned = call_hook(*hook, view, variable, list);
        auto ordered = reader_for(nb::cast<const PyVar&>(variable))
                           .read<std::vector<Value>>(returned.is_none() ? nb::handle(list)
                                                                        : nb::handle(returned));
        if (!std::ranges::is_permutation(ordered, values))
            throw Error("order_values must return the same values, in any order");
        values = std::move(ordered);
    };
}

double read_amount(nb::handle object) {
    double amount = 0;
    if (!nb::try_cast(object, amount) || !(amount >= 0)) refuse(object, "a number of 0 or more");
    return amount;
}

Value read_natural(nb::handle object, Value most = max_value) {
    const auto number = Reader().read<Value>(object);
    if (number < 0 || number > most)
        throw Error(fmt::format("{} is not from 0 to {}", number, most));
    return number;
}

}  // namespace

Options with_solver(std::string entry, const Options& options) {
    std::ranges::replace(entry, '_', '-');
    if (auto chosen = cli::options_for(entry == "automatic" ? "auto" : entry, options))
        return *std::move(chosen);
    throw Error(
        fmt::format("there is no solver '{}'; try auto, csp, learn, bt, bj, cbj, fc, mac, ac3, "
                    "min_conflicts or tree",
                    entry));
}

Options read_options(const nb::dict& keywords, const PyModel& model,
                     const std::shared_ptr<const Snapshot>& snapshot) {
    constexpr Value most_threads = 1024;
    Reader reader;
    Options options;
    for (const auto& [key, value] : keywords) {
        const auto name = reader.read<std::string>(key);
        if (value.is_none()) continue;
        if (name == "solver") {
            options = with_solver(reader.read<std::string>(value), options);
        } else if (name == "inference") {
            options.inference = reader.read<Inference>(value);
        } else if (name == "order") {
            options.order = reader.read<VarOrder>(value);
        } else if (name == "values") {
            options.values = reader.read<ValueOrder>(value);
        } else if (name == "limit") {
            options.limit = read_natural(value);
        } else if (name == "time_limit") {
            options.time_limit = read_amount(value);
        } else if (name == "gap") {
            options.gap = read_amount(value);
        } else if (name == "threads") {
            options.threads = static_cast<int>(read_natural(value, most_threads));
        } else if (name == "seed") {
            options.seed = read_natural(value);
        } else if (name == "clause_memory") {
            options.clause_memory = read_natural(value);
        } else if (name == "fixed_search") {
            options.fixed_search = read_natural(value, 1) == 1;
        } else if (name == "presolve") {
            options.presolve = read_natural(value, 1) == 1;
        } else if (name == "choose_variable" || name == "order_values") {
            add_hook(options, name, value, model);
        } else if (name == "on_progress") {
            options.on_progress = [hook = shared_object(value),
                                   snapshot](const Progress& progress) {
                const nb::gil_scoped_acquire lock;
                (*hook)(progress_fields(progress, snapshot));
            };
        } else {
            throw nb::type_error(fmt::format("there is no option '{}'", name).c_str());
        }
    }
    return options;
}

void bind_options(nb::module_& module) {
    using namespace nb::literals;
    nb::enum_<Inference>(module, "Inference",
                         "How hard constraints look ahead. Its name will do too.")
        .value("automatic", Inference::automatic)
        .value("forward_checking", Inference::forward_checking)
        .value("arc_consistency", Inference::arc_consistency);

    const auto figure = [](auto function) {
        return [function](const PyView& self, const PyVar& x) {
            static_cast<void>(self.variable(x));
            return (self.view->*function)(x.var);
        };
    };
    nb::class_<PyView>(module, "SearchView", "A textbook search in progress, as a hook sees it.")
        .def(
            "value",
            [](const PyView& self, const PyVar& x) {
                const Variable& variable = self.variable(x);
                const std::optional<Value> value = self.view->value(x.var);
                return value ? value_object(variable, *value) : nb::none();
            },
            "x"_a, "None while the variable is unassigned.")
        .def(
            "remaining",
            [](const PyView& self, const PyVar& x) {
                const Variable& variable = self.variable(x);
                return value_list(variable, self.view->remaining(x.var));
            },
            "x"_a, "The values that the assignments so far leave to the variable.")
        .def("remaining_count", figure(&SearchView::remaining_count), "x"_a,
             "How many values are left.")
        .def("degree", figure(&SearchView::degree), "x"_a,
             "The number of its constraints with other unassigned variables.")
        .def("weighted_degree", figure(&SearchView::weighted_degree), "x"_a,
             "The same, with each counted again for each failure that it caused.")
        .def(
            "rules_out",
            [](const PyView& self, const PyVar& x, nb::handle given) {
                const auto value = reader_for(x).read<Value>(given);
                if (!self.variable(x).domain.contains(x.var.to_raw(value)))
                    refuse(given, "one of the variable's values");
                return self.view->rules_out(x.var, value);
            },
            "x"_a, "value"_a, "How many of the other variables' values this one would rule out.");
}

}  // namespace bezzel::python
