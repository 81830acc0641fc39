// Reads a roster's folder of spreadsheets.

#include <functional>

#include <fmt/core.h>

#include <bezzel/csp/domain.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/sheet.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/roster/cells.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::roster {
namespace {

using io::Cell;
using io::Column;
using io::Row;
using io::Table;

class FolderReader {
public:
    FolderReader(const std::string& path, io::DateOrder order, std::vector<std::string>& remarks)
        : dates_(order), remarks_(remarks) {
        const std::vector<std::string>& known = file_names();
        const io::TableOptions options{{"name", "person", "shift", "date", "day", "hours", "skill",
                                        "skills", "start", "end", "least", "most", "needed", "rule",
                                        "value", "weight", "request"}};
        for (const auto& [name, file] : list_folder(path)) {
            if (std::ranges::count(known, name) == 0) {
                remarks.push_back(file + " is not read" + io::suggestion(name, known));
                continue;
            }
            dates_.observe(tables_.emplace(name, Table::open(file, options)).first->second);
        }
        for (const char* name : {"staff", "shifts", "cover"}) {
            if (!tables_.contains(name))
                io::Location{path}.fail(fmt::format("there is no {}.csv", name));
        }
        weights_[Kind::over_cover] = weights_[Kind::request] = 1;
    }

    Ward read() {
        if (tables_.contains("rules")) read_rules(tables_.at("rules"));
        read_shifts(tables_.at("shifts"));
        find_period(tables_.at("cover"));
        read_staff(tables_.at("staff"));
        read_cover(tables_.at("cover"));
        for_each_entry("requests", [&](int person, int day, const Cell& cell, const Cell& given) {
            if (day >= 0 && day < ward_.days)
                read_request(person, day, cell, given);
            else
                ++outside_;
        });
        for_each_entry("fixed", [&](int person, int day, const Cell& cell, const Cell& given) {
            if (day < 0 || day >= ward_.days) cell.fail("this date is outside the period");
            ward_.people[person].wishes.push_back({Kind::fixed, day, duty(cell.text(), cell), true,
                                                   weight_in(given, weight(Kind::fixed))});
        });
        read_history();
        if (weights_.contains(Kind::fair_nights) &&
            !share_nights(ward_, nights_, weight(Kind::fair_nights))) {
            tables_.at("rules").location().fail(
                "'fair nights' needs cover for a night shift; see the column 'night' of "
                "shifts.csv");
        }
        if (outside_ > 0)
            remarks_.push_back(fmt::format(
                "{} of the entries are outside the period, and are passed over", outside_));
        ward_.skills = skills_.all();
        return std::move(ward_);
    }

private:
    [[nodiscard]] Weight weight(Kind kind) const {
        return weights_.contains(kind) ? weights_.at(kind) : hard;
    }
    [[nodiscard]] int day_of(const Cell& cell) const {
        return static_cast<int>((dates_.read(cell) - *ward_.first_date).count());
    }
    [[nodiscard]] Duty duty(std::string_view name, const Cell& cell) const {
        return name == "-" || io::fold(name) == "off" ? off : 1 + shifts_.at(name, cell.location());
    }
    void pass_over(const Table& table, const std::vector<Column>& columns) {
        for (const Column column : columns) {
            const Cell heading = table.header()[column];
            remarks_.push_back(fmt::format("{}: column {} is not read{}", heading.location().text(),
                                           io::in_quotes(heading.text()),
                                           io::suggestion(heading.text(), kind_names())));
        }
    }

    void read_rules(const Table& table) {
        const Column rule = table.column({"rule"});
        const auto value = table.find_column({"value", "limit"});
        const auto given = table.find_column({"weight"});
        pass_over(table, table.other_columns({rule, value, given}));
        io::Names listed("rule");
        for (const Row row : table.rows()) {
            const std::string key = io::heading_key(row[rule].text());
            const auto kind = kind_named(key);
            listed.add(kind ? kind_names()[static_cast<int>(*kind)] : key, row.location());
            if (key == "firstday" || key == "lastday") {
                (key == "firstday" ? ward_.first_date : last_date_) = dates_.read(row[value]);
                continue;
            }
            if (!kind)
                row[rule].fail("unknown rule " + io::in_quotes(row[rule].text()) +
                               io::suggestion(row[rule].text(), kind_names()));
            weights_[*kind] = weight_in(row[given], weight(*kind));
            if (row[value].empty()) continue;
            if (!is_personal(*kind) && *kind != Kind::rest)
                row[value].fail("this rule takes a weight, but no value");
            values_.emplace(*kind, row[value]);
        }
    }

    static bool is_personal(Kind kind) {
        return kind == Kind::weekends || (kind >= Kind::least_hours && kind <= Kind::most_days_off);
    }

