#include <fmt/core.h>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/problems/project/cliques.hpp>
#include <bezzel/problems/project/model.hpp>

namespace bezzel::project {

namespace {

class PlanModeller {
public:
    PlanModeller(const Plan& plan, const scheduling::Instance& instance)
        : plan_(plan), instance_(instance), graph_(instance.graph) {}

    PlanModel make(std::optional<Value> horizon) {
        const std::optional<Schedule>& first = instance_.first;
        // What merely follows from the rules would blur an account of which of them clash, so it
        // is added only to a plan that is known to be possible.
        const bool feasible = first && first->overrun == 0 &&
                              (!horizon || makespan_of(plan_, first->starts) <= *horizon);
        horizon_ =
            feasible && plan_.aim == Aim::makespan && !horizon ? first->cost : safe_horizon(plan_);
        horizon_ = std::max(horizon_, horizon.value_or(0));
        for (const Activity& task : plan_.tasks)
            starts_.push_back(model_.int_var(0, horizon_ - task.duration, task.name));
        for (int i = 0; i < plan_.size(); ++i) add_times(i, horizon);
        add_resources();
        plan_.aim == Aim::makespan ? minimize_makespan(feasible) : minimize_lateness();
        if (feasible) add_cliques();
        if (first) hint_schedule(*first);
        return {std::move(model_), std::move(starts_)};
    }

private:
    [[nodiscard]] Var end(int i) const { return starts_[i] + plan_.tasks[i].duration; }
    [[nodiscard]] Task task_of(int i) const { return {starts_[i], plan_.tasks[i].duration}; }

    void add_times(int i, std::optional<Value> horizon) {
        const Activity& task = plan_.tasks[i];
        const Calendar& calendar = plan_.calendar;
        const auto rule = [&](const Constraint& constraint, std::string_view says,
                              const std::string& when) {
            model_.add(constraint, fmt::format("'{}' {} {}", task.name, says, when));
        };
        for (const int earlier : task.after) {
            const Activity& other = plan_.tasks[earlier];
            rule(end(earlier) <= starts_[i], "comes after",
                 fmt::format("'{}', which takes {}", other.name, calendar.number(other.duration)));
        }
        if (task.release > 0)
            rule(starts_[i] >= task.release, "cannot start before",
                 calendar.beginning(task.release));
        if (task.fixed_start)
            rule(starts_[i] == *task.fixed_start, "has a fixed start at",
                 calendar.beginning(*task.fixed_start));
        if (task.deadline) {
            rule(end(i) <= *task.deadline,
                 fmt::format("takes {} and has a deadline of", calendar.number(task.duration)),
                 calendar.ending(*task.deadline));
        }
        if (horizon)
            model_.add(end(i) <= *horizon, "everything ends by " + calendar.ending(*horizon));
    }

    void add_resources() {
        std::vector<Tasks> users(plan_.resources.size());
        std::vector<Vars> amounts(plan_.resources.size());
        for (int i = 0; i < plan_.size(); ++i) {
            for (const auto [resource, amount] : plan_.tasks[i].uses) {
                const Supply& supply = plan_.resources[resource];
                if (plan_.tasks[i].duration == 0) continue;
                if (amount > supply.capacity) {
                    model_.add(never,
                               fmt::format("'{}' needs {} of '{}', which has a capacity of {}",
                                           plan_.tasks[i].name, supply.text(amount), supply.name,
                                           supply.text(supply.capacity)));
                    continue;
                }
                users[resource].push_back(task_of(i));
                amounts[resource].emplace_back(amount);
            }
        }
        for (std::size_t resource = 0; resource < users.size(); ++resource) {
            const Supply& supply = plan_.resources[resource];
            model_.add(cumulative(std::move(users[resource]), std::move(amounts[resource]),
                                  supply.capacity),
                       fmt::format("'{}' has a capacity of {}", supply.name,
                                   supply.text(supply.capacity)));
        }
    }

    void add_cliques() {
        for (const std::vector<int>& clique : cliques_of(plan_, graph_.order)) {
            Tasks tasks;
            for (const int i : clique) tasks.push_back(task_of(i));
            model_.add(no_overlap(tasks));
        }
    }

    void minimize_makespan(bool feasible) {
        const Value least = feasible ? scheduling::least_makespan(instance_.workload, graph_) : 0;
        cost_ = model_.int_var(least, horizon_, "makespan");
        Vars last_ends;
        for (int i = 0; i < plan_.size(); ++i) {
            if (!graph_.followers[i].empty()) continue;
            last_ends.push_back(end(i));
            model_.add(end(i) <= cost_);
        }
        model_.add(is_max(cost_, last_ends));
        model_.minimize(cost_);
    }

    void minimize_lateness() {
        Expr total;
        for (int i = 0; i < plan_.size(); ++i) {
            const Activity& task = plan_.tasks[i];
            if (!task.due || task.weight == 0 || *task.due >= horizon_) continue;
            lateness_.emplace_back(i, model_.int_var(0, horizon_ - *task.due));
            model_.add(is_max(lateness_.back().second, {0, end(i) - *task.due}));
            total.add(task.weight, lateness_.back().second);
        }
        model_.minimize(total);
        cost_ = model_.objective()->cost;
        for (int i = 0; i < plan_.size(); ++i) {  // lateness can be mended a little at a time
            Vars near{starts_[i]};
            for (const int earlier : plan_.tasks[i].after) near.push_back(starts_[earlier]);
            model_.group(std::move(near));
        }
    }

    void hint_schedule(const Schedule& schedule) {
        for (const int i : graph_.order) model_.hint(starts_[i], schedule.starts[i]);
        if (schedule.overrun > 0) return;
        for (const auto& [i, late] : lateness_) {
            const Activity& task = plan_.tasks[i];
            model_.hint(late, std::max<Value>(schedule.starts[i] + task.duration - *task.due, 0));
        }
        model_.hint(cost_, schedule.cost);
    }

    const Plan& plan_;
    const scheduling::Instance& instance_;
    const scheduling::PrecedenceGraph& graph_;
    Model model_;
    Vars starts_;
    std::vector<std::pair<int, Var>> lateness_;  // of each task that may be late
    Var cost_;
    Value horizon_ = 0;
};

}  // namespace

Value safe_horizon(const Plan& plan) {
    Value last_given = 0;
    Value work = 0;
    for (const Activity& task : plan.tasks) {
        last_given = std::max({last_given, task.release, task.fixed_start.value_or(0)});
        work += task.duration;
    }
    return last_given + work;
}

PlanModel make_model(const Plan& plan, std::optional<Value> horizon) {
    return make_model(plan, horizon, instance_of(plan));
}

PlanModel make_model(const Plan& plan, std::optional<Value> horizon,
                     const scheduling::Instance& instance) {
    return PlanModeller(plan, instance).make(horizon);
}

}  // namespace bezzel::project
