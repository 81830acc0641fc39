#include <bezzel/problems/project/calendar.hpp>

namespace bezzel::project {

namespace {

constexpr Value week = 7;
constexpr Value working_week = 5;
constexpr io::Date a_monday = std::chrono::year(1970) / 1 / 5;

Value floor_quotient(Value a, Value b) { return a / b - (a % b < 0 ? 1 : 0); }

/// Numbers the days of work. A Saturday or Sunday that is skipped gets the next Monday's number.
Value day_number(io::Date date, bool skips_weekends) {
    const Value days = (date - a_monday).count();
    const Value weeks = floor_quotient(days, week);
    return skips_weekends ? working_week * weeks + std::min(days - week * weeks, working_week)
                          : days;
}

io::Date numbered_day(Value number, bool skips_weekends) {
    const Value weekends = skips_weekends ? floor_quotient(number, working_week) : 0;
    return a_monday + std::chrono::days(number + (week - working_week) * weekends);
}

}  // namespace

Value Calendar::days_before(io::Date date) const {
    return day_number(date, skips_weekends) - day_number(first_day.value(), skips_weekends);
}

std::string Calendar::beginning(Value time) const {
    if (!first_day) return number(time);
    const Value days = floor_quotient(time, io::Decimal{1, 0}.scaled(places));
    const io::Date date =
        numbered_day(day_number(*first_day, skips_weekends) + days, skips_weekends);
    constexpr io::Date last_date = std::chrono::year(9999) / 12 / 31;
    return date > last_date ? "day " + number(time) : io::iso_text(date);
}

std::string Calendar::ending(Value time) const {
    return first_day ? beginning(time - 1) : number(time);
}

}  // namespace bezzel::project
