// Computes times from decisions: the list, the options, and a time before which each task is held
// back. The tasks are taken in turn, and each goes last on its machines, as early as all else
// allows. If one that has been placed then turns out too early, as under a greatest lag or when a
// machine is blocked, the work is redone from there. A deadline or a budget may be overrun.
//
// A change is a trial until it is kept or undone, and only what follows it in the list is redone.

#pragma once

#include <bezzel/csp/propagation/resources/load_profile.hpp>
#include <bezzel/solvers/scheduling/task_list.hpp>

namespace bezzel::scheduling {

/// What a unit of each fault counts for, beside the cost.
struct Penalties {
    double overrun = 1, excess = 1;
};

struct Score {
    double cost = 0;
    double overrun = 0, excess = 0;  ///< Of times, and of budgets.
    double drift = 0;                ///< Tells apart schedules of one makespan.

    [[nodiscard]] bool is_feasible() const { return overrun == 0 && excess == 0; }
    [[nodiscard]] double under(Penalties penalties) const {
        return cost + drift + penalties.overrun * overrun + penalties.excess * excess;
    }
    [[nodiscard]] bool better_than(const Score& other) const {
        return std::pair(overrun + excess, cost) <
               std::pair(other.overrun + other.excess, other.cost);
    }
};

class Timeline {
public:
    struct Slot {
        Value start = 0, end = 0;
        double cost = 0, overrun = 0, drift = 0;  ///< Of the list up to here.
        int cause = none;                         ///< The task that decides its start.
        int blocker = none;  ///< The one ahead of it on a machine, if that is why.
    };
    /// `second` follows `first` on a machine.
    struct Neighbours {
        int first, second;
    };
    enum class Verdict { done, too_bad, cycle };

    /// It refers to the problem.
    explicit Timeline(const Problem& problem);

    [[nodiscard]] TaskList& list() { return list_; }
    [[nodiscard]] const Slot& slot(int task) const { return slots_[task]; }
    [[nodiscard]] const Way& way(int task) const { return *ways_[task]; }
    [[nodiscard]] const std::vector<int>& options() const { return options_; }
    [[nodiscard]] const std::vector<Value>& holds() const { return holds_; }
    [[nodiscard]] const Score& score() const { return score_; }
    /// That of the options as they stand, without an update.
    [[nodiscard]] double excess() const { return static_cast<double>(excess_); }
    /// Whether a task can hold up one that is ahead of it in the list.
    [[nodiscard]] bool looks_back() const { return looks_back_; }
    /// The task that decides the largest of the charges on several tasks, if there is one.
    [[nodiscard]] int last_to_end() const { return last_to_end_; }
    [[nodiscard]] Value typical_duration() const { return typical_; }
    /// What the task itself adds to the score.
    [[nodiscard]] double blame(int task, Penalties penalties) const;

    void set_option(int choice, int option);
    void set_hold(int task, Value time);

    /// Brings times and score up to date. It may give up on a trial that seems to be more than
    /// `allowed` worse than what was kept. If `stop_at_cycle`, it gives up when tasks wait for each
    /// other in a cycle; otherwise that is an overrun.
    Verdict update(Penalties penalties = {}, double allowed = no_limit, bool stop_at_cycle = false);
    [[nodiscard]] const std::vector<Neighbours>& cycle() const { return cycle_; }
    void keep();
    void undo();

    [[nodiscard]] Plan plan() const;
    /// Steps taken since the last call, each of a few nanoseconds.
    [[nodiscard]] std::uint64_t take_effort() { return std::exchange(effort_, 0); }

    // For making a list from nothing, unless `looks_back`. An update must follow, of a sorted list.
    void clear() { rewind(0); }
    /// Where the task would go next. The slot's cost is the set-up time.
    [[nodiscard]] Slot preview(int task, int option);
    void append(int task, int option);

    static constexpr double no_limit = 1e300;

private:
    struct Machine {
        int task = none;
        const Booking* booking = nullptr;
        Value ready = 0;
        const Table* gaps = nullptr;
        const Facility* facility = nullptr;
        WorkCalendar fixtures;
    };
    /// What tasks further down the list have asked of this one.
    struct Delay {
        Value floor = -far;
        int cause = none, blocker = none;
        int waiter = none;  // one that needs a machine which is held until this task starts
        int waits_for = none, waits_behind = none;
        Value wait = 0;
    };
    struct Facts {
        std::vector<Tie> ties_in;
        std::vector<const Tie*> ties_back;  // those out of it that the list may run against
        std::vector<Charge> charges;
        Value tail = -far;  // from its start to the makespan
    };

    // timeline.cpp: setting up, and the books of a trial
    void book_fixtures();
    void find_tails();
    void spend(int choice, Value sign);
    void touch(int task);
    [[nodiscard]] int first_to_redo();
    void finish_score();
    void end_trial();

    // placing.cpp
    void rewind(int position);
    inline void take_machine(int task, const Booking& booking);
    inline void take_pools(int task);
    [[nodiscard]] inline Value time_of(const Tie& tie) const;
    inline void wait_for_others(int task, const Way& way, int position, Slot& slot);
    inline void wait_for_room(const Way& way, Slot& slot);
    void place(int task, int position);
    [[nodiscard]] int delay_earlier_tasks(int task, bool stop_at_cycle);
    [[nodiscard]] bool closes_cycle(int task, int earlier);
    [[nodiscard]] double price_of(const Charge& charge, int* decider = nullptr) const;

    const Problem& problem_;
    TaskList list_;
    std::vector<Facts> facts_;
    std::vector<const Charge*> joint_charges_;
    std::vector<std::vector<int>> swayed_;  // by choice: tasks
    std::vector<std::vector<std::pair<int, const ByOption*>>>
        spendings_;  // by choice, with budgets
    std::vector<int> used_machines_, used_pools_;
    bool looks_back_ = false, has_fixtures_ = false;
    Value typical_ = 1;  // duration, with set-up
    double pull_ = 0;    // of each end on the drift

    std::vector<int> options_;
    std::vector<const Way*> ways_;
    std::vector<Value> holds_, spent_;
    Value excess_ = 0;
    std::vector<std::pair<int, int>> old_options_;
    std::vector<std::pair<int, Value>> old_holds_;

    std::vector<Slot> slots_, kept_slots_;
    std::vector<Delay> delays_, kept_delays_;
    Score score_, kept_score_;
    double option_costs_ = 0, kept_option_costs_ = 0;
    int last_to_end_ = none, kept_last_to_end_ = none;
    std::vector<Machine> machines_;  // by resource, like the next
    std::vector<LoadProfile> profiles_;
    std::vector<Neighbours> cycle_;

    // Positions in the list.
    int first_stale_ = 0, last_changed_ = -1;
    int first_touched_ = 0, end_touched_ = 0;
    int booked_ = 0;  // the profiles are right for the tasks before it
    std::int64_t delays_left_ = 0;
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel::scheduling
