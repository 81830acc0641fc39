// Random changes to a Timeline: tasks and blocks that pass others, swaps, reversals, whole jobs
// that overtake, other options, and holding back.

#pragma once

#include <bezzel/solvers/scheduling/line.hpp>

namespace bezzel::scheduling {

class Mover {
public:
    /// It refers to all three.
    Mover(const Problem& problem, Timeline& timeline, Random& random);

    /// Begins a trial. False if it sees at once that the move would be more than `allowed` worse.
    bool move(Penalties penalties, double allowed);
    /// To be called whenever the timeline has kept a change.
    void note_change() {
        if (line_) line_->forget();
    }
    /// After a cycle: lets the job that has just moved pass one more task on it, in the same
    /// direction. False if there is none to pass.
    bool open_cycle();
    [[nodiscard]] bool has_exact_line() const { return line_ && line_->is_exact(); }
    /// Steps taken since the last call, as for a Timeline.
    [[nodiscard]] std::uint64_t take_effort() { return line_ ? line_->take_effort() : 0; }

private:
    [[nodiscard]] int any_task() { return list_[random_.below(list_.size())]; }
    [[nodiscard]] int critical_task(Penalties penalties);
    [[nodiscard]] int distance();
    /// The next task in the list, in the direction `step_`, that uses `resource_`.
    [[nodiscard]] int neighbour(int task, int count = 1) const;
    [[nodiscard]] bool uses(int task, int resource) const;

    void move_blindly(Penalties penalties);
    void pass(int task, int target);
    void shift(int task, int count);
    void swap(int task);
    void overtake(int task);
    void change_option(int choice);
    void change_hold(int task);

    const Problem& problem_;
    Timeline& timeline_;
    TaskList& list_;
    Random& random_;
    std::vector<Value> best_starts_;
    std::optional<Line> line_;
    std::vector<int> open_choices_, charged_, block_;
    bool has_tour_ = false, has_holds_ = false, has_pools_ = false, has_greatest_lags_ = false;
    int widest_ = 1;  // the bits of the most tasks that a resource has

    // Of the move in hand.
    int resource_ = none, job_ = none, step_ = 1;
};

}  // namespace bezzel::scheduling
