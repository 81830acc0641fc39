// Why each task of a schedule starts when it does, and the chain of tasks that sets the end.

#pragma once

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// What keeps a task from starting any sooner, with all other tasks left in place.
struct Wait {
    enum class Kind {
        nothing,
        fixed_start,
        predecessor,
        release,
        project_start,
        resource,
        setup,
        unchanged,  ///< It stays as in the earlier plan.
        now,        ///< Planning starts again then.
        summary,
    };

    Kind kind = Kind::nothing;
    /// The predecessor, the one that frees the resource, or the part of a summary that ends last.
    std::optional<int> task;
    int resource = 0;
    Link link;                    ///< To the predecessor.
    bool after_time_off = false;  ///< It could start in the time off just before.
};

/// By task. The schedule must be valid.
[[nodiscard]] std::vector<Wait> find_waits(const Plan& plan, const Schedule& schedule);

/// Moves each task of a valid schedule earlier until it waits for something. The cost is kept as
/// it is stated, though it may have fallen.
[[nodiscard]] Schedule without_idle_time(const Plan& plan, Schedule schedule);

/// Tasks that each wait for the one before, up to the task that ends last.
[[nodiscard]] std::vector<int> critical_chain(const Plan& plan, const Schedule& schedule,
                                              const std::vector<Wait>& waits);

}  // namespace bezzel::project
