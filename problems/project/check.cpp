// Checks a schedule from the problem's statement alone.

#include <map>

#include <fmt/core.h>

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

namespace {

using Fault = std::optional<std::string>;

class Checker {
public:
    Checker(const Plan& plan, const Schedule& schedule)
        : plan_(plan),
          schedule_(schedule),
          starts_(schedule.starts),
          ends_(starts_),
          users_(plan.resources.size()) {}

    Fault run() {
        for (int i = plan_.size() - 1; i >= 0; --i) {
            if (const auto fault = place(i)) return plan_.tasks[i].name + *fault;
        }
        for (int i = 0; i < plan_.size(); ++i) {
            if (const auto fault = check_times(i)) return plan_.tasks[i].name + *fault;
        }
        for (std::size_t resource = 0; resource < users_.size(); ++resource) {
            if (const auto fault = check_resource(resource))
                return plan_.resources[resource].name + *fault;
        }
        if (cost() != schedule_.cost)
            return fmt::format("the cost is {}, not {}", cost(), schedule_.cost);
        return std::nullopt;
    }

private:
    /// Works out the task's end. Its parts have theirs.
    Fault place(int i) {
        const Activity& task = plan_.tasks[i];
        const int way = way_of(schedule_, i);
        if (way < 0 || way >= task.way_count()) return " is done in no way that it has";
        Value first = task.is_summary() ? max_value : starts_[i];
        for (const int part : task.parts) {
            first = std::min(first, starts_[part]);
            ends_[i] = std::max(ends_[i], ends_[part]);
        }
        if (first != starts_[i]) return " does not start with its first part";
        if (task.duration == 0) return std::nullopt;
        std::vector<TimeSpan> off;
        for (const auto [resource, amount] : task.uses_in(way)) {
            if (amount > 0) users_[resource].emplace_back(i, amount);
            std::ranges::copy_if(plan_.resources[resource].time_off, std::back_inserter(off),
                                 [&](TimeSpan span) { return span.to > first; });
        }
        std::ranges::sort(off, {}, &TimeSpan::from);
        ends_[i] += task.duration;
        Value paused_until = first;
        for (const auto [from, to] : off) {
            if (from <= first) return " starts during time off";
            if (from >= ends_[i]) break;
            ends_[i] += std::max<Value>(to - std::max(from, paused_until), 0);
            paused_until = std::max(paused_until, to);
        }
        return std::nullopt;
    }

    [[nodiscard]] bool differs_from_earlier(int i) const {
        const std::optional<Earlier>& earlier = plan_.tasks[i].earlier;
        return earlier && (starts_[i] != earlier->start ||
                           (earlier->way && earlier->way != way_of(schedule_, i)));
    }

    [[nodiscard]] Fault check_times(int i) const {
        const Activity& task = plan_.tasks[i];
        if (starts_[i] < 0 || starts_[i] < task.release) return " starts too early";
        if (task.deadline && ends_[i] > *task.deadline) return " ends too late";
        if (task.fixed_start && starts_[i] != *task.fixed_start) return " has been moved";
        for (const int earlier : task.after) {
            if (ends_[earlier] > starts_[i])
                return fmt::format(" starts before {} ends", plan_.tasks[earlier].name);
        }
        for (const Link& link : task.links) {
            if ((link.from_start ? starts_ : ends_)[link.task] + link.lag >
                (link.to_end ? ends_ : starts_)[i])
                return " breaks its link with " + plan_.tasks[link.task].name;
        }
        if (task.earlier && task.earlier->has_begun) {
            if (differs_from_earlier(i)) return " has begun, and yet is changed";
        } else if (starts_[i] < plan_.now && !task.is_finished && !task.is_summary()) {
            return " starts in the past";
        }
        return std::nullopt;
    }

    [[nodiscard]] Fault check_resource(std::size_t resource) const {
        const Supply& supply = plan_.resources[resource];
        std::map<Value, Value> changes;
        for (const auto& [task, amount] : users_[resource]) {
            changes[starts_[task]] += amount;
            changes[ends_[task]] -= amount;
        }
        Value load = 0;
        for (const auto& [time, change] : changes) {
            load += change;
            if (load > supply.capacity) return fmt::format(" is overloaded at time {}", time);
        }
        if (!supply.setups) return std::nullopt;
        std::multimap<Value, int> by_start;
        for (const auto& [task, amount] : users_[resource]) by_start.emplace(starts_[task], task);
        int last = -1;
        for (const auto& [start, task] : by_start) {
            const int family = plan_.tasks[task].family;
            const Value ready =
                last < 0 ? supply.setups->first[family]
                         : ends_[last] + supply.setups->between[plan_.tasks[last].family][family];
            if (start < ready) return " is not set up for " + plan_.tasks[task].name;
            last = task;
        }
        return std::nullopt;
    }

    [[nodiscard]] Wide cost() const {
        Wide total = 0;
        for (int i = 0; i < plan_.size(); ++i) {
            const Activity& task = plan_.tasks[i];
            if (plan_.aim == Aim::makespan) total = std::max<Wide>(total, ends_[i]);
            if (plan_.aim == Aim::changes && differs_from_earlier(i)) ++total;
            if (plan_.aim == Aim::lateness && task.due && ends_[i] > *task.due)
                total += Wide{task.weight} * (ends_[i] - *task.due);
        }
        return total;
    }

    const Plan& plan_;
    const Schedule& schedule_;
    const std::vector<Value>& starts_;
    std::vector<Value> ends_;
    std::vector<std::vector<std::pair<int, Value>>> users_;  // by resource: tasks and amounts
};

}  // namespace

std::optional<std::string> find_fault(const Plan& plan, const Schedule& schedule) {
    if (std::ssize(schedule.starts) != plan.size() ||
        (!schedule.choices.empty() && std::ssize(schedule.choices) != plan.size()))
        return "the schedule does not have one start for each task";
    return Checker(plan, schedule).run();
}

}  // namespace bezzel::project
