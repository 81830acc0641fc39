#include <cmath>

#include <fmt/core.h>

#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/project/plan.hpp>
#include <bezzel/problems/project/times.hpp>

namespace bezzel::project {
namespace {

/// No file can spell this unit.
constexpr const char* as_result = "(result)";

/// Drops zeros at the end, and digits that do not fit.
io::Decimal decimal_of(Wide units, int places) {
    constexpr Wide most = 999'999'999'999'999'999;
    const auto is_long = [&] { return units > most || units < -most; };
    for (; places > 0 && (units % 10 == 0 || is_long() || places > io::max_decimal_digits);
         --places)
        units /= 10;
    // Scale refuses so large a number, and names its line.
    return {static_cast<Value>(std::clamp(units, -most, most)), places};
}

Value days_in_week(const Calendar& calendar) {
    const bool is_unsaid = !calendar.first_day && calendar.workdays.all();
    return static_cast<Value>((is_unsaid ? monday_to_friday : calendar.workdays).count());
}

/// The seconds of work in a unit, or 0 if it has no fixed length.
Value seconds_in(std::string_view unit, const Calendar& calendar) {
    constexpr Value sixty = 60;
    if (unit == "seconds") return 1;
    if (unit == "minutes") return sixty;
    if (unit == "hours") return sixty * sixty;
    const Value day = calendar.minutes_before() * sixty;
    if (unit == "days") return day;
    return unit == "weeks" ? day * days_in_week(calendar) : 0;
}

/// Empty if three more decimal places cannot hold it. A formula's fraction is not exact anyway.
std::optional<io::Decimal> converted(io::Decimal number, Value from, Value to) {
    const Wide scaled = Wide{number.units} * from * 1000;
    if (scaled % to != 0 && number.places <= io::Scale::rounded_places) return std::nullopt;
    return decimal_of(scaled / to, number.places + 3);
}

}  // namespace

io::Amount share_of(const io::Amount& amount, io::Decimal share) {
    return {
        decimal_of(Wide{amount.number.units} * share.units, amount.number.places + share.places),
        amount.unit};
}

void Times::bind(Value& target, const io::Amount& time, const io::Location& where) {
    target = 0;
    if (time.number.units == 0) return;
    Group& group = groups_[time.unit == "%" ? "" : time.unit];
    group.times.emplace_back(&target, time.number);
    if (const double size = std::abs(time.number.approximately()); size > group.largest) {
        group.largest = size;
        group.largest_at = where;
    }
}

void Times::bind_duration(Value& target, const io::Amount& time, const io::Location& where) {
    bind(target, time, where);
    if (time.number.units != 0) ++groups_[time.unit == "%" ? "" : time.unit].durations;
}

void Times::bind_result(Value& target, const io::Amount& time, const io::Location& where) {
    bind(target, {time.number, time.unit.empty() ? as_result : time.unit}, where);
}

std::string Times::commonest_unit() const {
    const auto durations = [](const auto& entry) {
        return std::pair(entry.second.durations, entry.first != as_result);
    };
    return groups_.empty() ? "" : std::ranges::max_element(groups_, {}, durations)->first;
}

std::string Times::bare_unit(const Calendar& calendar) const {
    const Group& bare = groups_.at("");
    std::vector<std::string> of_durations, of_all;
    for (const auto& [unit, group] : groups_) {
        if (unit.empty() || unit == as_result) continue;
        of_all.push_back(unit);
        if (group.durations > 0) of_durations.push_back(unit);
    }
    // Days are what people leave unsaid.
    if (std::ranges::count(of_durations, "days") > 0 ||
        (of_durations.empty() && calendar.first_day))
        return "days";
    if (of_all.empty()) return "";
    if (of_durations.empty() && of_all.size() == 1) return of_all[0];
    if (of_durations.size() == 1 && bare.durations == 0) return of_durations[0];
    bare.largest_at.fail(
        fmt::format("some numbers are in {} and some have no unit; give each its unit", of_all[0]));
}

void Times::merge(const std::string& from, const std::string& into) {
    if (from == into || !groups_.contains(from)) return;
    const Group source = std::move(groups_.extract(from).mapped());
    Group& group = groups_[into];
    group.times.insert(group.times.end(), source.times.begin(), source.times.end());
    group.durations += source.durations;
    if (source.largest <= group.largest) return;
    group.largest = source.largest;
    group.largest_at = source.largest_at;
}

/// Takes the unit of most durations, or else the next finer one in which every time is exact.
std::string Times::convert_to_one_unit(const Calendar& calendar, io::Reading& reading) {
    const std::string commonest = commonest_unit();
    for (const auto& [unit, group] : groups_) {
        if (seconds_in(unit, calendar) == 0)
            group.largest_at.fail(
                fmt::format("beside dates or other units, give times in minutes, hours, days or "
                            "weeks, not in {}",
                            unit));
    }
    const auto is_exact_in = [&](Value to) {
        return std::ranges::all_of(groups_, [&](const auto& entry) {
            const Value from = seconds_in(entry.first, calendar);
            return std::ranges::all_of(entry.second.times, [&](const auto& time) {
                return converted(time.second, from, to).has_value();
            });
        });
    };
    std::string chosen = "seconds";
    for (const char* unit : {"days", "hours", "minutes"}) {
        const Value to = seconds_in(unit, calendar);
        if ((to > seconds_in(commonest, calendar) && unit != commonest) || !is_exact_in(to))
            continue;
        chosen = unit;
        break;
    }
    for (auto& [unit, group] : groups_) {
        const Value from = seconds_in(unit, calendar), to = seconds_in(chosen, calendar);
        for (auto& [target, number] : group.times) number = converted(number, from, to).value();
    }
    const auto has = [&](const char* unit) { return groups_.contains(unit); };
    std::string note = "times are in " + chosen;
    if ((has("days") || has("weeks")) && (has("hours") || has("minutes") || has("seconds")))
        note += fmt::format(", a day is {:g} hours",
                            static_cast<double>(calendar.minutes_before()) / 60);
    if (has("weeks")) note += fmt::format(", a week is {} days", days_in_week(calendar));
    reading.note(note);
    return chosen;
}

void Times::settle(Calendar& calendar, io::Reading& reading) {
    if (groups_.contains("")) merge("", bare_unit(calendar));
    if (calendar.first_day) bind(calendar.day, {{1}, "days"}, {"--start"});
    merge(as_result, commonest_unit());
    if (groups_.size() > 1) calendar.unit = convert_to_one_unit(calendar, reading);
    io::Scale scale(max_number, io::Rounding::down, true);
    for (const auto& [unit, group] : groups_) {
        for (const auto& [target, number] : group.times) scale.add({number}, group.largest_at);
    }
    scale.settle(reading);
    calendar.places = scale.places();
    for (const auto& [unit, group] : groups_) {
        for (const auto& [target, number] : group.times) *target = scale.whole(number);
    }
}

}  // namespace bezzel::project
