#include <array>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <bezzel/problems/project/calendar.hpp>

namespace bezzel::project {

namespace {

constexpr Value whole_week = 7;
constexpr Value one_hour = 60;
constexpr io::Date a_monday = std::chrono::year(1970) / 1 / 5;

Value floor_quotient(Value a, Value b) { return a / b - (a % b < 0 ? 1 : 0); }

/// Numbers the days of work. Any other day gets the number of the next.
Value day_number(const Calendar& calendar, io::Date date) {
    const Value weeks = floor_quotient((date - a_monday).count(), whole_week);
    const Weekdays earlier = calendar.workdays << (whole_week - days_since_monday(date));
    return weeks * static_cast<Value>(calendar.workdays.count()) +
           static_cast<Value>(earlier.count()) -
           (std::ranges::lower_bound(calendar.holidays, date) - calendar.holidays.begin());
}

/// The ends of a range such as "9-17" or "Mon to Fri".
std::vector<std::string> ends_in(std::string_view range) {
    std::string text = io::fold(range);
    for (const char* dash : {" to ", "–"}) boost::replace_all(text, dash, "-");
    const std::vector<std::string_view> ends = io::split(text, "-");
    return {ends.begin(), ends.end()};
}

std::optional<Value> parse_clock(std::string_view text) {
    const std::vector<std::string_view> parts = io::split(text, ":");
    if (parts.empty() || parts.size() > 2) return std::nullopt;
    const Value hours = io::parse_integer(parts[0]).value_or(-1);
    const Value minutes = parts.size() == 1 ? 0 : io::parse_integer(parts[1]).value_or(-1);
    if (hours < 0 || minutes < 0 || minutes >= one_hour || hours > (minutes == 0 ? 24 : 23))
        return std::nullopt;
    return hours * one_hour + minutes;
}

}  // namespace

std::size_t days_since_monday(io::Date date) {
    return std::chrono::weekday(date).iso_encoding() - 1;
}

std::string_view weekday_name(io::Date date) {
    constexpr std::array names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                               "Friday", "Saturday", "Sunday"};
    return names.at(days_since_monday(date));
}

bool Calendar::works_on(io::Date date) const { return workdays[days_since_monday(date)]; }

Value Calendar::days_before(io::Date date) const {
    return day_number(*this, date) - day_number(*this, first_day.value());
}

Value Calendar::minutes_before(Value minute) const {
    constexpr Value usual_day = 8 * one_hour;
    Value minutes = hours.empty() ? usual_day : 0;
    for (const auto [from, to] : hours) minutes += std::clamp(minute, from, to) - from;
    return minutes;
}

std::string Calendar::beginning(Value time) const {
    if (!first_day) return number(time);
    const Value wanted = day_number(*this, *first_day) + floor_quotient(time, day);
    io::Date low = std::chrono::year(1) / 1 / 1;
    io::Date high = std::chrono::year(10'000) / 1 / 1;
    if (wanted < day_number(*this, low) || wanted >= day_number(*this, high))
        return "day " + number(time);
    while ((high - low).count() > 1) {
        const io::Date middle = low + (high - low) / 2;
        (day_number(*this, middle) <= wanted ? low : high) = middle;
    }
    return io::iso_text(low);
}

std::string Calendar::ending(Value time) const {
    return first_day ? beginning(time - 1) : number(time);
}

std::string Calendar::clock(Value time, bool is_end) const {
    const Value into_day = time - day * floor_quotient(is_end ? time - 1 : time, day);
    auto left = static_cast<Value>(Wide{into_day} * minutes_before() / day);
    Value minute = 0;
    for (const auto [from, to] : hours) {
        minute = from + left;
        if (minute < to || (is_end && minute == to)) break;
        left -= to - from;
    }
    return fmt::format("{:02}:{:02}", minute / one_hour, minute % one_hour);
}

std::optional<Weekdays> parse_weekdays(std::string_view text) {
    Weekdays days;
    for (const std::string_view range : io::split(text, ",;")) {
        const std::vector<std::string> ends = ends_in(range);
        if (ends.empty() || ends.size() > 2) return std::nullopt;
        const auto first = io::parse_weekday(ends.front()), last = io::parse_weekday(ends.back());
        if (!first || !last) return std::nullopt;
        for (auto day = *first; day != *last; ++day) days.set(day.iso_encoding() - 1);
        days.set(last->iso_encoding() - 1);
    }
    return days.any() ? std::optional(days) : std::nullopt;
}

std::vector<TimeSpan> read_hours(std::string_view text, const io::Location& where) {
    const std::string fault =
        "expected rising times of one day, such as 9-17 or 8:30-12,13-17, not " +
        io::in_quotes(text);
    std::vector<TimeSpan> hours;
    for (const std::string_view range : io::split(text, ",;")) {
        const std::vector<std::string> ends = ends_in(range);
        if (ends.size() != 2) where.fail(fault);
        const auto from = parse_clock(ends[0]), to = parse_clock(ends[1]);
        if (!from || !to || *from >= *to || (!hours.empty() && *from < hours.back().to))
            where.fail(fault);
        hours.push_back({*from, *to});
    }
    if (hours.empty()) where.fail(fault);
    return hours;
}

void require_dates(const Calendar& calendar, const io::Location& where) {
    if (!calendar.first_day)
        where.fail("this is a date, so say on which day the project begins: --start YYYY-MM-DD");
}

}  // namespace bezzel::project
