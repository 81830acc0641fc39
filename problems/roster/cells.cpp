#include <bezzel/problems/io/sheet.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/roster/cells.hpp>

namespace bezzel::roster {

Weight weight_in(const io::Cell& cell, Weight otherwise) {
    if (cell.empty()) return otherwise;
    if (io::fold(cell.text()) == "hard") return hard;
    if (!cell.is_number())
        cell.fail("expected 'hard' or a weight, not " + io::in_quotes(cell.text()));
    return cell.integer(0, max_weight);
}

Value minutes_in(const io::Cell& cell) {
    constexpr Value most_hours = 24 * max_days;
    if (cell.is_number()) {
        const io::Decimal hours = cell.decimal();
        Wide scale = 1;
        for (int place = 0; place < hours.places && place < 30; ++place) scale *= 10;
        if (hours.units < 0 || hours.units / scale > most_hours)
            cell.fail("this number of hours is out of range");
        return static_cast<Value>((Wide{hours.units} * 60 + scale / 2) / scale);
    }
    std::string text = io::fold(cell.text());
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

std::optional<Kind> kind_named(std::string_view name) {
    std::string key = io::heading_key(name);
    for (const auto& [word, ours] :
         {std::pair{"maximum", "most"}, {"minimum", "least"}, {"max", "most"}, {"min", "least"}}) {
        if (key.starts_with(word)) key.replace(0, std::string_view(word).size(), ours);
    }
    for (std::size_t kind = 0; kind < kind_names().size(); ++kind) {
        if (io::heading_key(kind_names()[kind]) == key) return static_cast<Kind>(kind);
    }
    return std::nullopt;
}

std::vector<int> weekdays_in(const io::Cell& cell) {
    const std::string key = io::heading_key(cell.text());
    if (key == "all" || key == "daily" || key == "everyday") return {0, 1, 2, 3, 4, 5, 6};
    if (key == "weekday" || key == "weekdays") return {0, 1, 2, 3, 4};
    if (key == "weekend" || key == "weekends") return {5, 6};
    std::vector<int> days;
    for (const std::string_view item : cell.list()) {
        const std::vector<std::string_view> ends = io::split(item, "-");
        if (ends.empty() || ends.size() > 2) return {};
        const auto first = io::parse_weekday(ends.front());
        const auto last = io::parse_weekday(ends.back());
        if (!first || !last) return {};
        for (auto day = *first; day != *last; ++day)
            days.push_back(static_cast<int>(day.iso_encoding()) - 1);
        days.push_back(static_cast<int>(last->iso_encoding()) - 1);
    }
    return days;
}

}  // namespace bezzel::roster
