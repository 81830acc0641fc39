// The readers of a project's other tables: time off, set-up times and an earlier result. Their
// times are known only once `Times` is settled, so two of them have a second step.

#pragma once

#include <deque>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/schema.hpp>
#include <bezzel/problems/project/plan.hpp>
#include <bezzel/problems/project/times.hpp>

namespace bezzel::project {

/// What the readers of one plan's tables share. The plan has its tasks and resources.
struct Shared {
    Plan& plan;
    Times& times;
    io::DateReader& dates;
    io::Reading& reading;
};

/// By task: how many per cent are done, if the sheet says so.
using Progress = std::vector<std::optional<int>>;

/// The resources that have this name, or are listed under this heading.
[[nodiscard]] std::vector<int> resources_called(std::string_view name, const io::Location& where,
                                                const Plan& plan);

class TimeOffTable {
public:
    /// Gives the calendar its holidays at once.
    TimeOffTable(std::optional<io::Records> records, Shared shared);
    /// Gives the resources their time off, up to `horizon` at least. The rest of the plan is
    /// complete.
    void finish(Value horizon);

private:
    struct Absence {
        std::vector<int> resources;
        std::optional<Weekdays> weekly;
        std::optional<std::pair<io::Date, io::Date>> dates;  // the first and the last
        std::optional<TimeSpan> span;  // in each of those days, or else in the plan
        io::Location where;
    };
    void read_row(const io::Row& row);
    void add_days(const Absence& absence, io::Date first, io::Date last);
    [[nodiscard]] Value weekly_horizon() const;

    Shared shared_;
    std::deque<Absence> absences_;
    std::size_t spans_ = 0;
};

/// `families` are the tasks' cells.
void read_setups(io::Records records, const std::vector<io::Cell>& families, Shared shared);

class EarlierPlan {
public:
    EarlierPlan(std::optional<io::Records> records, const std::optional<std::string>& from,
                const io::Names& tasks, Shared shared);
    /// Sets each task's `earlier`, and the time at which a finished one ended.
    void finish(const Progress& progress);

private:
    struct Entry {
        int task;
        Value start = 0, end = 0;
        std::optional<io::Date> first_day, last_day;
        std::string who;
        io::Location where;
    };

    Plan& plan_;
    std::deque<Entry> entries_;
};

}  // namespace bezzel::project
