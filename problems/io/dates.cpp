#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <fmt/core.h>

#include <bezzel/problems/io/dates.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

constexpr std::array<std::string_view, 12> month_names{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> weekday_names{
    "sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"};

/// The position of the name that `word` spells or shortens.
std::optional<int> position_of_name(std::span<const std::string_view> names,
                                    std::string_view word) {
    const auto found = std::find_if(names.begin(), names.end(), [&](std::string_view name) {
        return word.size() >= 3 && name.starts_with(word);
    });
    if (found == names.end()) return std::nullopt;
    return static_cast<int>(found - names.begin());
}

/// Spreadsheets and databases write a date as its midnight: "2027-03-04T00:00:00Z".
std::string_view without_midnight(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t start = text.find_last_of(" t", colon);
    if (colon == std::string_view::npos || start == std::string_view::npos) return text;
    const std::string_view time = text.substr(start + 1);
    const bool midnight = time.find_first_not_of("0:.z+") == std::string_view::npos ||
                          time == "12:00 am" || time == "12:00:00 am";
    return midnight ? text.substr(0, start) : text;
}

std::optional<Date> date_of(std::string_view year, std::optional<std::int64_t> month,
                            std::string_view day) {
    for (const std::string_view ordinal : {"st", "nd", "rd", "th"}) {
        if (day.ends_with(ordinal)) day.remove_suffix(ordinal.size());
    }
    const auto y = parse_integer(year);
    const auto d = parse_integer(day);
    if (!y || !month || !d || (year.size() != 2 && year.size() != 4)) return std::nullopt;
    if (*month < 1 || *month > 12 || *d < 1 || *d > 31) return std::nullopt;
    const auto date = std::chrono::year(static_cast<int>(year.size() == 2 ? 2000 + *y : *y)) /
                      static_cast<int>(*month) / static_cast<int>(*d);
    return date.ok() ? std::optional<Date>(date) : std::nullopt;
}

/// What a text means under each order. The two are equal where its form leaves no doubt.
struct DateReadings {
    std::optional<Date> day_first;
    std::optional<Date> month_first;
};

DateReadings date_readings(std::string_view written) {
    constexpr std::size_t longest_date = 60;
    if (written.size() > longest_date || std::ranges::count_if(written, is_digit) < 3) return {};
    const std::string folded = fold(written);
    const std::string_view text = without_midnight(folded);
    std::vector<std::string_view> parts = split(text, " -/.,");
    std::erase_if(parts, [](std::string_view part) { return parse_weekday(part).has_value(); });
    if (parts.size() != 3) return {};

    const auto certain = [](std::optional<Date> date) { return DateReadings{date, date}; };
    const auto month = [](std::string_view part) -> std::optional<std::int64_t> {
        if (const auto named = position_of_name(month_names, part)) return *named + 1;
        return parse_integer(part);
    };
    if (position_of_name(month_names, parts[0])) {
        return certain(date_of(parts[2], month(parts[0]), parts[1]));
    }
    if (parts[0].size() == 4 && parse_integer(parts[0])) {
        return certain(date_of(parts[0], month(parts[1]), parts[2]));
    }
    const auto day_first = date_of(parts[2], month(parts[1]), parts[0]);
    // Those who write dates with dots put the day first.
    if (position_of_name(month_names, parts[1]) || text.find_first_of("/-") == std::string::npos) {
        return certain(text.find('.') != std::string::npos || !parse_integer(parts[1])
                           ? day_first
                           : std::nullopt);
    }
    return {day_first, date_of(parts[2], month(parts[0]), parts[1])};
}

DateOrder order_shown_by(const Row& row) {
    for (Column column = 0; column < row.width(); ++column) {
        const std::string_view text = row[column].text();
        if (text.find_first_of("/-") == std::string_view::npos) continue;
        const DateReadings readings = date_readings(text);
        if (readings.day_first && !readings.month_first) return DateOrder::day_first;
        if (readings.month_first && !readings.day_first) return DateOrder::month_first;
    }
    return DateOrder::unknown;
}

}  // namespace

void DateReader::observe(const Table& table) {
    if (order_ == DateOrder::unknown) order_ = order_shown_by(table.header());
    for (const Row& row : table.rows()) {
        if (order_ == DateOrder::unknown) order_ = order_shown_by(row);
    }
}

bool DateReader::looks_like_date(std::string_view text) {
    const DateReadings readings = date_readings(text);
    return readings.day_first || readings.month_first;
}

Date DateReader::read(std::string_view text, const Location& where) const {
    const Date date = settle(text, where);
    const auto named = parse_weekday(text.substr(0, text.find_first_of(" ,.")));
    if (named && *named != std::chrono::weekday(date))
        where.fail(fmt::format("{} names another day of the week than {} is", in_quotes(text),
                               iso_text(date)));
    return date;
}

Date DateReader::settle(std::string_view text, const Location& where) const {
    const auto [day_first, month_first] = date_readings(text);
    if (!day_first && !month_first) {
        where.fail(fmt::format("{} is not a date; write it as YYYY-MM-DD{}", in_quotes(text),
                               parse_integer(text) ? ", or format the cell as a date" : ""));
    }
    if (order_ == DateOrder::unknown) {
        if (!day_first) return *month_first;
        if (!month_first || *month_first == *day_first) return *day_first;
        where.fail(fmt::format(
            "day and month are ambiguous: {} could be {} or {}; write dates as YYYY-MM-DD, or give "
            "--date-order dmy or mdy",
            in_quotes(text), iso_text(*day_first), iso_text(*month_first)));
    }
    const auto date = order_ == DateOrder::day_first ? day_first : month_first;
    if (!date) {
        where.fail(fmt::format("{} does not have the {} first, as the other dates do",
                               in_quotes(text), order_ == DateOrder::day_first ? "day" : "month"));
    }
    return *date;
}

std::string iso_text(Date date) {
    const std::chrono::year_month_day parts(date);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(parts.year()),
                       static_cast<unsigned>(parts.month()), static_cast<unsigned>(parts.day()));
}

std::optional<std::chrono::weekday> parse_weekday(std::string_view text) {
    const auto day = position_of_name(weekday_names, fold(text));
    if (!day) return std::nullopt;
    return std::chrono::weekday(*day);
}

}  // namespace bezzel::io
