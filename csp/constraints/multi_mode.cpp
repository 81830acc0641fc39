#include <fmt/core.h>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/multi_mode.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

void require_sound(TimeSpan window, const std::vector<TaskMode>& modes) {
    if (modes.empty()) throw Error("a task needs at least one mode");
    if (checked(window.to) < checked(window.from))
        throw Error(fmt::format("a task's window from {} to {} ends before it begins", window.from,
                                window.to));
    for (const TaskMode& mode : modes) {
        if (mode.duration < 0) throw Error(fmt::format("a task's duration is {}", mode.duration));
        for (const ResourceUse use : mode.uses) {
            if (use.amount < 0) throw Error(fmt::format("a task's demand is {}", use.amount));
        }
    }
}

Constraint if_present(std::initializer_list<BoolVar> presences, const Constraint& rule) {
    std::vector<Constraint> parts;
    for (const BoolVar present : presences) {
        if (!present.same_as(1)) parts.emplace_back(!present);
    }
    if (parts.empty()) return rule;
    parts.push_back(rule);
    return any_of(std::move(parts));
}

Constraint lagged(const TaskTimes& a, const TaskTimes& b, const Expr& wait, TimeLags lags) {
    Constraint rule = wait >= lags.least;
    if (lags.most) rule = rule && wait <= *lags.most;
    return if_present({a.present, b.present}, rule);
}

BoolVar keeps_mode(const MultiModeTask& task, PlannedTask last) {
    if (!last.mode) return !task.present;
    if (*last.mode < 0 || *last.mode >= std::ssize(task.modes))
        throw Error(fmt::format("the last plan names mode {} of a task that has {}", *last.mode,
                                task.modes.size()));
    return task.modes[*last.mode].present;
}

}  // namespace

Expr MultiModeTask::by_mode(const std::vector<Value>& values) const {
    if (values.size() != modes.size())
        throw Error(fmt::format("there are {} modes but {} values", modes.size(), values.size()));
    return sum(static_cast<int>(modes.size()), [&](int k) { return values[k] * modes[k].present; });
}

MultiModeTask multi_mode_task(Model& model, TimeSpan window, const std::vector<TaskMode>& modes,
                              int family, BoolVar present) {
    require_sound(window, modes);
    MultiModeTask task{
        .start = model.int_var(window.from, window.to), .present = present, .family = family};
    Expr chosen, length;
    for (const TaskMode& mode : modes) {
        const BoolVar used = modes.size() == 1 ? present : model.bool_var();
        Task& way = task.modes.emplace_back(Task{task.start, mode.duration, used});
        task.uses.push_back(mode.uses);
        chosen += used;
        length += mode.duration * used;
        if (mode.calendar.breaks().empty()) continue;
        if (!mode.pauses) {
            model.add(fits_between_breaks(way, mode.calendar), mode.calendar_name);
            continue;
        }
        const Var paused = model.int_var(0, window.to - window.from);
        way.duration = paused + mode.duration;
        length += paused;
        model.add(pauses_over_breaks(way, mode.duration, mode.calendar), mode.calendar_name);
        if (!used.same_as(1)) model.add(used || paused <= 0);
    }
    if (modes.size() > 1) model.add(chosen == present);
    if (modes.size() == 1 && present.same_as(1) && task.modes[0].duration.is_constant()) {
        task.end = task.start + modes[0].duration;
        model.add(task.end <= window.to);
        return task;
    }
    task.end = model.int_var(window.from, window.to);
    model.add(task.start + length == task.end);
    // The sum alone does not see that one of the modes is taken.
    const Value shortest = std::ranges::min(modes, {}, &TaskMode::duration).duration;
    model.add(if_present({present}, task.start + shortest <= task.end));
    return task;
}

Expr ResourceUsers::total() const {
    return sum(static_cast<int>(tasks.size()), [&](int i) {
        const Var demand = demands[i];
        return (demand.is_constant() ? Expr(demand.offset) : Expr(demand)) * tasks[i].present;
    });
}

ResourceUsers users_of(const std::vector<MultiModeTask>& tasks, int resource) {
    ResourceUsers users;
    for (const MultiModeTask& task : tasks) {
        for (std::size_t mode = 0; mode < task.modes.size(); ++mode) {
            Value amount = 0;
            for (const ResourceUse use : task.uses[mode])
                amount = checked(Wide{amount} + (use.resource == resource ? use.amount : 0));
            if (amount == 0) continue;
            users.tasks.push_back(task.modes[mode]);
            users.demands.emplace_back(amount);
            users.families.push_back(task.family);
        }
    }
    return users;
}

Constraint end_to_start(const TaskTimes& a, const TaskTimes& b, TimeLags lags) {
    return lagged(a, b, b.start - a.end, lags);
}
Constraint start_to_start(const TaskTimes& a, const TaskTimes& b, TimeLags lags) {
    return lagged(a, b, b.start - a.start, lags);
}
Constraint end_to_end(const TaskTimes& a, const TaskTimes& b, TimeLags lags) {
    return lagged(a, b, b.end - a.end, lags);
}
Constraint start_to_end(const TaskTimes& a, const TaskTimes& b, TimeLags lags) {
    return lagged(a, b, b.end - a.start, lags);
}

PlannedTask planned_in(const Solution& solution, const MultiModeTask& task) {
    PlannedTask plan{solution[task.start], std::nullopt};
    for (int mode = 0; mode < std::ssize(task.modes); ++mode) {
        if (solution[task.modes[mode].present] != 0) plan.mode = mode;
    }
    return plan;
}

Constraint keep_started(const MultiModeTask& task, PlannedTask last, Value now) {
    if (last.mode && last.start < now) return task.start == last.start && keeps_mode(task, last);
    return if_present({task.present}, task.start >= now);
}

Expr price_of_change(const MultiModeTask& task, PlannedTask last, ChangePrices prices) {
    Expr price = prices.mode * !keeps_mode(task, last);
    if (!last.mode) return price;
    Expr moving;
    if (prices.per_unit != 0) moving.add(prices.per_unit, abs(task.start - last.start));
    if (prices.moved != 0) moving.add(prices.moved, task.start != last.start);
    return price + (task.present.same_as(1) ? moving : moving * task.present);
}

}  // namespace bezzel
