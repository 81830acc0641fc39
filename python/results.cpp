#include <fmt/format.h>
#include <nanobind/stl/optional.h>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/python/reader.hpp>
#include <bezzel/python/results.hpp>

namespace bezzel::python {
namespace {

nb::object value_of(const PySolution& self, const PyExpr& number) {
    const Solution& solution = self.solution;
    if (number.statement)
        return nb::bool_((*number.statement)->check(solution[(*number.statement)->scope()]));
    const Formula formula(number.expr);
    const std::optional<Wide> value = formula.value(solution[formula.variables()]);
    if (!value)
        throw Error(
            "the expression has no value here: it divides by zero, or an index is out of range");
    return number_object(checked(*value), number.scale);
}

nb::object look_up_values(const PySolution& self, nb::handle key, int depth = 0) {
    constexpr int deepest_list = 100;
    if (PyVar* x = nullptr; nb::try_cast(key, x, false) && x != nullptr) {
        const Value value = self.solution[x->var];
        if (x->statement) return nb::bool_(value != 0);
        return value_object(self.snapshot->model.variable(x->var.index()), value);
    }
    if (depth > deepest_list) throw Error("the lists are nested too deep");
    if (nb::isinstance<nb::dict>(key)) {
        nb::dict values;
        for (const auto& [name, item] : nb::cast<nb::dict>(key.attr("copy")()))
            values[name] = look_up_values(self, item, depth + 1);
        return values;
    }
    if (!nb::isinstance<nb::iterable>(key)) return value_of(self, Reader().read<PyExpr>(key));
    if (nb::isinstance<nb::str>(key)) refuse(key, "the variable itself");
    nb::list values;
    for (const nb::handle item : key) values.append(look_up_values(self, item, depth + 1));
    return values;
}

nb::dict named_values(const PySolution& self) {
    nb::dict values;
    const Model& model = self.snapshot->model;
    for (int index = 1; index < model.variable_count(); ++index) {
        const Variable& variable = model.variable(index);
        if (!variable.name.empty())
            values[nb::cast(variable.name)] = value_object(variable, self.solution.values()[index]);
    }
    return values;
}

nb::dict score_fields(const Score& score, const Snapshot& snapshot, std::size_t rank) {
    const auto shown = [&](std::optional<Value> value) {
        return value ? number_object(*value, snapshot.scales.at(rank)) : nb::none();
    };
    nb::dict fields;
    fields["objective"] = shown(score.objective);
    fields["bound"] = shown(score.bound);
    fields["gap"] = score.gap();
    return fields;
}

}  // namespace

nb::object value_object(const Variable& variable, Value value) {
    const bool has_string = variable.labels && value >= 0 && value < std::ssize(*variable.labels);
    return has_string ? nb::cast((*variable.labels)[value]) : nb::int_(value);
}

nb::object number_object(Value value, Value scale) {
    if (scale == 1) return nb::int_(value);
    return nb::int_(value) / nb::int_(scale);
}

nb::object count_object(Count count) { return nb::int_(nb::cast(fmt::to_string(count))); }

nb::dict stats_fields(const Stats& stats) {
    nb::dict fields;
    fields["solver"] = stats.solver;
    fields["seconds"] = stats.seconds;
    fields["nodes"] = stats.nodes;
    fields["failures"] = stats.failures;
    fields["propagations"] = stats.propagations;
    fields["restarts"] = stats.restarts;
    fields["values_tried"] = stats.values_tried;
    fields["assignments"] = stats.assignments;
    fields["checks"] = stats.checks;
    return fields;
}

nb::dict result_fields(const Result& result, const std::shared_ptr<const Snapshot>& snapshot) {
    nb::dict fields = score_fields({result.objective, result.bound}, *snapshot, 0);
    fields["status"] = cli::status_name(result.status);
    fields["solution"] =
        result.solution ? nb::cast(PySolution{*result.solution, snapshot}) : nb::none();
    fields["count"] = count_object(result.count);
    fields["stats"] = stats_fields(result.stats);
    nb::list later;
    for (const Score& score : result.later)
        later.append(score_fields(score, *snapshot, later.size() + 1));
    fields["later"] = later;
    return fields;
}

nb::dict progress_fields(const Progress& progress,
                         const std::shared_ptr<const Snapshot>& snapshot) {
    nb::dict fields = score_fields({progress.objective, progress.bound}, *snapshot, 0);
    fields["improved"] = progress.improved != nullptr
                             ? nb::cast(PySolution{*progress.improved, snapshot})
                             : nb::none();
    fields["seconds"] = progress.seconds;
    return fields;
}

void bind_results(nb::module_& module) {
    nb::class_<PySolution>(module, "Solution",
                           "Index it with a variable, an expression, or a list or dict of them.")
        .def("__getitem__",
             [](const PySolution& self, nb::handle key) { return look_up_values(self, key); })
        .def("as_dict", named_values, "The values of the variables that have names.")
        .def("__repr__", [](const PySolution& self) { return nb::repr(named_values(self)); })
        // Python would otherwise iterate by indexing with 0, 1, 2 and so on for ever.
        .attr("__iter__") = nb::none();
}

}  // namespace bezzel::python
