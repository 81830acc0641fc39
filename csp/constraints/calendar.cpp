#include <fmt/core.h>

#include <bezzel/csp/constraints/calendar.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

std::vector<TimeSpan> merged_spans(std::vector<TimeSpan> spans) {
    std::ranges::sort(spans, {}, &TimeSpan::from);
    std::vector<TimeSpan> merged;
    for (const auto [from, to] : spans) {
        if (checked(to) < checked(from))
            throw Error(fmt::format("the time from {} to {} ends before it begins", from, to));
        if (!merged.empty() && from <= merged.back().to) {
            merged.back().to = std::max(merged.back().to, to);
        } else if (from < to) {
            merged.push_back({from, to});
        }
    }
    return merged;
}

/// Keeps the bounds of one task's start and end on times that the calendar allows.
class CalendarBounds final : public Propagator {
public:
    CalendarBounds(Engine& engine, const CalendarFields& rule)
        : Propagator(Cost::constant),
          calendar_(rule.calendar),
          work_(rule.work),
          task_(rule.task()),
          end_(work_ ? post_end(engine, task_) : Var()) {
        for (const Var x : {task_.start, task_.duration, Var(task_.present), end_}) {
            if (!x.is_constant()) engine.wake_on(*this, x, On::bounds);
        }
    }

    bool propagate(Store& store) override {
        if (store.is_false(task_.present)) return retire(store);
        return work_ ? pause(store, *work_) : fit(store);
    }

private:
    /// `atom` follows from two others if the task is present.
    bool conclude(Store& store, Atom atom, Atom one, Atom other = always) const {
        const bool is_present = store.is_true(task_.present);
        if (!is_present && !store.is_false(atom)) return true;
        return store.enforce(is_present ? atom : !Atom(task_.present), [&](Reason& reason) {
            reason.add(one, other, is_present ? Atom(task_.present) : !atom);
        });
    }

    bool fit(Store& store) const {
        const Var start = task_.start, duration = task_.duration;
        const Value first = store.min(start), last = store.max(start);
        const Value length = store.min(duration);
        if (length > 0 && !(conclude(store, start >= calendar_.next_fit(first, length),
                                     start >= first, duration >= length) &&
                            conclude(store, start <= calendar_.last_fit(last, length),
                                     start <= last, duration >= length)))
            return false;
        const std::span<const TimeSpan> breaks = calendar_.breaks();
        const auto next = std::ranges::upper_bound(breaks, last, {}, &TimeSpan::to);
        return next == breaks.end() ||
               conclude(store, duration <= std::max<Value>(next->from - first, 0), start >= first,
                        start < next->to);
    }

    bool pause(Store& store, Value work) const {
        const Var start = task_.start;
        const Value first = store.min(start), last = store.max(start);
        const Value first_end = store.min(end_), last_end = store.max(end_);
        const Value too_soon = calendar_.last_start(first_end - 1, work);
        return conclude(store, start >= calendar_.next_fit(first, 1), start >= first) &&
               conclude(store, start <= calendar_.last_fit(last, 1), start <= last) &&
               conclude(store, end_ >= calendar_.finish(first, work), start >= first) &&
               conclude(store, end_ <= calendar_.finish(last, work), start <= last) &&
               conclude(store, start > too_soon, end_ >= first_end) &&
               conclude(store, start <= calendar_.last_start(last_end, work), end_ <= last_end);
    }

    WorkCalendar calendar_;
    std::optional<Value> work_;
    Task task_;
    Var end_;
};

class CalendarRule final : public CalendarFields {
public:
    CalendarRule(const Task& task, const WorkCalendar& given, std::optional<Value> amount)
        : CalendarFields({task.start, task.duration, task.present}) {
        calendar = given;
        work = amount;
    }