    void read_shifts(const Table& table) {
        const Column name = table.column({"shift", "name"});
        const auto start = table.find_column({"start", "from"});
        const auto end = table.find_column({"end", "to"});
        const auto hours = start && end ? table.find_column({"hours", "length"})
                                        : table.column({"hours", "length"});
        const auto skill = table.find_column({"skill"});
        const auto night = table.find_column({"night"});
        const auto not_next = table.find_column({"not followed by"});
        pass_over(table, table.other_columns({name, start, end, hours, skill, night, not_next}));
        std::vector<Interval> times;
        for (const Row row : table.rows()) {
            if (io::fold(row[name].text()) == "off")
                row[name].fail("'off' stands for a day off, and needs no row");
            if (shifts_.add(row[name].text(), row.location()) == max_shifts)
                row.location().fail(fmt::format("there are more than {} shifts", max_shifts));
            if (row[start].empty() && values_.contains(Kind::rest))
                row.location().fail("the rule on rest needs each shift's start");
            const Value begins = row[start].empty() ? 0 : minutes_in(row[start]);
            Value ends = row[end].empty() || row[start].empty() ? begins + minutes_in(row[hours])
                                                                : minutes_in(row[end]);
            if (ends <= begins && !row[end].empty()) ends += day_minutes;
            const Value minutes = row[hours].empty() ? ends - begins : minutes_in(row[hours]);
            if (begins > day_minutes || minutes < 0 || minutes > 2 * day_minutes)
                row.location().fail("a shift starts by 24:00 and lasts at most 48 hours");
            times.push_back({begins, ends});
            ward_.shifts.push_back({std::string(row[name].text()), static_cast<int>(minutes)});
            nights_.push_back(
                (night ? row[night].boolean()
                       : ends > day_minutes || io::fold(row[name].text()).starts_with("night"))
                    ? 1
                    : 0);
            skill_cells_.push_back(row[skill]);
        }
        for (Duty first = 1; first < ward_.duties(); ++first) {
            const Cell cell = table.rows()[first - 1][not_next];
            for (const std::string_view second : cell.list())
                ward_.successions.push_back({Kind::succession, first,
                                             1 + shifts_.at(second, cell.location()),
                                             weight(Kind::succession)});
            for (Duty second = 1; second < ward_.duties() && values_.contains(Kind::rest);
                 ++second) {
                if (day_minutes + times[second - 1].min - times[first - 1].max <
                    minutes_in(values_.at(Kind::rest)))
                    ward_.successions.push_back({Kind::rest, first, second, weight(Kind::rest)});
            }
        }
    }

    /// Where the rules do not say, the period runs from the cover's first date to its last.
    void find_period(const Table& cover) {
        const Column column = cover.column({"date", "day"});
        std::vector<io::Date> dates;
        for (const Row row : cover.rows()) {
            if (weekdays_in(row[column]).empty()) dates.push_back(dates_.read(row[column]));
        }
        if (!ward_.first_date || !last_date_) {
            if (dates.empty() || dates.size() < cover.rows().size())
                cover.location().fail(
                    "cover by weekday needs a 'first day' and a 'last day' in rules.csv");
            ward_.first_date = ward_.first_date.value_or(std::ranges::min(dates));
            last_date_ = last_date_.value_or(std::ranges::max(dates));
        }
        ward_.days = static_cast<int>((*last_date_ - *ward_.first_date).count()) + 1;
        if (ward_.days < 1 || ward_.days > max_days)
            cover.location().fail(fmt::format("the period from {} to {} must have 1 to {} days",
                                              io::iso_text(*ward_.first_date),
                                              io::iso_text(*last_date_), max_days));
    }

    void read_staff(const Table& table) {
        const Column name = table.find_column({"name", "person"}).value_or(0);
        const auto skills = table.find_column({"skills", "skill"});
        std::map<Kind, Column> rule_columns;
        std::vector<std::pair<Duty, Column>> shift_columns;  // "most Night"
        for (const Column column : table.other_columns({name, skills})) {
            const Cell heading = table.header()[column];
            const auto kind = kind_named(heading.text());
            if (kind && is_personal(*kind)) {
                if (!rule_columns.emplace(*kind, column).second)
                    heading.fail("two columns give " + io::in_quotes(heading.text()));
            } else if (const Duty limited = shift_limited_by(heading.text()); limited != off) {
                shift_columns.emplace_back(limited, column);
            } else {
                pass_over(table, {column});
            }
        }
        for (const Row row : table.rows()) {
            if (people_.add(row[name].text(), row.location()) == max_people)
                row.location().fail(fmt::format("there are more than {} people", max_people));
            Person& who = ward_.people.emplace_back(Person{std::string(row[name].text())});
            for (const std::string_view skill : row[skills].list())
                who.skills.push_back(skills_.intern(skill, row.location()));
            std::map<Kind, Cell> values = values_;
            for (const auto& [kind, column] : rule_columns) {
                if (!row[column].empty()) values.insert_or_assign(kind, row[column]);
            }
            who.quotas.push_back({"hours", ward_.minutes()});
            for (const auto& [kind, cell] : values) add_limit(who, kind, cell);
            for (const auto& [limited, column] : shift_columns) {
                if (!row[column].empty())
                    who.quotas.push_back({ward_.shifts[limited].name + " shifts",
                                          ward_.only(limited),
                                          {count_limit(Kind::most_shifts, row[column])}});
            }
        }
        if (ward_.people.empty()) table.location().fail("there is nobody on the staff");
        require_skills();
    }

