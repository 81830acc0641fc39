// The one list from which every machine, tour and resource takes its order. A task that must wait
// for another stands behind it, and a move carries along whatever that requires.

#pragma once

#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

/// The least time from the start of `tie.from` to that of `tie.to`, where the tie is on.
[[nodiscard]] Value least_distance(const Problem& problem, const Tie& tie);

class TaskList {
public:
    /// It has all tasks but the fixtures.
    explicit TaskList(const Problem& problem);

    [[nodiscard]] int size() const { return static_cast<int>(order_.size()); }
    [[nodiscard]] int operator[](int position) const { return order_[position]; }
    [[nodiscard]] const std::vector<int>& order() const { return order_; }
    [[nodiscard]] int position(int task) const { return position_[task]; }

    /// The tasks that must stand ahead of this one, and behind it.
    [[nodiscard]] const std::vector<int>& ahead_of(int task) const { return ahead_[task]; }
    [[nodiscard]] const std::vector<int>& behind(int task) const { return behind_[task]; }
    [[nodiscard]] bool keeps_order_of(const Tie& tie) const;
    /// A job is a set of tasks that ties connect.
    [[nodiscard]] int job_of(int task) const { return job_of_[task]; }
    [[nodiscard]] const std::vector<std::vector<int>>& jobs() const { return jobs_; }

    /// Lower keys go first, as far as the ties allow. Equal ones keep their order.
    void sort_by(std::span<const Value> keys);
    /// Moves the tasks, which are in order and all on one side of `target`, just past it.
    void move_past(std::span<const int> tasks, int target);
    /// Does nothing if a task in that stretch must stay ahead of another.
    void reverse(int first, int last);

    /// The first position that has changed since the last call, and the last since `keep`.
    [[nodiscard]] int take_first_change() { return std::exchange(first_unseen_, size()); }
    [[nodiscard]] int last_change() const { return last_changed_; }
    void keep();
    void undo();

private:
    void find_jobs(const Problem& problem);
    void note_change(int first, int last);

    std::vector<int> order_, kept_;
    std::vector<int> position_, job_of_;  // by task, like the next three
    std::vector<std::vector<int>> ahead_, behind_;
    std::vector<char> is_carried_;
    std::vector<std::vector<int>> jobs_;
    std::vector<int> carried_;
    int first_changed_ = 0, last_changed_ = -1, first_unseen_ = 0;
};

}  // namespace bezzel::scheduling
