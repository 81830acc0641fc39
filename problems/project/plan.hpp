// A project: tasks that come after one another, have their own limits in time, and share resources
// of limited capacity.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/constraints/scheduling/workload.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/project/calendar.hpp>

namespace bezzel::project {

using scheduling::Schedule;
using scheduling::Use;

/// The start or end of the task that has this link comes at least `lag` after that of `task`.
struct Link {
    int task = 0;
    bool from_start = false;
    bool to_end = false;
    Value lag = 0;  ///< May be negative.
};

/// What an earlier plan said of a task.
struct Earlier {
    Value start = 0;
    std::optional<int> way;  ///< If it named one; -1 for one that there is no longer.
    bool has_begun = false;  ///< Then it stays as it was.
};

struct Activity {
    std::string name;
    Value duration = 0;
    std::vector<int> after;  ///< The tasks that must end before it starts.
    std::vector<Use> uses;
    Value release = 0;
    std::optional<Value> deadline;  ///< It must end by then.
    std::optional<Value> fixed_start;
    std::optional<Value> due;  ///< It should end by then.
    Value weight = 1;          ///< The cost of each unit of time that it ends after `due`.
    io::Location where;

    std::vector<Link> links;  ///< Those that `after` cannot state.
    /// If there is a choice of people or machines: all that it uses in each case, `uses` included.
    std::vector<std::vector<Use>> ways;
    /// The rows right below a summary. It lasts from their first start to their last end.
    std::vector<int> parts;
    int family = 0;
    Value work_done = 0;  ///< Before the plan begins. `duration` is what is left.
    bool is_finished = false;
    std::optional<Earlier> earlier;

    [[nodiscard]] bool is_summary() const { return !parts.empty(); }
    [[nodiscard]] int way_count() const { return std::max(1, static_cast<int>(ways.size())); }
    [[nodiscard]] const std::vector<Use>& uses_in(int way) const {
        return ways.empty() ? uses : ways[way];
    }
    /// `after` and `links`.
    [[nodiscard]] std::vector<Link> all_links() const;
};

/// By family: the time from a task to the next on one machine, and before its first.
struct Setups {
    std::vector<std::vector<Value>> between;
    std::vector<Value> first;
};

struct Supply {
    std::string name;
    Value capacity = 0;
    int places = 0;      ///< Its amounts count in units of 10^-places.
    std::string column;  ///< For a person or a machine: the heading under which it is listed.
    /// A task that uses it does not start in these, and pauses over them.
    std::vector<TimeSpan> time_off;
    std::optional<Setups> setups;  ///< It then does one task at a time.

    [[nodiscard]] std::string text(Value amount) const {
        return io::Decimal{amount, places}.text();
    }
};

enum class Aim { makespan, lateness, changes };

struct Plan {
    std::vector<Activity> tasks;
    std::vector<Supply> resources;
    Aim aim = Aim::makespan;
    Calendar calendar;
    int weight_places = 0;
    std::vector<std::string> families;
    std::optional<Value> now;  ///< In re-planning: what has not begun starts no sooner.
    /// Time off that comes every week is listed up to this time, which loses no best schedule.
    std::optional<Value> listed_until;

    [[nodiscard]] int size() const { return static_cast<int>(tasks.size()); }
    /// Whether it has no links but `after`, and no choices, summaries, time off, set-ups or past.
    [[nodiscard]] bool is_plain() const;
    /// The people and machines that a task takes in one of its ways, by name.
    [[nodiscard]] std::string team_of(const Activity& task, int way) const;
};

inline constexpr int max_tasks = 1'000'000;
/// For a time, an amount or a weight, in its smallest unit.
inline constexpr Value max_number = 100'000'000'000;

/// A schedule without choices takes each task's first way.
[[nodiscard]] inline int way_of(const Schedule& schedule, int task) {
    return schedule.choices.empty() ? 0 : schedule.choices[task];
}

/// Describes the first fault in a schedule, or in the cost that it states.
[[nodiscard]] std::optional<std::string> find_fault(const Plan& plan, const Schedule& schedule);

}  // namespace bezzel::project
