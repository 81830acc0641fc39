#include <fmt/format.h>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/setups.hpp>
#include <bezzel/problems/project/full_model.hpp>
#include <bezzel/problems/project/links.hpp>
#include <bezzel/problems/project/timetable.hpp>

namespace bezzel::project {

namespace {

class FullModeller {
public:
    FullModeller(const Plan& plan, std::optional<Value> limit)
        : plan_(plan),
          calendar_(plan.calendar),
          limit_(limit),
          horizon_(std::max(full_horizon(plan), limit.value_or(0))),
          tasks_(plan.size()),
          starts_(plan.size()),
          ends_(plan.size()) {}

    FullModel make() {
        TeamCalendars calendars(plan_);
        for (int i = 0; i < plan_.size(); ++i) {
            if (!plan_.tasks[i].is_summary()) add_task(i, calendars);
        }
        for (int i = plan_.size() - 1; i >= 0; --i) {
            for (const int part : plan_.tasks[i].parts) {
                std::ranges::copy(starts_[part], std::back_inserter(starts_[i]));
                std::ranges::copy(ends_[part], std::back_inserter(ends_[i]));
            }
        }
        for (int i = 0; i < plan_.size(); ++i) {
            add_times(i);
            add_past(i);
            for (const Link& link : plan_.tasks[i].all_links()) add_link(i, link);
        }
        add_resources();
        add_objectives();
        return {std::move(model_), std::move(tasks_)};
    }

private:
    void add_rule(int i, const Constraint& constraint, const std::string& says) {
        model_.add(constraint, fmt::format("'{}' {}", plan_.tasks[i].name, says));
    }

    Var start(int i) {
        return starts_[i].size() == 1 ? starts_[i][0] : model_.define(min(starts_[i]));
    }
    Var end(int i) { return ends_[i].size() == 1 ? ends_[i][0] : model_.define(max(ends_[i])); }

    void add_task(int i, TeamCalendars& calendars) {
        const Activity& task = plan_.tasks[i];
        std::vector<TaskMode> modes(task.way_count());
        for (int way = 0; way < task.way_count() && task.duration > 0; ++way) {
            std::vector<std::string> away;
            for (const auto [resource, amount] : task.uses_in(way)) {
                modes[way].uses.push_back({resource, amount});
                if (!plan_.resources[resource].time_off.empty())
                    away.push_back(plan_.resources[resource].name);
            }
            modes[way].duration = task.duration;
            modes[way].calendar = calendars.of(task.uses_in(way));
            modes[way].pauses = true;
            modes[way].calendar_name = fmt::format("'{}' {} time off", fmt::join(away, "' and '"),
                                                   away.size() == 1 ? "has" : "have");
        }
        tasks_[i] = multi_mode_task(model_, {0, horizon_}, modes, task.family);
        starts_[i] = {tasks_[i].start};
        ends_[i] = {tasks_[i].end};
    }

    void add_times(int i) {
        const Activity& task = plan_.tasks[i];
        if (task.release > 0) {
            for (const Var first : starts_[i])
                add_rule(i, first >= task.release,
                         "cannot start before " + calendar_.beginning(task.release));
        }
        if (task.fixed_start) {
            add_rule(i, start(i) == *task.fixed_start,
                     task.is_finished
                         ? "is finished"
                         : "has a fixed start at " + calendar_.beginning(*task.fixed_start));
        }
        if (task.deadline) {
            const std::string takes =
                task.is_summary() ? "" : "takes " + calendar_.number(task.duration) + " and ";
            for (const Var last : ends_[i])
                add_rule(i, last <= *task.deadline,
                         takes + "has a deadline of " + calendar_.ending(*task.deadline));
        }
        if (limit_ && !task.is_summary())
            model_.add(tasks_[i].end <= *limit_, "everything ends by " + calendar_.ending(*limit_));
    }

    [[nodiscard]] Constraint is_unchanged(int i, const Earlier& earlier) const {
        const Constraint stays = tasks_[i].start == earlier.start;
        if (!earlier.way) return stays;
        return *earlier.way < 0 ? Constraint(never)
                                : stays && tasks_[i].modes[*earlier.way].present;
    }

