// Reads a roster's tables in turn.

#include <fmt/core.h>

#include <bezzel/problems/roster/reader.hpp>
#include <bezzel/problems/roster/shares.hpp>
#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster {
namespace sheets {

std::vector<int> State::days_of(const Cell& cell) const {
    const Weekdays weekdays = weekdays_in(cell);
    if (weekdays.none()) return {day_of(cell)};
    std::vector<int> days;
    for (int day = 0; day < ward.days; ++day) {
        if (weekdays[ward.weekday(day)]) days.push_back(day);
    }
    return days;
}

void State::pass_over_date(const Cell& date, const io::Location& where) const {
    if (reading.ignores("other dates") || reading.ignores(date.text())) return;
    where.fail(
        fmt::format("{} lies outside the period from {} to {}; correct it, or pass over all such "
                    "entries with --ignore 'other dates'",
                    io::in_quotes(date.text()), ward.date_text(0), ward.date_text(ward.days - 1)));
}

namespace {

void share_fairly(State& state) {
    const auto share = [&](Kind kind, const char* need, auto add) {
        if (state.listed.contains(kind) && !add(state.ward, state.weight(kind)))
            state.listed.at(kind).location().fail(
                fmt::format("'{}' needs {}", kind_names()[static_cast<int>(kind)], need));
    };
    share(Kind::fair_nights, "cover for a night shift; see the column 'night' of the shifts",
          [&](Ward& ward, Weight weight) { return share_nights(ward, state.nights, weight); });
    share(Kind::fair_weekends, "cover on a Saturday or a Sunday", share_weekends);
    share(Kind::fair_hours, "cover that asks for some hours", share_hours);
}

Task replanned(State& state, const std::string& from) {
    const io::Location option{"--from"};
    const Ward& ward = state.ward;
    const int day = static_cast<int>((state.dates.read(from, option) - *ward.first_date).count());
    const int last = std::min(static_cast<int>(state.published[0].size()), ward.days - 1);
    if (day < 0 || day > last)
        option.fail(fmt::format("{} must lie from {} to {}, so that all before it is published",
                                io::in_quotes(from), ward.date_text(0), ward.date_text(last)));
    state.reading.note("planned again from " + ward.day_text(day));
    const Weight weight = state.weights.contains(Kind::change) ? state.weight(Kind::change)
                                                               : usual_change_weight(ward);
    return replan(std::move(state.ward), std::move(state.published), day, weight);
}

}  // namespace
}  // namespace sheets

Task read_tables(io::Tables tables, const std::string& path, io::Reading& reading,
                 const std::optional<std::string>& from) {
    using namespace sheets;
    for (const char* name : {"staff", "shifts", "cover"}) {
        if (!tables.contains(name))
            io::Location{path}.fail(fmt::format("there is no {0}.csv, and no tab '{0}'", name));
    }
    if (from && !tables.contains("published"))
        io::Location{"--from"}.fail(
            "it needs the earlier roster, as --published FILE or as the table 'published'");
    if (!from && tables.contains("published"))
        io::Location{tables.at("published").file()}.fail(
            "say from which day the published roster may change, with --from DATE");
    struct Step {
        const char* table;
        const io::Schema& schema;
        void (*read)(const Sheet&, State&);
        std::optional<Sheet> sheet;
    };
    std::array<Step, 8> steps{{{"rules", rules_schema, read_rules},
                               {"shifts", shifts_schema, read_shifts},
                               {"staff", staff_schema, read_staff},
                               {"cover", cover_schema, read_cover},
                               {"requests", entries_schema, read_requests},
                               {"fixed", entries_schema, read_fixed},
                               {"history", entries_schema, read_history},
                               {"published", entries_schema, read_published}}};
    State state{reading, io::DateReader(reading.options().date_order)};
    for (Step& step : steps) {
        if (tables.contains(step.table))
            state.dates.observe(
                step.sheet.emplace(std::move(tables.at(step.table)), step.schema, reading));
    }
    for (const Step& step : steps) {
        if (step.sheet) step.read(*step.sheet, state);
    }
    io::Location{path}.limit(state.ward.ties.size() * state.ward.days * state.shifts.size(),
                             max_entries, "shifts under rules on who works with whom");
    apply_terms(state);
    share_fairly(state);
    for (const auto& [kind, cell] : state.valueless)
        cell.location().fail(
            fmt::format("{} has no value for anybody; give one, or pass it over with --ignore {}",
                        io::in_quotes(cell.text()), io::as_argument(cell.text())));
    const Ward& ward = state.ward;
    reading.count(ward.size(), "person", "people");
    reading.count(state.shifts.size(), "shift", "", state.shifts.all());
    reading.count(ward.days, "day from " + ward.date_text(0), "days from " + ward.date_text(0));
    reading.count(state.wishes, "request or fixed cell", "requests and fixed cells");
    reading.count(ward.ties.size(), "rule on who works with whom", "rules on who works with whom");
    return from ? replanned(state, *from) : Task{std::move(state.ward)};
}

}  // namespace bezzel::roster
