#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/problems/io/dates.hpp>

namespace bezzel::project {

/// A bit for each day, from Monday.
using Weekdays = std::bitset<7>;
inline constexpr Weekdays monday_to_friday{0b11111};

/// What a plan's times mean. They count working time from 0, in units of 10^-places; with a
/// `first_day`, from the morning of that day. Nights, weekends and holidays take no time at all.
struct Calendar {
    int places = 0;
    std::optional<io::Date> first_day;
    Weekdays workdays{0b1111111};
    std::vector<io::Date> holidays;  ///< In order, and each on a workday.
    std::vector<TimeSpan> hours;     ///< Of work, in minutes after midnight. May be left unsaid.
    Value day = 1;                   ///< The length of a day of work.
    std::string unit;                ///< Set where a reader of the result could be in doubt.

    /// Whether its day of the week is one of work.
    [[nodiscard]] bool works_on(io::Date date) const;
    /// How many whole days of work lie before the morning of `date`; negative before `first_day`.
    [[nodiscard]] Value days_before(io::Date date) const;
    /// The minutes of work in a day before the clock shows `minute`, or in all of it.
    [[nodiscard]] Value minutes_before(Value minute = max_value) const;

    [[nodiscard]] std::string number(Value time) const { return io::Decimal{time, places}.text(); }
    /// The date on which work that begins at `time` is done, or without dates the number.
    [[nodiscard]] std::string beginning(Value time) const;
    /// The same for work that ends at `time`: its last day.
    [[nodiscard]] std::string ending(Value time) const;
    /// Such as "09:30". It needs `hours`.
    [[nodiscard]] std::string clock(Value time, bool is_end) const;
};

[[nodiscard]] std::size_t days_since_monday(io::Date date);
[[nodiscard]] std::string_view weekday_name(io::Date date);

/// Reads "Mon-Fri" or "Mon, Wed, Sat". Empty for any other text.
[[nodiscard]] std::optional<Weekdays> parse_weekdays(std::string_view text);
/// Reads "9-17" or "8:30-12, 13-17" as minutes after midnight.
[[nodiscard]] std::vector<TimeSpan> read_hours(std::string_view text, const io::Location& where);

/// Throws an Error that asks for --start, if the calendar has no first day.
void require_dates(const Calendar& calendar, const io::Location& where);

}  // namespace bezzel::project
