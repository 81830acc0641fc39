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
};

struct Supply {
    std::string name;
    Value capacity = 0;
    int places = 0;  ///< Its amounts count in units of 10^-places.

    [[nodiscard]] std::string text(Value amount) const {
        return io::Decimal{amount, places}.text();
    }
};

enum class Aim { makespan, lateness };

struct Plan {
    std::vector<Activity> tasks;
    std::vector<Supply> resources;
    Aim aim = Aim::makespan;
    Calendar calendar;
    int weight_places = 0;

    [[nodiscard]] int size() const { return static_cast<int>(tasks.size()); }
};

inline constexpr int max_tasks = 1'000'000;
/// For a time, an amount or a weight, in its smallest unit.
inline constexpr Value max_number = 100'000'000'000;

/// Describes the first fault in a schedule, or in the cost that it states.
[[nodiscard]] std::optional<std::string> find_fault(const Plan& plan, const Schedule& schedule);

}  // namespace bezzel::project