    void add_past(int i) {
        const Activity& task = plan_.tasks[i];
        if (!plan_.now || task.is_summary() || task.is_finished) return;
        if (task.earlier && task.earlier->has_begun) {
            add_rule(i, is_unchanged(i, *task.earlier),
                     "began at " + calendar_.beginning(task.earlier->start));
        } else if (*plan_.now > 0) {
            model_.add(tasks_[i].start >= *plan_.now,
                       "nothing else starts before " + calendar_.beginning(*plan_.now));
        }
    }

    /// A link from a summary's end, or to its start, is one for each of its tasks. The solvers make
    /// more of those than of a maximum, unless they are very many.
    void add_link(int i, const Link& link) {
        constexpr std::size_t most_pairs = 2500;
        const Activity& other = plan_.tasks[link.task];
        std::string says = link_in_words(plan_, link);
        if (!link.from_start && other.duration > 0)
            says +=
                fmt::format(", and '{}' takes {}", other.name, calendar_.number(other.duration));
        const Vars later = link.to_end ? Vars{end(i)} : starts_[i];
        const Vars earlier = link.from_start ? Vars{start(link.task)}
                             : later.size() * ends_[link.task].size() > most_pairs
                                 ? Vars{end(link.task)}
                                 : ends_[link.task];
        for (const Var from : earlier) {
            for (const Var to : later) add_rule(i, from + link.lag <= to, says);
        }
    }

    void add_resources() {
        std::vector<ResourceUsers> users(plan_.resources.size());
        for (int i = 0; i < plan_.size(); ++i) {
            for (std::size_t way = 0; way < tasks_[i].modes.size(); ++way) {
                const Task& mode = tasks_[i].modes[way];
                for (const auto [resource, amount] : tasks_[i].uses[way]) {
                    const Supply& supply = plan_.resources[resource];
                    if (amount > supply.capacity) {
                        add_rule(i, !mode.present,
                                 fmt::format("needs {} of '{}', which has a capacity of {}",
                                             supply.text(amount), supply.name,
                                             supply.text(supply.capacity)));
                        continue;
                    }
                    users[resource].tasks.push_back(mode);
                    users[resource].demands.emplace_back(amount);
                    users[resource].families.push_back(tasks_[i].family);
                }
            }
        }
        for (std::size_t resource = 0; resource < users.size(); ++resource) {
            const Supply& supply = plan_.resources[resource];
            const auto& [tasks, demands, families] = users[resource];
            if (tasks.empty()) continue;
            const Constraint rule =
                supply.setups
                    ? no_overlap_with_setups(
                          tasks, SetupTimes(supply.setups->between, supply.setups->first), families)
                    : cumulative(tasks, demands, supply.capacity);
            model_.add(rule, rule_of(supply));
        }
    }

    static std::string rule_of(const Supply& supply) {
        return supply.setups
                   ? fmt::format("'{}' does one task at a time, with set-up times", supply.name)
                   : fmt::format("'{}' has a capacity of {}", supply.name,
                                 supply.text(supply.capacity));
    }

    /// The work that a resource takes on must be done by the end. This follows from its capacity,
    /// but as a sum it also gives a bound before the choices are made.
    void add_loads(Var last) {
        std::vector<Expr> loads(plan_.resources.size());
        std::vector<Wide> most(loads.size());
        constexpr Value largest = max_value / 4;
        for (int i = 0; i < plan_.size(); ++i) {
            for (std::size_t way = 0; way < tasks_[i].modes.size(); ++way) {
                for (const auto [resource, amount] : tasks_[i].uses[way]) {
                    const Wide work = Wide{amount} * plan_.tasks[i].duration;
                    if ((most[resource] += work) <= largest)
                        loads[resource].add(checked(work), tasks_[i].modes[way].present);
                }
            }
        }
        for (std::size_t resource = 0; resource < loads.size(); ++resource) {
            const Supply& supply = plan_.resources[resource];
            if (supply.capacity > 0 && Wide{supply.capacity} * horizon_ <= largest)
                model_.add(loads[resource] <= supply.capacity * last, rule_of(supply));
        }
    }

