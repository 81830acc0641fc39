// Reads a roster's tables in turn.

#include <fmt/core.h>

#include <bezzel/problems/roster/reader.hpp>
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

}  // namespace sheets

Ward read_tables(io::Tables tables, const std::string& path, io::Reading& reading) {
    using namespace sheets;
    for (const char* name : {"staff", "shifts", "cover"}) {
        if (!tables.contains(name))
            io::Location{path}.fail(fmt::format("there is no {0}.csv, and no tab '{0}'", name));
    }
    struct Step {
        const char* table;
        const io::Schema& schema;
        void (*read)(const Sheet&, State&);
        std::optional<Sheet> sheet;
    };
    std::array<Step, 7> steps{{{"rules", rules_schema, read_rules},
                               {"shifts", shifts_schema, read_shifts},
                               {"staff", staff_schema, read_staff},
                               {"cover", cover_schema, read_cover},
                               {"requests", entries_schema, read_requests},
                               {"fixed", entries_schema, read_fixed},
                               {"history", entries_schema, read_history}}};
    State state{reading, io::DateReader(reading.options().date_order)};
    for (Step& step : steps) {
        if (tables.contains(step.table))
            state.dates.observe(
                step.sheet.emplace(std::move(tables.at(step.table)), step.schema, reading));
    }
    for (const Step& step : steps) {
        if (step.sheet) step.read(*step.sheet, state);
    }
    if (state.weights.contains(Kind::fair_nights) &&
        !share_nights(state.ward, state.nights, state.weight(Kind::fair_nights)))
        steps[0].sheet->location().fail(
            "'fair nights' needs cover for a night shift; see the column 'night' of the shifts");
    for (const auto& [kind, cell] : state.valueless)
        cell.location().fail(
            fmt::format("{} has no value for anybody; give one, or pass it over with --ignore {}",
                        io::in_quotes(cell.text()), io::as_argument(cell.text())));
    const Ward& ward = state.ward;
    reading.count(ward.size(), "person", "people");
    reading.count(state.shifts.size(), "shift", "", state.shifts.all());
    reading.count(ward.days, "day from " + ward.date_text(0), "days from " + ward.date_text(0));
    reading.count(state.wishes, "request or fixed cell", "requests and fixed cells");
    return std::move(state.ward);
}

}  // namespace bezzel::roster
