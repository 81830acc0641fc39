#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <bezzel/problems/io/reading.hpp>
#include <bezzel/problems/roster/sheets/cells.hpp>

namespace bezzel::roster::sheets {
namespace {

constexpr Value most_hours = 24 * max_days;

/// "7:30", "7:30:00" or "7:30 pm", in minutes. `text` is the cell's, folded.
Value clock_minutes(std::string text, const io::Cell& cell) {
    const bool after_noon = text.ends_with("pm");
    const bool twelve_hours = after_noon || text.ends_with("am");
    if (twelve_hours) text.resize(text.size() - 2);
    std::vector<Value> parts;
    for (const std::string_view part : io::split(text, ":"))
        parts.push_back(io::parse_integer(part).value_or(-1));
    const bool blank = parts.empty();
    parts.resize(std::max<std::size_t>(parts.size(), 3));
    if (blank || parts.size() > 3 || parts[0] < 0 || parts[0] > (twelve_hours ? 12 : most_hours) ||
        parts[1] < 0 || parts[1] > 59 || parts[2] != 0)
        cell.fail("expected hours such as 7.5 or 7:30, not " + io::in_quotes(cell.text()));
    return 60 * (twelve_hours ? parts[0] % 12 + (after_noon ? 12 : 0) : parts[0]) + parts[1];
}

}  // namespace

Weight weight_in(const io::Cell& cell, Weight otherwise) {
    if (cell.empty()) return otherwise;
    if (io::fold(cell.text()) == "hard") return hard;
    if (!cell.is_number())
        cell.fail("expected 'hard' or a weight, not " + io::in_quotes(cell.text()));
    return cell.integer(0, max_weight);
}

Value minutes_in(const io::Cell& cell) {
    if (!cell.is_number() || io::is_listed(cell.amount().unit, "am, pm"))
        return clock_minutes(io::fold(cell.text()), cell);
    cell.require_unit("hours");
    const io::Decimal hours = cell.amount().number;
    const Value scale = io::Decimal{1}.scaled(hours.places);
    if (hours.units < 0 || hours.units / scale > most_hours)
        cell.fail("this number of hours is out of range");
    return static_cast<Value>((Wide{hours.units} * 60 + scale / 2) / scale);
}

Value time_of_day_in(const io::Cell& cell) {
    std::string text = io::fold(cell.text());
    const std::size_t mark = text.find_first_of(".,");
    if (io::parse_integer(text) && (text.size() == 3 || text.size() == 4)) {
        text.insert(text.size() - 2, ":");
    } else if (mark != std::string::npos) {
        // 9.30 is a clock's time and 9.5 a number of hours, but 9.50 or 9.25 could be either.
        const std::string_view fraction = std::string_view(text).substr(mark + 1, 2);
        if (io::is_one_of(fraction, "0, 5, 75")) return minutes_in(cell);
        if (!io::is_one_of(fraction, "00, 15, 30, 45"))
            cell.fail("write " + io::in_quotes(cell.text()) + " as a time such as 9:30");
        text[mark] = ':';
    }
    return clock_minutes(text, cell);
}

void refuse_other_period(const io::Cell& cell) {
    const std::string_view text = cell.text();
    const auto is_period = [](const std::string& word) {
        return io::is_listed(word, "week, weekly, wk, day, daily, fortnight");
    };
    if (std::ranges::any_of(
            io::words_of(text.substr(std::min(text.find_first_of("(["), text.size()))),
            is_period)) {
        cell.fail(fmt::format(
            "a limit holds over the whole period, or is called as 'most hours per week' is; "
            "rename {}, or add --ignore {}",
            io::in_quotes(text), io::as_argument(text)));
    }
}

std::optional<Kind> kind_in(const io::Cell& cell) {
    refuse_other_period(cell);
    const std::string key = io::heading_key(cell.text());
    const auto name = std::ranges::find(kind_names(), key, io::heading_key);
    if (name == kind_names().end()) return std::nullopt;
    return static_cast<Kind>(name - kind_names().begin());
}

Weekdays weekdays_in(const io::Cell& cell) {
    if (std::ranges::any_of(cell.text(), io::is_digit)) return {};
    if (io::is_one_of(cell.text(), "all, daily, every day")) return all_week;
    if (io::is_one_of(cell.text(), "weekday, weekdays")) return ~weekend_days;
    if (io::is_one_of(cell.text(), "weekend, weekends")) return weekend_days;
    Weekdays days;
    std::string text = io::fold(cell.text());
    for (const char* dash : {"–", " to "}) boost::replace_all(text, dash, "-");
    for (const std::string_view item : io::split(text, ",;|\n&/+")) {
        const std::vector<std::string_view> ends = io::split(item, "-");
        if (ends.empty() || ends.size() > 2) return {};
        const auto first = io::parse_weekday(ends.front());
        const auto last = io::parse_weekday(ends.back());
        if (!first || !last) return {};
        for (auto day = *first; day != *last; ++day) days.set(day.iso_encoding() - 1);
        days.set(last->iso_encoding() - 1);
    }
    return days;
}

}  // namespace bezzel::roster::sheets
