// The violations of cumulative, of set-up times and of calendars.

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// The area above the capacity.
class Overload final : public Violation {
public:
    Overload(std::size_t tasks, Tuple values) : Violation(values), tasks_(tasks) {
        tally_ = share_of(tasks_);
    }

    std::optional<Remedy> remedy(Random& random) override {
        constexpr int most_tried = 8;
        for (int tries = 0; tries < most_tried && tasks_ > 0; ++tries) {
            const std::size_t task = random.below(tasks_);
            if (share_of(task) == 0) continue;
            const TaskAt own(values_, task);
            const auto meets = [&](std::size_t number) {
                const TaskAt other(values_, number);
                return number != task && other.present && other.start < own.end &&
                       own.start < other.end;
            };
            const TaskAt other(values_, any_of(tasks_, random, meets).value_or(task));
            return step_aside(values_, task * TaskAt::width, {other.start, other.end}, random);
        }
        return std::nullopt;
    }

private:
    void change(std::size_t position, Value value) override {
        tally_ -= share_of(position / TaskAt::width);
        values_[position] = value;
        tally_ += share_of(position / TaskAt::width);
    }

    static Value is_absurd(const TaskAt& task) {
        return task.present && (task.end < task.start || task.demand < 0) ? 1 : 0;
    }

    /// What would be gone without the task. The capacity stands after the last, and has it all.
    Wide share_of(std::size_t number) {
        if (number == tasks_) {
            list_changes({-4 * max_value, 4 * max_value});
            Wide total = area_above(values_.back()) + (values_.back() < 0 ? 1 : 0);
            for (std::size_t i = 0; i < tasks_; ++i) total += is_absurd(TaskAt(values_, i));
            return total;
        }
        const TaskAt task(values_, number);
        if (!task.present || task.end <= task.start || task.demand <= 0) return is_absurd(task);
        list_changes({task.start, task.end});
        return area_above(values_.back()) -
               area_above(std::max<Value>(values_.back(), 0) + task.demand);
    }

    void list_changes(TimeSpan window) {
        changes_.clear();
        for (std::size_t i = 0; i < tasks_; ++i) {
            const TaskAt task(values_, i);
            const Value start = std::max(task.start, window.from);
            const Value end = std::min(task.end, window.to);
            if (!task.present || start >= end || task.demand <= 0) continue;
            changes_.emplace_back(start, task.demand);
            changes_.emplace_back(end, -task.demand);
        }
        std::ranges::sort(changes_);
        effort_ += tasks_ + 8 * changes_.size();
    }

    [[nodiscard]] Wide area_above(Value level) const {
        Wide area = 0, excess = -std::max<Value>(level, 0);
        Value since = 0;
        for (const auto& [time, change] : changes_) {
            if (excess > 0) area += excess * (time - since);
            excess += change;
            since = time;
        }
        return area;
    }

    std::size_t tasks_;
    std::vector<std::pair<Value, Value>> changes_;  // in the load, with their times
};

/// By how much each task starts too soon after the one before, and by how much the total is off.
class HurriedSetups final : public Violation {
public:
    HurriedSetups(const SetupFields& rule, Tuple values) : Violation(values), rule_(rule) {
        for (std::size_t task = 0; task < rule.tasks().size(); ++task) line_up(task, 1);
    }

    Value amount() override {
        const Wide off = rule_.total() ? total_ - values_.back() : 0;
        return static_cast<Value>(std::min<Wide>(tally_ + std::max(off, -off), max_value));
    }

    std::optional<Remedy> remedy(Random& random) override {
        const auto is_early = [&](std::size_t place) {
            return TaskAt(values_, line_[place]).start < ready(before(place), line_[place]);
        };
        const std::optional<std::size_t> place = any_of(line_.size(), random, is_early);
        if (!place && !rule_.total()) return std::nullopt;
        if (!place) return Remedy{values_.size() - 1, static_cast<Value>(total_)};
        const std::size_t task = line_[*place];
        return Remedy{task * TaskAt::width, ready(before(*place), task)};
    }

private:
    static constexpr std::size_t nobody = -1;

    void change(std::size_t position, Value value) override {
        const std::size_t task = position / TaskAt::width;
        if (task < rule_.tasks().size()) line_up(task, -1);
        values_[position] = value;
        if (task < rule_.tasks().size()) line_up(task, 1);
    }
    void revert(std::size_t position, Value value) override { change(position, value); }

