// cover.csv: how many people each shift needs, as a list or as a grid of days and shifts.

#include <set>
#include <tuple>

#include <fmt/core.h>

#include <bezzel/problems/roster/folder/reading.hpp>

namespace bezzel::roster::folder {
namespace {

/// What one row, or one cell of a grid, asks for. A cell that is blank asks for nothing.
struct Need {
    Duty shift;
    std::optional<int> skill;
    Cell least, most, under, over;
};

Column day_column(const Table& cover) { return cover.column({"date", "day"}); }

class CoverReader {
public:
    CoverReader(const Table& table, Reading& reading) : table_(table), reading_(reading) {}

    void read() {
        const std::vector<Column> others = table_.other_columns({day_});
        const bool is_grid =
            !table_.find_column({"shift"}) && std::ranges::any_of(others, [&](Column column) {
                return reading_.shifts.find(table_.header()[column].text()).has_value();
            });
        is_grid ? read_grid(others) : read_list();
        for (const auto& [key, need] : needs_) {
            const auto& [day, shift, skill, by_weekday] = key;
            if (by_weekday && needs_.contains({day, shift, skill, false})) continue;
            add_cover(day, need, Kind::under_cover, need.least, need.under);
            add_cover(day, need, Kind::over_cover, need.most, need.over);
        }
        note_gaps();
    }

private:
    void read_list() {
        const Column shift = table_.column({"shift"});
        const auto skill = table_.find_column({"skill", "role"});
        const auto most = table_.find_column({"most", "max", "maximum"});
        const auto least = table_.find_column({"least", "min", "minimum"});
        const io::Words words{"needed", "required",     "people",
                              "staff",  "staff needed", "people needed"};
        const auto needed = least || most ? table_.find_column(words) : table_.column(words);
        const auto under = table_.find_column({"under", "under weight"});
        const auto over = table_.find_column({"over", "over weight"});
        table_.pass_over(
            table_.other_columns({day_, shift, skill, most, least, needed, under, over}),
            reading_.remarks);
        for (const Row row : table_.rows()) {
            if (row[needed].empty() && row[least].empty() && row[most].empty())
                row.location().fail("say how many people are needed");
            std::optional<int> wanted;
            if (!row[skill].says_nothing())
                wanted = reading_.skills.at(row[skill].text(), row.location());
            add_need(row, {1 + reading_.shifts.at(row[shift].text(), row.location()), wanted,
                           row[least].empty() ? row[needed] : row[least],
                           row[most].empty() && !wanted ? row[needed] : row[most], row[under],
                           row[over]});
        }
    }

    void read_grid(const std::vector<Column>& columns) {
        for (const Column column : columns) {
            const auto shift = reading_.shifts.find(table_.header()[column].text());
            if (!shift) table_.pass_over({column}, reading_.remarks);
            for (const Row row : table_.rows()) {
                if (!shift || row[column].empty()) continue;
                add_need(row, {1 + *shift,
                               {},
                               row[column],
                               row[column],
                               row[std::nullopt],
                               row[std::nullopt]});
            }
        }
    }

    void add_need(const Row& row, const Need& need) {
        const bool by_weekday = weekdays_in(row[day_]).any();
        for (const int day : reading_.days_of(row[day_])) {
            if (!reading_.in_period(day)) {
                ++reading_.outside;
                continue;
            }
            const auto [entry, is_new] =
                needs_.emplace(std::tuple(day, need.shift, need.skill, by_weekday), need);
            if (!is_new) {
                row.location().fail(fmt::format("duplicate cover for {}, first given at {}",
                                                reading_.ward.day_text(day),
                                                entry->second.least.location().text()));
            }
        }
        row.location().limit(needs_.size(), max_entries, "entries of cover");
    }

    void add_cover(int day, const Need& need, Kind kind, const Cell& people, const Cell& weight) {
        if (people.empty()) return;
        const Limit limit{kind, kind == Kind::over_cover, people.integer(0, max_people),
                          weight_in(weight, reading_.weight(kind))};
        reading_.ward.covers.push_back({day, need.shift, need.skill, limit});
    }

    /// A row for Monday to Friday alone is easily taken to close the shift at weekends.
    void note_gaps() {
        const Ward& ward = reading_.ward;
        std::set<std::pair<Duty, int>> covered;
        for (const Cover& cover : ward.covers) covered.emplace(cover.duty, cover.day);
        for (Duty shift = 1; shift < ward.duties(); ++shift) {
            int day = 0;
            while (covered.contains({shift, day})) ++day;
            if (day == ward.days) continue;
            reading_.remarks.push_back(table_.location().says(fmt::format(
                "any number may work {} on days without cover, such as {}; write 0 for nobody",
                io::in_quotes(ward.shifts[shift].name), ward.day_text(day))));
        }
    }

    const Table& table_;
    Reading& reading_;
    Column day_ = day_column(table_);
    /// By day, shift and skill, and whether it is given for a weekday: one for a date replaces
    /// that.
    std::map<std::tuple<int, Duty, std::optional<int>, bool>, Need> needs_;
};

}  // namespace

/// Where the rules do not say, the period runs from the cover's first date to its last.
void find_period(const Table& cover, Reading& reading) {
    const Column column = day_column(cover);
    std::optional<io::Date>& first = reading.ward.first_date;
    std::optional<io::Date>& last = reading.last_date;
    if (!first || !last) {
        std::vector<io::Date> dates;
        for (const Row row : cover.rows()) {
            if (weekdays_in(row[column]).none()) dates.push_back(reading.dates.read(row[column]));
        }
        if (dates.empty() || dates.size() < cover.rows().size())
            cover.location().fail(
                "cover by weekday needs a 'first day' and a 'last day' in rules.csv");
        first = first.value_or(std::ranges::min(dates));
        last = last.value_or(std::ranges::max(dates));
    }
    reading.ward.days = static_cast<int>((*last - *first).count()) + 1;
    if (reading.ward.days < 1 || reading.ward.days > max_days) {
        cover.location().fail(fmt::format("the period from {} to {} must have 1 to {} days",
                                          io::iso_text(*first), io::iso_text(*last), max_days));
    }
}

void read_cover(const Table& table, Reading& reading) { CoverReader(table, reading).read(); }

}  // namespace bezzel::roster::folder
