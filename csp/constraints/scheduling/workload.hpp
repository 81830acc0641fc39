// A scheduling problem as plain data, which is all that the heuristics of solvers/scheduling see.
// They read one out of any model; a job shop or a project states its own.

#pragma once

#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::scheduling {

struct Use {
    int resource;
    Value amount;  ///< Above zero.
};

/// One way to do a task.
struct Mode {
    Value duration = 0;
    std::vector<Use> uses;
};

/// The time `lag` after the end of `task`. A negative lag can put a limit on a wait.
struct Link {
    int task;
    Value lag = 0;
};

struct Work {
    std::vector<Mode> modes;
    std::vector<Link> after;                 ///< It starts no sooner than any of these.
    Value earliest = 0, latest = max_value;  ///< For its start.

    /// On a machine: the pause between its end and the start of each other task, by `slot`.
    std::vector<Value> changeovers;
    std::size_t slot = 0;

    [[nodiscard]] Value shortest() const {
        return std::ranges::min_element(modes, {}, &Mode::duration)->duration;
    }
    [[nodiscard]] bool is_pinned() const { return earliest >= latest; }
};

/// A part of the cost: `weight` times the latest of `ends`, or times `floor` if that is more. A
/// makespan is one term with many ends, and lateness is one for each due time.
struct CostTerm {
    std::vector<Link> ends;
    Value weight = 1;
    Value floor = -max_value;
};

struct Schedule {
    std::vector<Value> starts;  ///< By task.
    std::vector<int> choices;   ///< By task: which of its modes.
    Value cost = 0;
    Value overrun = 0;  ///< By how much it misses its limits, in all.

    [[nodiscard]] bool better_than(const Schedule& other) const {
        return std::pair(overrun, cost) < std::pair(other.overrun, other.cost);
    }
};

struct Workload {
    std::vector<Work> tasks;
    std::vector<Value> capacities;  ///< By resource.
    std::vector<CostTerm> cost_terms;
    Value fixed_cost = 0;

    [[nodiscard]] int size() const { return static_cast<int>(tasks.size()); }
    [[nodiscard]] bool aims_at_makespan() const { return cost_terms.size() == 1; }

    [[nodiscard]] Value end_of(const Schedule& schedule, int task) const {
        return schedule.starts[task] + tasks[task].modes[schedule.choices[task]].duration;
    }

    /// What the cost term's weight is multiplied by, given the function from a task to its end.
    [[nodiscard]] static Value level_of(const CostTerm& cost_term, auto end) {
        Value level = cost_term.floor;
        for (const auto [task, lag] : cost_term.ends) level = std::max(level, end(task) + lag);
        return level;
    }
    [[nodiscard]] Value cost_by(auto end) const {
        Wide total = fixed_cost;
        for (const CostTerm& cost_term : cost_terms)
            total += Wide{cost_term.weight} * level_of(cost_term, end);
        return clamped(total);
    }
    [[nodiscard]] Value cost_of(const Schedule& schedule) const {
        return cost_by([&](int task) { return end_of(schedule, task); });
    }
};

}  // namespace bezzel::scheduling
