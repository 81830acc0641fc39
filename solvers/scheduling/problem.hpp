// All that the sequence search sees of a model. Unlike a Workload it has set-ups, calendars, tours,
// budgets, links in any direction, and costs that may fall with time.

#pragma once

#include <bezzel/csp/constraints/calendar.hpp>

namespace bezzel::scheduling {

/// Beyond every time of a problem, yet safe to add up.
inline constexpr Value far = Value{1} << 54;
inline constexpr int none = -1;

using Table = std::vector<std::vector<Value>>;

/// A number for each option of a choice.
struct ByOption {
    int choice;
    std::vector<Value> values;
};

/// A decision other than an order or a time, such as a task's mode. Tasks may share one.
struct Choice {
    std::vector<std::vector<Atom>> options;  ///< What holds in the model under each.
    std::vector<int> usable;                 ///< The options that no single resource rules out.
    std::vector<double> costs;
    std::vector<int> tasks;
};

/// The use of a resource from `offset` after a task's start until `release` after the start of the
/// task `until`, or else its own.
struct Booking {
    int resource = none;
    int family = 0;
    int until = none;
    Value amount = 1, offset = 0, release = 0, least_length = 0;
};

/// The `length` that begins `offset` after the task's start must meet no break.
struct Opening {
    WorkCalendar calendar;
    Value offset = 0, length = 1;
};

/// A task under one option of its choice.
struct Way {
    Value duration = 0, earliest = 0, latest = far;
    std::vector<Booking> machines, pools;  ///< Those that do one task at a time, and the others.
    std::vector<Opening> openings;
    Value work = 0;  ///< If above zero, so much pauses over the breaks of `pauses`.
    WorkCalendar pauses;
    Value last_end = far;
};

struct Activity {
    std::optional<Var> start;
    bool is_pinned = false;  ///< Its start is a constant, so no tie or charge names it.
    int choice = none;
    std::vector<Way> ways;
};

/// `to` starts no sooner than `lag`, plus `extras`, after the end or the start of `from`.
struct Tie {
    int from = none, to = none;
    Value lag = 0;
    bool from_start = false;
    std::vector<ByOption> extras;  ///< `-far` switches the tie off.
};

struct Facility {
    Value capacity = 1;
    std::shared_ptr<const Table> gaps;  ///< Between neighbours, by family. It may be null.
    std::vector<Value> initial;         ///< The start of the first task, by family, if not empty.
    bool has_certain_gaps = true;       ///< No neighbours can do with less.
    double price = 0;                   ///< Of a unit of set-up time.

    /// A tour is a machine whose families are its nodes. Its depot is two tasks.
    Vars successors;
    int first_task = none, last_task = none;
    Table costs, banned;  ///< The latter has the overrun for an arc that may not be taken.

    [[nodiscard]] bool is_machine() const { return capacity == 1; }
};

/// `weight` times the largest of `floor` and the pieces or, for a step, 1 if that is above zero.
struct Charge {
    struct Piece {
        int task;
        bool at_end;
        Value slope, constant;
    };
    double weight = 1;
    Value floor = -far;
    bool is_step = false;
    std::vector<Piece> pieces;
};

/// The amounts should add up to at most `limit`.
struct Budget {
    std::vector<ByOption> amounts;
    Value limit = 0;
};

struct Problem {
    std::vector<Activity> tasks;
    std::vector<Choice> choices;
    std::vector<Facility> resources;
    std::vector<Tie> ties;
    std::vector<Budget> budgets;
    std::vector<Charge> charges;
    Value fixed_cost = 0;

    /// Whether nothing in it is a guess, so that a bound on its cost is one on the model's.
    bool is_certain = true;

    [[nodiscard]] int size() const { return static_cast<int>(tasks.size()); }
    /// A task that has its place whatever the others do, and that needs no set-up.
    [[nodiscard]] bool is_fixture(int task) const {
        const Way& way = tasks[task].ways[0];
        return tasks[task].is_pinned && tasks[task].choice == none &&
               std::ranges::none_of(way.machines, [&](const Booking& one) {
                   return resources[one.resource].gaps || one.until != none;
               });
    }
    /// The ways of a task that are worth trying.
    [[nodiscard]] std::span<const int> usable(int task) const {
        static constexpr std::array only{0};
        if (tasks[task].choice == none) return only;
        return choices[tasks[task].choice].usable;
    }
};

/// An answer to a problem.
struct Plan {
    std::vector<Value> starts;  ///< By task.
    std::vector<int> options;   ///< By choice.
    std::vector<int> order;     ///< The tasks, as each machine and tour takes them.
};

}  // namespace bezzel::scheduling
