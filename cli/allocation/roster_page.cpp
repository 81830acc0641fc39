#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include <bezzel/cli/allocation/roster_page.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/roster_css.hpp>

namespace bezzel::cli {

namespace {

using roster::Duty;

/// One shift on one day, for all staff or for those with one skill.
struct Staffing {
    Value present = 0;
    Value least = 0;
    std::optional<Value> most;

    [[nodiscard]] bool is_short() const { return present < least; }
    [[nodiscard]] bool is_over() const { return most && present > *most; }
    /// "2", "2+" or "2–4".
    [[nodiscard]] std::string needed() const {
        if (!most) return fmt::format("{}+", least);
        return most == least ? std::to_string(least) : fmt::format("{}–{}", least, *most);
    }
};

class RosterPage {
public:
    RosterPage(const roster::Ward& ward, const roster::Grid& grid,
               const std::vector<roster::Violation>& violations)
        : ward_(ward), grid_(grid) {
        for (const roster::Violation& violation : violations) {
            if (!violation.person) continue;
            notes_[{*violation.person, violation.day}] += violation.what + "\n";
            auto& cells = violation.kind == roster::Kind::change ? changed_ : broken_;
            cells.emplace(*violation.person, violation.day);
        }
        for (const roster::Cover& cover : ward.covers) add_cover(cover);
        for (int person = 0; person < ward.size(); ++person) {
            for (const roster::Wish& wish : ward.people[person].wishes) {
                if (wish.kind == roster::Kind::day_off && grid[person][wish.day] == roster::off)
                    leave_.emplace(person, wish.day);
            }
        }
    }

    /// A screen has the whole period in one table. Paper has a table for each fortnight, which fits
    /// a sheet either way round.
    [[nodiscard]] std::string html() const {
        constexpr int fortnight = 14;
        std::string grids = table(0, ward_.days);
        if (ward_.days > fortnight) {
            grids = "<div class=on-screen>" + grids + "</div><div class=on-paper>";
            for (int first = 0; first < ward_.days; first += fortnight)
                grids += table(first, std::min(first + fortnight, ward_.days));
            grids += "</div>\n";
        }
        return fmt::format("<style>{}</style>\n{}<h2>Totals</h2>\n{}", embedded::roster_css, grids,
                           html_table(totals()));
    }

private:
    void add_cover(const roster::Cover& cover) {
        auto& days = staffing_[{cover.duty, cover.skill}];
        const auto [entry, is_new] = days.try_emplace(cover.day);
        Staffing& staffing = entry->second;
        for (int person = 0; is_new && person < ward_.size(); ++person) {
            if (grid_[person][cover.day] == cover.duty && ward_.counts_for(person, cover))
                ++staffing.present;
        }
        if (cover.limit.is_most) {
            staffing.most = cover.limit.bound;
        } else {
            staffing.least = cover.limit.bound;
        }
    }

    [[nodiscard]] bool is_weekend(int day) const { return ward_.weekday(day) >= 5; }

    /// Ends the attribute `class`, and marks the cell if a rule is broken there or it has changed.
    [[nodiscard]] std::string violation_at(int person, std::optional<int> day) const {
        const auto note = notes_.find({person, day});
        if (note == notes_.end()) return "\"";
        return fmt::format(
            R"({}{}" title="{}")", changed_.contains({person, day}) ? " changed" : "",
            broken_.contains({person, day}) ? " violation" : "", escape_html(note->second));
    }

    [[nodiscard]] std::string date_cell(int day) const {
        bool is_short = false;
        bool is_over = false;
        for (const auto& [need, days] : staffing_) {
            if (!days.contains(day)) continue;
            is_short |= days.at(day).is_short();
            is_over |= days.at(day).is_over();
        }
        return fmt::format("<th class=\"{}{}{}\">{}<br>{}</th>", is_weekend(day) ? "weekend" : "",
                           is_short ? " short" : "", is_over ? " over" : "",
                           ward_.weekday_text(day),
                           ward_.date_text(day).substr(ward_.first_date ? 5 : 0));
    }

    [[nodiscard]] std::string duty_cell(int person, int day) const {
        constexpr int tints = 6;
        const Duty duty = grid_[person][day];
        std::string kind = is_weekend(day) ? "weekend" : "";
        std::string text;
        if (duty != roster::off) {
            kind = fmt::format("s{}", (duty - 1) % tints);
            text = escape_html(ward_.shifts[duty].name);
        } else if (leave_.contains({person, day})) {
            kind = text = "leave";
            const auto& absences = ward_.people[person].absences;
            if (absences.contains(day))
                text = std::array{"leave", "sick", "training"}[static_cast<int>(absences.at(day))];
        }
        return fmt::format("<td class=\"{}{}>{}</td>", kind, violation_at(person, day), text);
    }