    [[nodiscard]] Duty shift_limited_by(std::string_view heading) const {
        for (Duty limited = 1; limited < ward_.duties(); ++limited) {
            for (const char* word : {"most", "max"}) {
                const std::string key = word + io::heading_key(ward_.shifts[limited].name);
                if (io::heading_key(heading) == key || io::heading_key(heading) == key + "s")
                    return limited;
            }
        }
        return off;
    }

    [[nodiscard]] Limit count_limit(Kind kind, const Cell& cell, Value largest = max_days) const {
        return {kind, kind != Kind::least_days_on && kind != Kind::least_days_off,
                cell.integer(0, largest), weight(kind)};
    }

    void add_limit(Person& who, Kind kind, const Cell& cell) const {
        if (kind == Kind::least_hours || kind == Kind::most_hours) {
            who.quotas[0].limits.push_back(
                {kind, kind == Kind::most_hours, minutes_in(cell), weight(kind), 60});
        } else if (kind == Kind::weekends) {
            who.quotas.push_back({"weekends", {}, {count_limit(kind, cell)}});
        } else if (kind == Kind::most_shifts) {
            who.quotas.push_back(
                {"shifts", std::vector<Value>(ward_.duties(), 1), {count_limit(kind, cell)}});
            who.quotas.back().amounts[off] = 0;
        } else if (kind != Kind::rest) {
            who.runs.push_back({kind == Kind::least_days_on || kind == Kind::most_days_on,
                                count_limit(kind, cell, max_run)});
        }
    }

    void require_skills() {
        for (Duty shift = 1; shift < ward_.duties(); ++shift) {
            const Cell& cell = skill_cells_[shift - 1];
            if (cell.empty()) continue;
            const int skill = skills_.at(cell.text(), cell.location());
            for (Person& who : ward_.people) {
                if (std::ranges::count(who.skills, skill) > 0) continue;
                who.quotas.push_back({fmt::format("{} shifts without the skill {}",
                                                  ward_.shifts[shift].name, skills_[skill]),
                                      ward_.only(shift),
                                      {{Kind::skill, true, 0, weight(Kind::skill)}}});
            }
        }
    }

    /// A row for a date replaces one for its weekday.
    void read_cover(const Table& table) {
        const Column date = table.column({"date", "day"});
        const Column shift = table.column({"shift"});
        const auto skill = table.find_column({"skill"});
        const auto most = table.find_column({"most", "max"});
        const auto least = table.find_column({"least", "min"});
        const auto needed = least || most ? table.find_column({"needed", "required", "people"})
                                          : table.column({"needed", "required", "people", "least"});
        const auto under = table.find_column({"under", "under weight"});
        const auto over = table.find_column({"over", "over weight"});
        pass_over(table,
                  table.other_columns({date, shift, skill, most, least, needed, under, over}));
        std::map<std::tuple<int, Duty, std::optional<int>, bool>, Row>
            rows;  // the last: by weekday
        for (const Row row : table.rows()) {
            const std::vector<int> weekdays = weekdays_in(row[date]);
            const int dated = weekdays.empty() ? day_of(row[date]) : -1;
            if (weekdays.empty() && (dated < 0 || dated >= ward_.days)) ++outside_;
            if (row[needed].empty() && row[least].empty() && row[most].empty())
                row.location().fail("say how many people are needed");
            const Duty covered = 1 + shifts_.at(row[shift].text(), row.location());
            const auto wanted = row[skill].empty()
                                    ? std::nullopt
                                    : std::optional(skills_.at(row[skill].text(), row.location()));
            for (int day = 0; day < ward_.days; ++day) {
                if (day != dated && std::ranges::count(weekdays, ward_.weekday(day)) == 0) continue;
                const auto [entry, is_new] =
                    rows.emplace(std::tuple(day, covered, wanted, dated < 0), row);
                if (!is_new)
                    row.location().fail(fmt::format("duplicate cover for {}, first given at {}",
                                                    ward_.day_text(day),
                                                    entry->second.location().text()));
            }
        }
        for (const auto& [key, row] : rows) {
            const auto& [day, covered, wanted, by_weekday] = key;
            if (by_weekday && rows.contains({day, covered, wanted, false})) continue;
            const Cell low = row[least].empty() ? row[needed] : row[least];
            const Cell high = row[most].empty() && !wanted ? row[needed] : row[most];
            if (!low.empty())
                ward_.covers.push_back({day,
                                        covered,
                                        wanted,
                                        {Kind::under_cover, false, low.integer(0, max_people),
                                         weight_in(row[under], weight(Kind::under_cover))}});
            if (!high.empty())
                ward_.covers.push_back({day,
                                        covered,
                                        wanted,
                                        {Kind::over_cover, true, high.integer(0, max_people),
                                         weight_in(row[over], weight(Kind::over_cover))}});
        }
    }