    Var makespan() {
        const Var last = model_.int_var(0, horizon_, "makespan");
        Vars all;
        for (int i = 0; i < plan_.size(); ++i) {
            if (plan_.tasks[i].is_summary()) continue;
            all.push_back(tasks_[i].end);
            model_.add(tasks_[i].end <= last);
        }
        model_.add(is_max(last, all));
        add_loads(last);
        return last;
    }

    Expr lateness() {
        Expr total;
        for (int i = 0; i < plan_.size(); ++i) {
            const Activity& task = plan_.tasks[i];
            if (!task.due || task.weight == 0 || *task.due >= horizon_) continue;
            const Var late = model_.int_var(0, horizon_ - *task.due);
            Vars over{0};
            for (const Var last : ends_[i]) over.push_back(last - *task.due);
            model_.add(is_max(late, over));
            total.add(task.weight, late);
        }
        return total;
    }

    Expr changes() {
        Expr total;
        for (int i = 0; i < plan_.size(); ++i) {
            const std::optional<Earlier>& earlier = plan_.tasks[i].earlier;
            if (!earlier) continue;
            model_.hint(tasks_[i].start, earlier->start);
            if (plan_.tasks[i].way_count() > 1 && earlier->way >= 0)
                model_.hint(tasks_[i].modes[earlier->way.value_or(0)].present, 1);
            if (!earlier->has_begun) total += !model_.as_bool(is_unchanged(i, *earlier));
        }
        return total;
    }

    void add_objectives() {
        if (plan_.aim == Aim::changes) {
            model_.minimize(changes());
            model_.then_minimize(makespan());
            return;
        }
        model_.minimize(plan_.aim == Aim::makespan ? makespan() : lateness());
        if (plan_.now) model_.then_minimize(changes());
    }

    const Plan& plan_;
    const Calendar& calendar_;
    std::optional<Value> limit_;
    Value horizon_;
    Model model_;
    std::vector<MultiModeTask> tasks_;
    std::vector<Vars> starts_,
        ends_;  // by task: its own, or those of all the tasks that it sums up
};

}  // namespace

Schedule FullModel::schedule(const Plan& plan, const Solution& solution) const {
    Schedule found{.starts = std::vector(tasks.size(), max_value),
                   .choices = std::vector<int>(tasks.size()),
                   .cost = solution[model.objective()->cost]};
    for (int i = plan.size() - 1; i >= 0; --i) {
        for (const int part : plan.tasks[i].parts)
            found.starts[i] = std::min(found.starts[i], found.starts[part]);
        if (plan.tasks[i].is_summary()) continue;
        const PlannedTask planned = planned_in(solution, tasks[i]);
        found.starts[i] = planned.start;
        found.choices[i] = planned.mode.value();
    }
    return found;
}

Value full_horizon(const Plan& plan) {
    if (plan.listed_until) return *plan.listed_until;
    Value last_given = plan.now.value_or(0);
    Value longest_setup = 0;
    for (const Supply& supply : plan.resources) {
        for (const TimeSpan span : supply.time_off) last_given = std::max(last_given, span.to);
        if (!supply.setups || supply.setups->first.empty()) continue;
        last_given = std::max(last_given, std::ranges::max(supply.setups->first));
        for (const std::vector<Value>& row : supply.setups->between)
            longest_setup = std::max(longest_setup, std::ranges::max(row));
    }
    Wide work = 0;
    for (const Activity& task : plan.tasks) {
        last_given = std::max({last_given, task.release, task.fixed_start.value_or(0),
                               task.earlier ? task.earlier->start : 0});
        work += task.duration + longest_setup;
        for (const Link& link : task.links) work += std::max<Value>(link.lag, 0);
    }
    return checked(last_given + work);
}

FullModel make_full_model(const Plan& plan, std::optional<Value> horizon) {
    return FullModeller(plan, horizon).make();
}

}  // namespace bezzel::project