    [[nodiscard]] std::size_t before(std::size_t place) const {
        return place == 0 ? nobody : line_[place - 1];
    }
    [[nodiscard]] Value setup(std::size_t from, std::size_t to) const {
        const std::vector<Value>& initial = rule_.times().initial();
        if (from != nobody) return rule_.setup(from, to);
        return initial.empty() ? 0 : initial[rule_.families()[to]];
    }
    /// The earliest start of `to`, if it follows `from`.
    [[nodiscard]] Value ready(std::size_t from, std::size_t to) const {
        if (from != nobody) return TaskAt(values_, from).end + setup(from, to);
        return rule_.times().initial().empty() ? -max_value : setup(from, to);
    }
    void count_neighbours(std::size_t from, std::size_t to, Value sign) {
        if (to == nobody) return;
        tally_ += sign * std::max<Value>(ready(from, to) - TaskAt(values_, to).start, 0);
        total_ += sign * setup(from, to);
    }

    /// Puts the task into the line if `sign` is 1, and takes it out if it is -1.
    void line_up(std::size_t task, Value sign) {
        const TaskAt own(values_, task);
        if (!own.present) return;
        const auto key = [&](std::size_t number) {
            const TaskAt one(values_, number);
            return std::tuple(one.start, one.end, number);
        };
        const std::size_t place =
            std::ranges::lower_bound(line_, key(task), {}, key) - line_.begin();
        if (sign < 0) line_.erase(line_.begin() + place);
        const std::size_t next = place < line_.size() ? line_[place] : nobody;
        count_neighbours(before(place), next, -sign);
        count_neighbours(before(place), task, sign);
        count_neighbours(task, next, sign);
        if (own.end < own.start) tally_ += sign;
        if (sign > 0) line_.insert(line_.begin() + place, task);
        effort_ += 40 + line_.size() / 16;
    }

    const SetupFields& rule_;
    std::vector<std::size_t> line_;  // the tasks that are present, in order
    Wide total_ = 0;                 // of their set-up times
};

/// How far the task is from a start that will do, and from the duration that it then needs.
class OffCalendar final : public Violation {
public:
    OffCalendar(const CalendarFields& rule, Tuple values) : Violation(values), rule_(rule) {}

    Value amount() override {
        if (values_[2] == 0) return 0;
        effort_ += 30;
        const auto [early, late] = nearest_starts();
        const Wide away = std::min(Wide{values_[0]} - early, Wide{late} - values_[0]);
        return static_cast<Value>(
            std::min<Wide>(away + std::abs(duration_needed() - values_[1]), max_value));
    }

    std::optional<Remedy> remedy(Random& random) override {
        const auto [early, late] = nearest_starts();
        if (early == late) return Remedy{1, duration_needed()};
        return Remedy{0, random.below(2) == 0 ? early : late};
    }

private:
    [[nodiscard]] Interval nearest_starts() const {
        const Value start = values_[0], length = rule_.work ? 1 : values_[1];
        if (rule_.work.value_or(length) <= 0) return {start, start};
        return {rule_.calendar.last_fit(start, length), rule_.calendar.next_fit(start, length)};
    }
    [[nodiscard]] Value duration_needed() const {
        if (!rule_.work) return std::max<Value>(values_[1], 0);
        const Value start = nearest_starts().max;
        return *rule_.work == 0 ? 0 : rule_.calendar.finish(start, *rule_.work) - start;
    }

    const CalendarFields& rule_;
};

}  // namespace

Violation::Remedy step_aside(Tuple values, std::size_t start, TimeSpan other, Random& random) {
    switch (random.below(3)) {
        case 0: return {start, other.to};
        case 1: return {start, other.from - values[start + 1]};
        default: return {start + random.below(3)};
    }
}

std::unique_ptr<Violation> violation_of_cumulative(const Resource& rule, Tuple values) {
    return std::make_unique<Overload>(rule.tasks().size(), values);
}

std::unique_ptr<Violation> violation_of(const SetupFields& rule, Tuple values) {
    return std::make_unique<HurriedSetups>(rule, values);
}

std::unique_ptr<Violation> violation_of(const CalendarFields& rule, Tuple values) {
    return std::make_unique<OffCalendar>(rule, values);
}

}  // namespace bezzel::local
