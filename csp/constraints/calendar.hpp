// Nights, weekends and maintenance: times at which no work is done.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// When work can be done. Copies share their data.
class WorkCalendar {
public:
    /// Always open.
    WorkCalendar() = default;
    /// Open but for these breaks, or only in these shifts. They may overlap and come in any order.
    /// Each throws an Error if one ends before it begins.
    static WorkCalendar with_breaks(std::vector<TimeSpan> breaks);
    static WorkCalendar with_shifts(std::vector<TimeSpan> shifts);

    /// In order, and apart from each other.
    [[nodiscard]] std::span<const TimeSpan> breaks() const {
        return data_ ? data_->breaks : std::span<const TimeSpan>();
    }

    /// The first start from `time` on, and the last up to it, at which `length` meets no break.
    [[nodiscard]] Value next_fit(Value time, Value length) const;
    [[nodiscard]] Value last_fit(Value time, Value length) const;
    /// When `work`, which is above zero, is done if it begins at `start` and pauses over breaks.
    [[nodiscard]] Value finish(Value start, Value work) const;
    /// The last start at which it is done by `end`.
    [[nodiscard]] Value last_start(Value end, Value work) const;

private:
    struct Data {
        std::vector<TimeSpan> breaks;
        std::vector<Value> clock;  // by break: what `worked_by` gives during it
    };
    /// A clock that stands still during breaks.
    [[nodiscard]] Value worked_by(Value time) const;
    /// The time at which it shows `worked`, once the first `passed` breaks are over.
    [[nodiscard]] Value time_at(Value worked, std::ptrdiff_t passed) const;

    std::shared_ptr<const Data> data_;
};

/// If the task is present, its duration is not negative and it overlaps no break.
Constraint fits_between_breaks(const Task& task, const WorkCalendar& calendar);

/// If the task is present, it starts outside the breaks and ends as soon as `work` is done, so its
/// duration is `work` plus the breaks that it spans. Without work it has no length and starts
/// anywhere. Throws an Error if `work` is negative.
Constraint pauses_over_breaks(const Task& task, Value work, const WorkCalendar& calendar);

/// The scope is the task's start, duration and presence.
struct CalendarFields : RuleOf<RuleKind::calendar> {
    using RuleOf::RuleOf;
    WorkCalendar calendar;
    std::optional<Value> work;  ///< For a task that pauses.

    [[nodiscard]] Task task() const { return {scope()[0], scope()[1], BoolVar(scope()[2])}; }
    /// The same rule for another task.
    [[nodiscard]] Constraint over(const Task& other) const;
};

}  // namespace bezzel
