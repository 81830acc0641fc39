// Makes a schedule from priorities: the tasks are taken in turn, and each is put at the earliest
// time at which it fits (the serial scheme; Kolisch, "Serial and parallel resource-constrained
// project scheduling methods revisited", 1996). If that makes a task wait too long after another,
// the other is taken back and made to start later.

#pragma once

#include <array>
#include <vector>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/csp/propagation/resources/load_profile.hpp>

namespace bezzel::scheduling {

class Builder {
public:
    /// As a choice: whichever mode ends first.
    static constexpr int any_mode = -1;

    /// It refers to both.
    Builder(const Workload& workload, const PrecedenceGraph& graph);

    /// Tasks with lower keys go first, as far as the links allow. Limits may be overrun. Given the
    /// starts of a valid schedule without limits on waits, it moves no task to a later time.
    [[nodiscard]] Schedule build(std::vector<Value> keys, std::vector<int> choices = {});

    /// Packs the tasks to the right, then again to the left, which often closes gaps (Valls,
    /// Ballestin and Quintanilla, "Justification and RCPSP: a technique that pays", 2005).
    [[nodiscard]] Schedule justify(const Schedule& schedule);

    /// Whether most tasks must follow another with hardly a wait.
    [[nodiscard]] bool has_tight_chains() const;

    /// Steps taken since the last call.
    [[nodiscard]] std::uint64_t take_effort() { return std::exchange(effort_, 0); }

private:
    /// The task that comes next, no sooner than `lag` and no later than `slack` after that.
    struct Follower {
        int task = -1;
        Value lag = 0, slack = 0;
    };

    [[nodiscard]] const std::vector<Link>& earlier(int task) const {
        return backwards_ ? graph_.followers[task] : workload_.tasks[task].after;
    }
    [[nodiscard]] const std::vector<Link>& later(int task) const {
        return backwards_ ? workload_.tasks[task].after : graph_.followers[task];
    }
    [[nodiscard]] const Mode& mode_of(int task) const {
        return workload_.tasks[task].modes[made_.choices[task]];
    }

    void find_followers();
    void line_up(std::vector<Value>& keys);
    void place_all();
    void place(int task);
    [[nodiscard]] Value room_for_chain(int task, Value from);
    [[nodiscard]] int first_to_redo(int task);
    [[nodiscard]] Value earliest_room(const Mode& mode, Value from, bool look_far_back);
    void book(int task);
    void take_back(int task);
    [[nodiscard]] Value overrun() const;

    const Workload& workload_;
    const PrecedenceGraph& graph_;
    bool has_limits_on_waits_ = false;
    std::array<std::vector<Follower>, 2> followers_;  // by direction and task
    std::vector<LoadProfile> profiles_;               // by resource

    bool backwards_ = false;  // time is then mirrored: a start is the negative of an end
    Schedule made_;
    std::vector<int> line_, position_;  // the tasks that are not pinned, and where each stands
    std::vector<Value> floors_, ends_;  // by task; the latter are very low until it is placed
    Wide clashes_ = 0;                  // among pinned tasks, and with the capacities
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel::scheduling
