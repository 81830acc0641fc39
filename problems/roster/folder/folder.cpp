// Opens a roster's folder of spreadsheets, and reads them in turn.

#include <filesystem>

#include <fmt/core.h>

#include <bezzel/problems/roster/folder/reading.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::roster {
namespace folder {

const io::Words words_for_person{"name",      "person",        "employee",  "staff",
                                 "full name", "employee name", "staff name"};

std::vector<int> Reading::days_of(const Cell& cell) const {
    const Weekdays weekdays = weekdays_in(cell);
    if (weekdays.none()) return {day_of(cell)};
    std::vector<int> days;
    for (int day = 0; day < ward.days; ++day) {
        if (weekdays[ward.weekday(day)]) days.push_back(day);
    }
    return days;
}

}  // namespace folder

io::TableOptions sheet_headings() {
    io::TableOptions options = io::TableOptions::knowing(
        {folder::words_for_person,
         {"shift", "date", "until", "day", "hours", "skill", "skills", "start", "end", "least",
          "most", "needed", "rule", "value", "weight", "request"}});
    options.known_columns.insert(options.known_columns.end(), kind_names().begin(),
                                 kind_names().end());
    return options;
}

Folder open_folder(const std::string& path, io::Remarks& remarks) {
    const std::vector<std::string> known{"staff",    "shifts", "cover",  "rules",
                                         "requests", "fixed",  "history"};
    Folder folder{{path}};
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
        const std::string file = entry.path();
        const std::string name = io::fold(entry.path().stem().string());
        const bool is_known = std::ranges::count(known, name) > 0;
        if (io::extension(file) != ".csv") {
            if (is_known) remarks.push_back(file + " is not read; only .csv files are");
        } else if (!is_known) {
            if (!name.starts_with('.'))
                remarks.push_back(file + " is not read" + io::suggestion(name, known));
        } else if (!folder.tables.emplace(name, io::Table::open(file, sheet_headings())).second) {
            folder.where.fail("two files are called " + name + ".csv");
        }
    }
    if (error) folder.where.fail(error.message());
    return folder;
}

Ward read_folder(const Folder& folder, io::DateOrder order, io::Remarks& remarks) {
    using namespace folder;
    for (const char* name : {"staff", "shifts", "cover"}) {
        if (!folder.tables.contains(name))
            folder.where.fail(fmt::format("there is no {}.csv", name));
    }
    Reading reading{remarks, io::DateReader(order)};
    for (const auto& [name, table] : folder.tables) reading.dates.observe(table);
    for (const auto& [name, step] : {std::pair{"rules", &read_rules},
                                     {"shifts", &read_shifts},
                                     {"cover", &find_period},
                                     {"staff", &read_staff},
                                     {"cover", &read_cover},
                                     {"requests", &read_requests},
                                     {"fixed", &read_fixed},
                                     {"history", &read_history}}) {
        if (folder.tables.contains(name)) step(folder.tables.at(name), reading);
    }
    if (reading.weights.contains(Kind::fair_nights) &&
        !share_nights(reading.ward, reading.nights, reading.weight(Kind::fair_nights))) {
        folder.tables.at("rules").location().fail(
            "'fair nights' needs cover for a night shift; see the column 'night' of shifts.csv");
    }
    for (const auto& [kind, cell] : reading.valueless)
        remarks.push_back(cell.location().says(io::in_quotes(cell.text()) +
                                               " has no value, so it limits nobody"));
    if (reading.outside > 0) {
        remarks.push_back(fmt::format(
            "{} of the entries are outside the period, and are passed over", reading.outside));
    }
    return std::move(reading.ward);
}

}  // namespace bezzel::roster
