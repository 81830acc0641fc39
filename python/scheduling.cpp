// Tasks, resources, calendars and the Gantt chart.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/python/reader.hpp>
#include <bezzel/python/results.hpp>

namespace bezzel::python {
namespace {

using namespace nb::literals;
using PyTask = Owned<Task>;
using PyMultiModeTask = Owned<MultiModeTask>;
using PyUsers = Owned<ResourceUsers>;

std::vector<PyTask> task_objects(const Tasks& tasks, const Owner& owner) {
    std::vector<PyTask> objects;
    for (const Task& task : tasks) objects.push_back({task, owner});
    return objects;
}

void bind_tasks(nb::module_& module) {
    nb::class_<PyTask>(
        module, "Task",
        "It occupies the times from start up to, but not including, start + duration.")
        .def(nb::new_([](nb::handle start, nb::handle duration, nb::handle present) {
                 Reader reader;
                 const Task task{reader.read<Var>(start), reader.read<Var>(duration),
                                 reader.read<BoolVar>(present)};
                 return PyTask{task, reader.owner};
             }),
             "start"_a, "duration"_a, "present"_a = true)
        .def_prop_ro("start",
                     [](const PyTask& task) { return view_of(task.value.start, task.owner); })
        .def_prop_ro("duration",
                     [](const PyTask& task) { return view_of(task.value.duration, task.owner); })
        .def_prop_ro("present",
                     [](const PyTask& task) { return boolean_of(task.value.present, task.owner); })
        .def_prop_ro("end",
                     [](const PyTask& task) { return to_python(task.value.end(), task.owner); });

    module.def("precedes", reading(+[](const Task& a, const Task& b, Value lag) {
                   return precedes(a, b, lag);
               }),
               "first"_a, "second"_a, "lag"_a = 0,
               "If both are present, the second starts at least lag after the first ends.");
    const auto define_link = [&](const char* name, auto link) {
        module.def(
            name,
            [link](nb::handle a, nb::handle b, nb::handle least, nb::handle most) {
                Reader reader;
                const TimeLags lags{reader.read<Value>(least),
                                    reader.read<std::optional<Value>>(most)};
                const Constraint made =
                    link(reader.read<TaskTimes>(a), reader.read<TaskTimes>(b), lags);
                return to_python(made, reader.owner);
            },
            "a"_a, "b"_a, "least"_a = 0, "most"_a = nb::none(),
            "If both are present, the time between these points of a and b is from least to most.");
    };
    define_link("end_to_start", end_to_start);
    define_link("start_to_start", start_to_start);
    define_link("end_to_end", end_to_end);
    define_link("start_to_end", start_to_end);
}

Constraint within_capacity(Tasks tasks, Vars demands, Var capacity,
                           std::vector<ReducedCapacity> reduced) {
    if (reduced.empty()) return cumulative(std::move(tasks), std::move(demands), capacity);
    if (!capacity.is_constant())
        throw nb::type_error("a capacity that is reduced at times must be a number");
    return cumulative(std::move(tasks), std::move(demands), capacity.offset, std::move(reduced));
}

void bind_resources(nb::module_& module) {
    nb::class_<SetupTimes>(
        module, "SetupTimes",
        "table[f][g] passes between a task of family f and the next, of family g.")
        .def(nb::new_(reading(+[](Tuples table, std::vector<Value> initial) {
                 return SetupTimes(std::move(table), std::move(initial));
             })),
             "table"_a, "initial"_a = nb::tuple());
    module.def("no_overlap", reading(no_overlap), "tasks"_a,
               "The tasks share a machine that does one thing at a time.");
    module.def("no_overlap_with_setups", reading(no_overlap_with_setups), "tasks"_a, "times"_a,
               "families"_a = nb::tuple(), "total"_a = nb::none(),
               "As no_overlap, with a set-up time between each task and the next.");
    module.def("no_overlap_strict", reading(no_overlap_strict), "tasks"_a,
               "As no_overlap, but a task of no length may not sit inside another.");
    module.def("cumulative", reading(within_capacity), "tasks"_a, "demands"_a, "capacity"_a,
               "reduced"_a = nb::tuple(),
               "The demands of running tasks fit in the capacity, which is less in each (from, to, "
               "capacity) of reduced.");

    nb::class_<WorkCalendar>(module, "WorkCalendar", "When work can be done.")
        .def(nb::init<>())
        .def_static("with_breaks", reading(WorkCalendar::with_breaks), "breaks"_a,
                    "Open but for each (from, to).")
        .def_static("with_shifts", reading(WorkCalendar::with_shifts), "shifts"_a,
                    "Open only in each (from, to).");
    module.def("fits_between_breaks", reading(fits_between_breaks), "task"_a, "calendar"_a,
               "The task overlaps no break.");
    module.def("pauses_over_breaks", reading(pauses_over_breaks), "task"_a, "work"_a, "calendar"_a,
               "The task's duration is its work plus the breaks that it spans.");
}

TaskMode make_mode(nb::handle duration, const nb::dict& uses, nb::handle calendar, bool pauses) {
    Reader reader;
    TaskMode mode{.duration = reader.read<Value>(duration), .pauses = pauses};
    mode.calendar = reader.read<std::optional<WorkCalendar>>(calendar).value_or(WorkCalendar());
    for (const nb::object& use : Reader::items_of(uses.attr("items")())) {
        const auto [resource, amount] =
            reader.read_tuple<int, Value>(use, "a resource and an amount");
        mode.uses.push_back({resource, amount});
    }
    return mode;
}

void bind_modes(nb::module_& module) {
    nb::class_<TaskMode>(module, "TaskMode",
                         "One way to do a task. It uses an amount of each numbered resource.")
        .def(nb::new_(&make_mode), "duration"_a, "uses"_a = nb::dict(), "calendar"_a = nb::none(),
             "pauses"_a = false);
    nb::class_<PyMultiModeTask>(module, "MultiModeTask",
                                "A task that is done in one of several modes.")
        .def_prop_ro(
            "start",
            [](const PyMultiModeTask& task) { return view_of(task.value.start, task.owner); })
        .def_prop_ro(
            "end", [](const PyMultiModeTask& task) { return view_of(task.value.end, task.owner); })
        .def_prop_ro(
            "present",
            [](const PyMultiModeTask& task) { return boolean_of(task.value.present, task.owner); })
        .def_prop_ro(
            "modes",
            [](const PyMultiModeTask& task) { return task_objects(task.value.modes, task.owner); })
        .def("by_mode", reading(+[](const MultiModeTask& task, const std::vector<Value>& values) {
                 return task.by_mode(values);
             }),
             "values"_a, "values[k] in mode k, and 0 if the task is absent.");
    module.def(
        "multi_mode_task",
        [](const PyModel& model, nb::handle window, nb::handle modes, int family,
           nb::handle present) {
            Reader reader;
            const auto span = reader.read<TimeSpan>(window);
            const auto ways = reader.read<std::vector<TaskMode>>(modes);
            const auto chosen = reader.read<BoolVar>(present);
            model.state->model.require_own(chosen);
            return PyMultiModeTask{multi_mode_task(model.state->model, span, ways, family, chosen),
                                   model.state};
        },
        "model"_a, "window"_a, "modes"_a, "family"_a = 0, "present"_a = true,
        "Makes a task that lies within the window (from, to).");

    nb::class_<PyUsers>(module, "ResourceUsers",
                        "The modes that use one resource, as no_overlap and cumulative take them.")
        .def_prop_ro(
            "tasks",
            [](const PyUsers& users) { return task_objects(users.value.tasks, users.owner); })
        .def_prop_ro("families", [](const PyUsers& users) { return users.value.families; })
        .def_prop_ro("demands",
                     [](const PyUsers& users) {
                         std::vector<PyVar> demands;
                         for (const Var demand : users.value.demands)
                             demands.push_back(view_of(demand, users.owner));
                         return demands;
                     })
        .def(
            "total",
            [](const PyUsers& users) { return to_python(users.value.total(), users.owner); },
            "The demands of those that are present.");
    module.def(
        "users_of",
        [](nb::handle tasks, int resource) {
            Reader reader;
            return PyUsers{users_of(reader.read<std::vector<MultiModeTask>>(tasks), resource),
                           reader.owner};
        },
        "tasks"_a, "resource"_a, "The modes of these tasks that use the resource.");

    nb::class_<PlannedTask>(module, "PlannedTask",
                            "What the last plan said of a task. The mode of an absent one is None.")
        .def(nb::new_(reading(+[](Value start, std::optional<int> mode) {
                 return PlannedTask{start, mode};
             })),
             "start"_a, "mode"_a.none() = 0)
        .def_ro("start", &PlannedTask::start)
        .def_ro("mode", &PlannedTask::mode);
    module.def(
        "planned_in",
        [](const PySolution& found, const PyMultiModeTask& task) {
            return planned_in(found.solution, task.value);
        },
        "solution"_a, "task"_a, "The task's start and mode in a solution.");
    module.def(
        "keep_started", reading(keep_started), "task"_a, "last"_a, "now"_a,
        "A task that was to start before now stays as it was. Any other starts from now on.");
    module.def("price_of_change",
               reading(+[](const MultiModeTask& task, PlannedTask last, Value per_unit, Value moved,
                           Value mode) {
                   return price_of_change(task, last, {per_unit, moved, mode});
               }),
               "task"_a, "last"_a, "per_unit"_a = 0, "moved"_a = 0, "mode"_a = 0,
               "A term for the objective.");
}

/// Each lane is (name, bars), and each bar (start, end, label, colour).
std::string gantt_page(const std::string& title, nb::handle lanes) {
    Reader reader;
    cli::Gantt chart;
    for (const nb::object& given : Reader::items_of(lanes)) {
        cli::Gantt::Lane& lane = chart.lanes.emplace_back();
        lane.name = reader.read<std::string>(given[0]);
        for (const nb::object& bar : Reader::items_of(given[1])) {
            const auto [start, end, label, colour] =
                reader.read_tuple<Value, Value, std::string, int>(bar, "a bar");
            if (start < 0 || end < start)
                refuse(bar, "a bar that starts at 0 or later, and then ends");
            lane.bars.push_back({.start = start, .end = end, .label = label, .colour = colour});
        }
    }
    return cli::html_page({.title = title, .body = cli::gantt_html(chart)});
}

}  // namespace

void bind_scheduling(nb::module_& module) {
    bind_tasks(module);
    bind_resources(module);
    bind_modes(module);
    module.def("gantt_page", gantt_page);
}

}  // namespace bezzel::python
