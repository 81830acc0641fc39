// Why each task of a schedule starts when it does, and the chain of tasks that sets the end.

#pragma once

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// What keeps a task from starting one unit of time sooner, with all other tasks left in place.
struct Wait {
    enum class Kind { nothing, fixed_start, predecessor, release, project_start, resource };

    Kind kind = Kind::nothing;
    std::optional<int> task;  ///< The predecessor, or the one that frees the resource.
    int resource = 0;
};

/// By task. The schedule must be valid.
[[nodiscard]] std::vector<Wait> find_waits(const Plan& plan, const std::vector<Value>& starts);

/// Tasks that each wait for the one before, up to the task that ends last.
[[nodiscard]] std::vector<int> critical_chain(const Plan& plan, const std::vector<Value>& starts,
                                              const std::vector<Wait>& waits);

}  // namespace bezzel::project
