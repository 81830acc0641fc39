// Tasks that can be done in several ways, the four kinds of link, and changes to a plan. All of it
// is built from optional tasks, sums and logic.

#pragma once

#include <bezzel/csp/constraints/calendar.hpp>

namespace bezzel {

/// The modeller numbers the resources.
struct ResourceUse {
    int resource;
    Value amount = 1;
};

/// One way to do a task.
struct TaskMode {
    Value duration = 0;  ///< Without its pauses.
    std::vector<ResourceUse> uses;
    WorkCalendar calendar;
    bool pauses = false;        ///< Over the calendar's breaks. Otherwise it fits between them.
    std::string calendar_name;  ///< What an explanation calls that rule.
};

struct MultiModeTask {
    Var start, end;
    BoolVar present;
    Tasks modes;  ///< They share `start`. One is present if the task is, and otherwise none.
    std::vector<std::vector<ResourceUse>> uses;  ///< By mode.
    int family = 0;                              ///< For set-up times.

    /// `values[k]` in mode `k`, and 0 if the task is absent.
    [[nodiscard]] Expr by_mode(const std::vector<Value>& values) const;
};

/// Makes the variables of a task that lies within `window`, and the constraints between them. An
/// absent task has no length. Throws an Error if there is no mode, or a number is negative.
MultiModeTask multi_mode_task(Model& model, TimeSpan window, const std::vector<TaskMode>& modes,
                              int family = 0, BoolVar present = BoolVar(1));

/// The modes that use one resource, as `no_overlap` and `cumulative` take them.
struct ResourceUsers {
    Tasks tasks;
    Vars demands;
    std::vector<int> families;

    /// The demands of those that are present, as for a budget.
    [[nodiscard]] Expr total() const;
};
[[nodiscard]] ResourceUsers users_of(const std::vector<MultiModeTask>& tasks, int resource);

// ---- Links ----

/// What a link needs to know of either kind of task.
struct TaskTimes {
    TaskTimes(const Task& task)  // NOLINT(*explicit*)
        : start(task.start), end(task.end()), present(task.present) {}
    TaskTimes(const MultiModeTask& task)  // NOLINT(*explicit*)
        : start(task.start), end(task.end), present(task.present) {}
    Expr start, end;
    BoolVar present;
};

struct TimeLags {
    Value least = 0;
    std::optional<Value> most;
};

/// If both are present, the time from the named point of `a` to that of `b` lies within `lags`.
Constraint end_to_start(const TaskTimes& a, const TaskTimes& b, TimeLags lags = {});
Constraint start_to_start(const TaskTimes& a, const TaskTimes& b, TimeLags lags = {});
Constraint end_to_end(const TaskTimes& a, const TaskTimes& b, TimeLags lags = {});
Constraint start_to_end(const TaskTimes& a, const TaskTimes& b, TimeLags lags = {});

// ---- Planning again ----

/// What the last plan said of a task.
struct PlannedTask {
    Value start = 0;
    std::optional<int> mode = 0;  ///< None if the task was absent.
};
[[nodiscard]] PlannedTask planned_in(const Solution& solution, const MultiModeTask& task);

/// A task that was to start before `now` keeps its start and mode. Any other starts from `now` on.
Constraint keep_started(const MultiModeTask& task, PlannedTask last, Value now);

struct ChangePrices {
    Value per_unit = 0;  ///< For each unit of time by which the start moves.
    Value moved = 0;     ///< If it moves at all.
    Value mode = 0;      ///< If the mode changes, or the task is dropped or taken up.
};
/// A term for the objective.
[[nodiscard]] Expr price_of_change(const MultiModeTask& task, PlannedTask last,
                                   ChangePrices prices);

}  // namespace bezzel