    [[nodiscard]] std::string kind() const override {
        return work ? "pauses_over_breaks" : "fits_between_breaks";
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const Value start = values[0], duration = values[1];
        if (values[2] == 0) return true;
        if (work.value_or(duration) <= 0) return duration == 0;
        if (!work) return calendar.next_fit(start, duration) == start;
        return calendar.next_fit(start, 1) == start &&
               calendar.finish(start, *work) == start + duration;
    }

    void validate(const Model& model) const override {
        const Interval end = bounds_of(model, task().end());
        checked(Wide{std::max(end.max, -end.min)} + work.value_or(0));
    }

    void post(Engine& engine) const override {
        const Task bound = task();
        engine.add_clause({!bound.present, bound.duration >= work.value_or(0)});
        if (work == 0 || (work && calendar.breaks().empty())) {
            engine.add_clause({!bound.present, bound.duration <= *work});
        } else if (!calendar.breaks().empty()) {
            engine.add<CalendarBounds>(*this);
        }
    }
};

}  // namespace

WorkCalendar WorkCalendar::with_breaks(std::vector<TimeSpan> breaks) {
    Data data{merged_spans(std::move(breaks))};
    Value lost = 0;
    for (const auto [from, to] : data.breaks) {
        data.clock.push_back(from - lost);
        lost += to - from;
    }
    WorkCalendar made;
    if (!data.breaks.empty()) made.data_ = std::make_shared<const Data>(std::move(data));
    return made;
}

WorkCalendar WorkCalendar::with_shifts(std::vector<TimeSpan> shifts) {
    std::vector<TimeSpan> breaks{{-max_value, max_value}};
    for (const auto [from, to] : merged_spans(std::move(shifts))) {
        breaks.back().to = from;
        breaks.push_back({to, max_value});
    }
    return with_breaks(std::move(breaks));
}

Value WorkCalendar::next_fit(Value time, Value length) const {
    const std::span<const TimeSpan> all = breaks();
    for (auto next = std::ranges::upper_bound(all, time, {}, &TimeSpan::to);
         next != all.end() && next->from < time + length; ++next)
        time = next->to;
    return time;
}

Value WorkCalendar::last_fit(Value time, Value length) const {
    const std::span<const TimeSpan> all = breaks();
    for (auto after = std::ranges::lower_bound(all, time + length, {}, &TimeSpan::from);
         after != all.begin() && after[-1].to > time; --after)
        time = after[-1].from - length;
    return time;
}

Value WorkCalendar::worked_by(Value time) const {
    const auto begun =
        std::ranges::upper_bound(data_->breaks, time, {}, &TimeSpan::from) - data_->breaks.begin();
    if (begun == 0) return time;
    return data_->clock[begun - 1] + std::max<Value>(time - data_->breaks[begun - 1].to, 0);
}

Value WorkCalendar::time_at(Value worked, std::ptrdiff_t passed) const {
    return passed == 0 ? worked
                       : data_->breaks[passed - 1].to + (worked - data_->clock[passed - 1]);
}

Value WorkCalendar::finish(Value start, Value work) const {
    if (!data_) return start + work;
    const Value worked = worked_by(start) + work;
    return time_at(worked, std::ranges::lower_bound(data_->clock, worked) - data_->clock.begin());
}

Value WorkCalendar::last_start(Value end, Value work) const {
    if (!data_) return end - work;
    const Value worked = worked_by(end) - work;
    return time_at(worked, std::ranges::upper_bound(data_->clock, worked) - data_->clock.begin());
}

Constraint CalendarFields::over(const Task& other) const {
    return make_constraint<CalendarRule>(other, calendar, work);
}

Constraint fits_between_breaks(const Task& task, const WorkCalendar& calendar) {
    return make_constraint<CalendarRule>(task, calendar, std::nullopt);
}

Constraint pauses_over_breaks(const Task& task, Value work, const WorkCalendar& calendar) {
    if (work < 0) throw Error(fmt::format("a task's work is {}", work));
    return make_constraint<CalendarRule>(task, calendar, checked(work));
}

}  // namespace bezzel
