#include <map>

#include <fmt/core.h>

#include <bezzel/cli/allocation/roster_page.hpp>
#include <bezzel/cli/allocation/roster_view.hpp>
#include <bezzel/cli/runner/html.hpp>

namespace bezzel::cli {

RosterView::RosterView(const roster::Task& task, const roster::Grid& planned)
    : task_(task),
      ward_(task.whole ? *task.whole : task.ward),
      grid_(task.with_past(planned)),
      violations_(roster::audit(task.ward, planned)) {
    for (roster::Violation& violation : violations_) {
        if (violation.day) *violation.day += task.from;
    }
}

Rows RosterView::change_rows() const {
    Rows table{{"person", "day", "was", "now"}};
    for (int day = task_.from; day < std::ssize(task_.published[0]); ++day) {
        for (int person = 0; person < ward_.size(); ++person) {
            const roster::Duty was = task_.published[person][day], now = grid_[person][day];
            if (was != now)
                table.push_back({ward_.people[person].name, ward_.day_text(day),
                                 ward_.shifts[was].name, ward_.shifts[now].name});
        }
    }
    return table;
}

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
        if (kind == roster::Kind::change) continue;
        table.push_back({roster::kind_names()[static_cast<int>(kind)],
                         person ? ward_.people[*person].name : "", day ? ward_.day_text(*day) : "",
                         what, std::to_string(units * weight)});
    }
    return table;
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
    if (task_.whole) {
        const Rows changes = change_rows();
        lines += (changes.size() > 1 ? text_table(changes) : "No cell changes.\n") + "\n";
    }
    if (violations_.empty()) return lines;
    const Rows broken = violation_rows();
    if (broken.size() > 1 && broken.size() <= 1 + most_listed) lines += text_table(broken) + "\n";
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
    if (!task_.whole) return solution;
    Json changes = Json::array();
    const Rows changed = change_rows();
    const auto shift = [](const std::string& name) { return name == "off" ? Json() : Json(name); };
    for (const auto& row : std::span(changed).subspan(1)) {
        changes.push_back(Json::object({{"person", row[0]},
                                        {"date", row[1].substr(row[1].find(' ') + 1)},
                                        {"was", shift(row[2])},
                                        {"now", shift(row[3])}}));
    }
    solution["changes"] = changes;
    return solution;
}

std::string RosterView::html() const {
    std::string grid = roster_page(ward_, grid_, violations_);
    if (task_.whole) {
        const Rows changes = change_rows();
        grid += fmt::format("<h2>Changes from {}</h2>\n{}", ward_.day_text(task_.from),
                            changes.size() > 1 ? html_table(changes) : "<p>No cell changes.</p>\n");
    }
    if (violations_.empty()) return grid + "<p>No rule is broken.</p>\n";
    grid += "<h2>Cost by rule</h2>\n" + html_table(costs_by_rule());
    const Rows broken = violation_rows();
    return broken.size() > 1 ? grid + "<h2>Each violation</h2>\n" + html_table(broken) : grid;
}

}  // namespace bezzel::cli
