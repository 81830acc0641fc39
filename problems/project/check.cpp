// Checks a schedule from the problem's statement alone.

#include <map>

#include <fmt/core.h>

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

namespace {

std::optional<std::string> find_fault_in_times(const Plan& plan, const Schedule& schedule, int i) {
    const Activity& task = plan.tasks[i];
    const Value start = schedule.starts[i];
    if (start < 0 || start < task.release) return task.name + " starts too early";
    if (task.deadline && start + task.duration > *task.deadline)
        return task.name + " ends too late";
    if (task.fixed_start && start != *task.fixed_start) return task.name + " has been moved";
    for (const int earlier : task.after) {
        if (schedule.starts[earlier] + plan.tasks[earlier].duration > start)
            return fmt::format("{} starts before {} ends", task.name, plan.tasks[earlier].name);
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(const Plan& plan, const Schedule& schedule) {
    if (std::ssize(schedule.starts) != plan.size())
        return "the schedule does not have one start for each task";
    std::vector<std::map<Value, Value>> changes(plan.resources.size());
    Value makespan = 0;
    Wide lateness = 0;
    for (int i = 0; i < plan.size(); ++i) {
        if (auto fault = find_fault_in_times(plan, schedule, i)) return fault;
        const Activity& task = plan.tasks[i];
        const Value end = schedule.starts[i] + task.duration;
        makespan = std::max(makespan, end);
        if (task.due && end > *task.due) lateness += Wide{task.weight} * (end - *task.due);
        for (const auto [resource, amount] : task.uses) {
            changes[resource][schedule.starts[i]] += amount;
            changes[resource][end] -= amount;
        }
    }
    for (std::size_t resource = 0; resource < changes.size(); ++resource) {
        Value load = 0;
        for (const auto& [time, change] : changes[resource]) {
            load += change;
            if (load > plan.resources[resource].capacity)
                return fmt::format("{} is overloaded at time {}", plan.resources[resource].name,
                                   time);
        }
    }
    const Wide cost = plan.aim == Aim::makespan ? makespan : lateness;
    if (cost != schedule.cost) return fmt::format("the cost is {}, not {}", cost, schedule.cost);
    return std::nullopt;
}

}  // namespace bezzel::project