    [[nodiscard]] std::string cover_rows(int first, int end) const {
        std::string html;
        for (const auto& [need, days] : staffing_) {
            const auto& [duty, skill] = need;
            html += fmt::format("<tr><th>{}{}</th>", escape_html(ward_.shifts[duty].name),
                                skill ? ", " + escape_html(ward_.skills[*skill]) : "");
            for (int day = first; day < end; ++day) {
                if (!days.contains(day)) {
                    html += "<td></td>";
                    continue;
                }
                const Staffing& staffing = days.at(day);
                html += fmt::format(
                    "<td class=\"{}{}\"><b>{}</b>/{}</td>", staffing.is_short() ? "short" : "",
                    staffing.is_over() ? "over" : "", staffing.present, staffing.needed());
            }
            html += "</tr>\n";
        }
        return html;
    }

    /// The days from `first` up to `end`, with a key.
    [[nodiscard]] std::string table(int first, int end) const {
        std::string html =
            fmt::format("<section class=roster><div class=scroll><table><thead><tr><th>{}</th>",
                        ward_.first_date ? ward_.date_text(first).substr(0, 4) : "day");
        for (int day = first; day < end; ++day) html += date_cell(day);
        html += "</tr></thead>\n";
        for (int person = 0; person < ward_.size(); ++person) {
            html += fmt::format("<tr><th class=\"{}>{}</th>", violation_at(person, {}),
                                escape_html(ward_.people[person].name));
            for (int day = first; day < end; ++day) html += duty_cell(person, day);
            html += "</tr>\n";
        }
        if (!staffing_.empty()) {
            html += fmt::format(
                "<tbody class=cover><tr><td colspan={}><span>Present / needed</span></td></tr>\n{}",
                1 + end - first, cover_rows(first, end));
        }
        return html +
               "</table></div>\n<p class=key><span><i></i>day off</span><span><i "
               "class=leave></i>leave</span><span><i class=short></i>short of staff</span><span><i "
               "class=over></i>overstaffed</span><span><i class=violation></i>a rule is "
               "broken</span>" +
               (changed_.empty() ? "" : "<span><i class=changed></i>changed</span>") +
               "</p></section>\n";
    }

    [[nodiscard]] Rows totals() const {
        Rows rows{{"name", "hours", "shifts"}};
        for (Duty duty = 1; duty < ward_.duties(); ++duty)
            rows[0].push_back(ward_.shifts[duty].name);
        rows[0].insert(rows[0].end(), {"weekends", "leave", "days off"});
        const bool has_contracts = std::ranges::any_of(
            ward_.people, [](const roster::Person& who) { return who.minutes_due.has_value(); });
        if (has_contracts) rows[0].insert(rows[0].end(), {"hours due", "weekend shifts"});
        for (int person = 0; person < ward_.size(); ++person) {
            std::vector<int> counts(ward_.duties());
            std::set<int> weekends;
            double minutes = 0;
            int leave = 0, weekend_shifts = 0;
            for (int day = 0; day < ward_.days; ++day) {
                const Duty duty = grid_[person][day];
                ++counts[duty];
                minutes += ward_.shifts[duty].minutes;
                leave += leave_.contains({person, day}) ? 1 : 0;
                if (duty == roster::off || !is_weekend(day)) continue;
                weekends.insert(day - ward_.weekday(day));
                ++weekend_shifts;
            }
            auto& row = rows.emplace_back();
            row = {ward_.people[person].name, fmt::format("{:g}", minutes / 60),
                   std::to_string(ward_.days - counts[roster::off])};
            for (Duty duty = 1; duty < ward_.duties(); ++duty)
                row.push_back(std::to_string(counts[duty]));
            row.insert(row.end(), {std::to_string(weekends.size()), std::to_string(leave),
                                   std::to_string(counts[roster::off] - leave)});
            const std::optional<Value> due = ward_.people[person].minutes_due;
            if (has_contracts)
                row.insert(row.end(),
                           {due ? fmt::format("{:g}", static_cast<double>(*due) / 60) : "",
                            std::to_string(weekend_shifts)});
        }
        return rows;
    }

    const roster::Ward& ward_;
    const roster::Grid& grid_;
    std::map<std::pair<int, std::optional<int>>, std::string> notes_;  // by person and day
    std::set<std::pair<int, std::optional<int>>> broken_, changed_;
    std::set<std::pair<int, int>> leave_;  // person and day
    /// By shift and skill, then by day.
    std::map<std::pair<Duty, std::optional<int>>, std::map<int, Staffing>> staffing_;
};

}  // namespace

std::string roster_page(const roster::Ward& ward, const roster::Grid& grid,
                        const std::vector<roster::Violation>& violations) {
    return RosterPage(ward, grid, violations).html();
}

}  // namespace bezzel::cli