    /// Calls `visit(person, day, cell, weight)` for each entry of a list or of a person-by-date
    /// grid. With `blanks`, the empty cells count too.
    void for_each_entry(const std::string& file,
                        const std::function<void(int, int, const Cell&, const Cell&)>& visit,
                        bool blanks = false) {
        if (!tables_.contains(file)) return;
        const Table& table = tables_.at(file);
        const Column name = table.find_column({"name", "person"}).value_or(0);
        if (const auto date = table.find_column({"date", "day", "from"})) {
            const Column what = table.column({"request", "shift"});
            const auto until = table.find_column({"until", "to"});
            const auto given = table.find_column({"weight"});
            pass_over(table, table.other_columns({name, date, what, until, given}));
            for (const Row row : table.rows()) {
                if (row[what].empty() && !blanks) row[what].fail("expected a shift or 'off'");
                const int first = day_of(row[date]);
                const int last = row[until].empty() ? first : day_of(row[until]);
                if (last < first || last - first > max_days)
                    row[until].fail(
                        fmt::format("the last day must be 0 to {} days after the first", max_days));
                for (int day = first; day <= last; ++day)
                    visit(people_.at(row[name].text(), row.location()), day, row[what], row[given]);
            }
            return;
        }
        io::Names listed("person");
        for (const Row row : table.rows()) listed.add(row[name].text(), row.location());
        for (const Column column : table.other_columns({name})) {
            const int day = day_of(table.header()[column]);
            for (const Row row : table.rows()) {
                const int person = people_.at(row[name].text(), row.location());
                if (blanks || !row[column].empty())
                    visit(person, day, row[column], row[std::nullopt]);
            }
        }
    }

    /// "leave" is a day off; "off", "Early" and "not Night" are wishes. A "!" makes one hard.
    void read_request(int person, int day, const Cell& cell, const Cell& given) {
        for (std::string_view text : cell.list()) {
            const bool insists = text.ends_with('!');
            if (insists) text = io::trim(text.substr(0, text.size() - 1));
            const std::string word = shifts_.find(text) ? "" : io::fold(text);
            Wish wish{Kind::request, day, off, !word.starts_with("not ")};
            if (word == "leave" || word == "holiday" || word == "unavailable") {
                wish.kind = Kind::day_off;
            } else {
                wish.duty = duty(wish.wanted ? text : io::trim(text.substr(3)), cell);
            }
            wish.weight = insists ? hard : weight_in(given, weight(wish.kind));
            ward_.people[person].wishes.push_back(wish);
        }
    }

    /// A person's history starts at their first entry; a later day without one was off.
    void read_history() {
        for_each_entry(
            "history",
            [&](int person, int day, const Cell& cell, const Cell&) {
                if (day >= 0) cell.fail("the history must end before " + ward_.date_text(0));
                if (day < -2 * max_run) return;  // no rule looks back so far
                Line& history = ward_.people[person].history;
                if (std::ssize(history) < -day)
                    history.insert(history.begin(), -day - history.size(), off);
                history.end()[day] = cell.empty() ? off : duty(cell.text(), cell);
            },
            true);
    }

    static constexpr Value day_minutes = 1440;

    std::map<std::string, Table> tables_;
    io::DateReader dates_;
    std::vector<std::string>& remarks_;
    std::map<Kind, Weight> weights_;
    std::map<Kind, Cell> values_;  // from the rules, for everybody
    std::optional<io::Date> last_date_;
    io::Names shifts_{"shift"}, people_{"person"}, skills_{"skill"};
    std::vector<Value> nights_{0};  // by duty: 1 for a night
    std::vector<Cell> skill_cells_;
    int outside_ = 0;
    Ward ward_;
};

}  // namespace

Ward read_folder(const std::string& path, io::DateOrder order, std::vector<std::string>& remarks) {
    return FolderReader(path, order, remarks).read();
}

}  // namespace bezzel::roster
