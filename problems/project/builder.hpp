// Makes a schedule from priorities: the tasks are taken in turn, and each is put at the earliest
// time at which it fits (the serial scheme; Kolisch, "Serial and parallel resource-constrained
// project scheduling methods revisited", 1996).

#pragma once

#include <vector>

#include <bezzel/csp/constraints/load_profile.hpp>
#include <bezzel/problems/project/network.hpp>

namespace bezzel::project {

class Builder {
public:
    /// It refers to both.
    Builder(const Plan& plan, const Network& network);

    /// Tasks with lower keys go first, as far as the precedences allow. Deadlines may be overrun.
    /// Given the starts of a valid schedule, it moves no task to a later time.
    [[nodiscard]] Schedule build(std::vector<Value> keys);

    /// Packs the tasks to the right, then again to the left, which often closes gaps (Valls,
    /// Ballestin and Quintanilla, "Justification and RCPSP: a technique that pays", 2005).
    [[nodiscard]] Schedule justify(const Schedule& schedule);

    /// Keys that put first what is most pressing: each task's latest end, resources aside.
    [[nodiscard]] std::vector<Value> latest_ends() const;

    /// Steps taken since the last call.
    [[nodiscard]] std::uint64_t take_effort() { return std::exchange(effort_, 0); }

private:
    /// Backwards, time is mirrored: a start is the negative of an end.
    Value place_all(bool backwards, std::vector<Value>& keys, std::vector<Value>& starts);
    [[nodiscard]] Value earliest_room(const Activity& task, Value from, bool look_far_back);
    void book(int task, Value start);

    const Plan& plan_;
    const Network& network_;
    std::vector<LoadProfile> profiles_;  // by resource
    std::uint64_t effort_ = 0;
};

[[nodiscard]] Value makespan_of(const Plan& plan, const std::vector<Value>& starts);
/// The makespan or the weighted lateness, whichever the plan aims at.
[[nodiscard]] Value cost_of(const Plan& plan, const std::vector<Value>& starts);

/// A valid schedule with its tasks moved as early as they go. Should that change the cost, which
/// has been reported by then, the schedule comes back as it is.
[[nodiscard]] Schedule compacted(const Plan& plan, const Schedule& schedule);

}  // namespace bezzel::project
