#include <map>

#include <fmt/core.h>

#include <bezzel/cli/allocation/roster_view.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/roster_css.hpp>

namespace bezzel::cli {

RosterView::RosterView(const roster::Ward& ward, roster::Grid grid)
    : ward_(ward), grid_(std::move(grid)), violations_(roster::audit(ward, grid_)) {}

Rows RosterView::costs_by_rule() const {
    std::map<roster::Kind, std::pair<int, Value>> totals;
    for (const roster::Violation& violation : violations_) {
        ++totals[violation.kind].first;
        totals[violation.kind].second += violation.units * violation.weight;
    }
    Rows table{{"rule", "violations", "cost"}};
    for (const auto& [kind, total] : totals)
        table.push_back({roster::kind_names()[static_cast<int>(kind)], std::to_string(total.first),
                         std::to_string(total.second)});
    return table;
}

Rows RosterView::violation_rows() const {
    Rows table{{"rule", "person", "day", "what", "cost"}};
    for (const auto& [kind, person, day, what, units, weight] : violations_) {
        table.push_back({roster::kind_names()[static_cast<int>(kind)],
                         person ? ward_.people[*person].name : "", day ? ward_.day_text(*day) : "",
                         what, std::to_string(units * weight)});
    }
    return table;
}

std::string RosterView::hours_of(int person) const {
    double minutes = 0;
    for (const roster::Duty duty : grid_[person]) minutes += ward_.shifts[duty].minutes;
    return fmt::format("{:g}", minutes / 60);
}

Rows RosterView::rows() const {
    Rows table{{"name"}};
    for (int day = 0; day < ward_.days; ++day) table[0].push_back(ward_.date_text(day));
    for (int person = 0; person < ward_.size(); ++person) {
        table.push_back({ward_.people[person].name});
        for (const roster::Duty duty : grid_[person])
            table.back().push_back(duty == roster::off ? "" : ward_.shifts[duty].name);
    }
    return table;
}

/// One table a week, so that it fits a terminal.
std::string RosterView::text() const {
    constexpr std::size_t most_listed = 20;
    std::string lines;
    for (int begin = 0; begin < ward_.days; begin += 7) {
        Rows week{{ward_.first_date ? ward_.date_text(begin) : fmt::format("day {}", begin)}};
        for (const roster::Person& who : ward_.people) week.push_back({who.name});
        for (int day = begin; day < std::min(begin + 7, ward_.days); ++day) {
            week[0].push_back(ward_.weekday_text(day));
            for (int person = 0; person < ward_.size(); ++person) {
                const roster::Duty duty = grid_[person][day];
                week[person + 1].push_back(duty == roster::off ? "." : ward_.shifts[duty].name);
            }
        }
        lines += text_table(week) + "\n";
    }
    if (violations_.empty()) return lines;
    if (violations_.size() <= most_listed) lines += text_table(violation_rows()) + "\n";
    return lines + text_table(costs_by_rule()) + "\n";
}

Json RosterView::json() const {
    Json shifts = Json::object();
    for (int person = 0; person < ward_.size(); ++person) {
        Json line = Json::array();
        for (const roster::Duty duty : grid_[person])
            line.push_back(duty == roster::off ? Json() : Json(ward_.shifts[duty].name));
        add_member(shifts, ward_.people[person].name, line);
    }
    Json costs = Json::object();
    const Rows table = costs_by_rule();
    for (std::size_t row = 1; row < table.size(); ++row)
        costs[table[row][0]] = json_decimal(table[row][2]);
    Json solution = Json::object({{"shifts", shifts}, {"costs", costs}});
    if (ward_.first_date) solution["first_day"] = ward_.date_text(0);
    return solution;
}

std::string RosterView::html_grid() const {
    constexpr int nobody = -1, no_day = -1;
    std::map<std::pair<int, int>, std::string> notes;
    for (const roster::Violation& violation : violations_)
        notes[{violation.person.value_or(nobody), violation.day.value_or(no_day)}] +=
            violation.what + "\n";
    const auto cell = [&](const char* tag, int person, int day, const std::string& content,
                          roster::Duty duty = roster::off) {
        const auto note = notes.find({person, day});
        const std::string marks =
            fmt::format("{}{}{}", duty != roster::off ? fmt::format("s{} ", (duty - 1) % 6) : "",
                        day != no_day && ward_.weekday(day) >= 5 ? "weekend " : "",
                        note != notes.end() ? "violation" : "");
        const std::string title =
            note != notes.end() ? " title=\"" + escape_html(note->second) + "\"" : "";
        return fmt::format("<{0} class=\"{1}\"{2}>{3}</{0}>", tag, marks, title, content);
    };
    std::string html = "<div class=\"scroll\"><table class=\"roster\">\n<tr><th></th>";
    for (int day = 0; day < ward_.days; ++day)
        html += cell("th", nobody, day,
                     ward_.weekday_text(day) + "<br>" +
                         ward_.date_text(day).substr(ward_.first_date ? 5 : 0));
    html += "<th>hours</th></tr>\n";
    for (int person = 0; person < ward_.size(); ++person) {
        html += "<tr>" + cell("th", person, no_day, escape_html(ward_.people[person].name));
        for (int day = 0; day < ward_.days; ++day) {
            const roster::Duty duty = grid_[person][day];
            html += cell("td", person, day,
                         duty == roster::off ? "" : escape_html(ward_.shifts[duty].name), duty);
        }
        html += "<td>" + hours_of(person) + "</td></tr>\n";
    }
    return html + "</table></div>\n";
}

std::string RosterView::html() const {
    const std::string grid =
        fmt::format("<style>{}</style>\n{}", embedded::roster_css, html_grid());
    if (violations_.empty()) return grid + "<p>No rule is broken.</p>\n";
    return grid + "<p>An outline marks a broken rule.</p>\n<h2>Cost by rule</h2>\n" +
           html_table(costs_by_rule()) + "<h2>Each violation</h2>\n" + html_table(violation_rows());
}

}  // namespace bezzel::cli
