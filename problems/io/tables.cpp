#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include <bezzel/problems/io/tables.hpp>
#include <bezzel/problems/io/workbook.hpp>

namespace bezzel::io {
namespace {

bool is_for_reading(std::string_view name) {
    return is_one_of(name,
                     "notes, note, read me, about, info, instructions, help, legend, comments, "
                     "changelog, license");
}

std::optional<std::string> table_called(std::string_view name, const TableNames& names) {
    for (const std::string_view list : names) {
        if (is_one_of(name, list)) return std::string(first_listed(list));
    }
    return std::nullopt;
}

[[noreturn]] void refuse_table(const std::string& path, std::string_view kind,
                               std::string_view name, const TableNames& names) {
    std::vector<std::string_view> known(names.size());
    std::ranges::transform(names, known.begin(), first_listed);
    Location{path}.fail(
        fmt::format("the {0} {1} is not understood; if it holds rules, make it one of the tables "
                    "{2}{3}; or pass it over with --ignore {4}",
                    kind, in_quotes(name), fmt::join(known, ", "),
                    kind == "file" ? " as .csv or .xlsx" : "", as_argument(name)));
}

void add_table(Tables& tables, const std::string& name, Records records) {
    const Location where{records.file()};
    const auto [entry, is_new] = tables.try_emplace(name, std::move(records));
    if (!is_new)
        where.fail(fmt::format("the table '{}' is also in {}; keep one of the two", name,
                               entry->second.file()));
}

/// The visible tabs that hold anything. Those that have none of the `names` go into `unknown`.
Tables read_tabs(const std::string& path, const TableNames& names, Reading& reading,
                 std::vector<std::pair<std::string, Records>>& unknown) {
    Workbook book(path);
    const std::optional<std::string>& chosen = reading.options().tab;
    const auto is_chosen = [&](const Workbook::Tab& tab) {
        return chosen && fold(tab.name) == fold(*chosen);
    };
    if (chosen && std::ranges::none_of(book.tabs(), is_chosen))
        Location{path}.fail("no tab is called " + in_quotes(*chosen));
    Tables tables;
    for (const Workbook::Tab& tab : book.tabs()) {
        const auto name = table_called(tab.name, names);
        if (is_chosen(tab) || book.tabs().size() == 1) {
            unknown.emplace_back(tab.name, book.read(tab));
        } else if (reading.ignores(tab.name)) {
            continue;
        } else if (name && tab.is_hidden) {
            Location{path}.fail(
                fmt::format("the tab {} is hidden; show it, or pass it over with --ignore {}",
                            in_quotes(tab.name), as_argument(tab.name)));
        } else if (!name && (tab.is_hidden || chosen || is_for_reading(tab.name))) {
            reading.pass_over(tab.name);
        } else if (Records records = book.read(tab); records.size() == 0) {
            continue;
        } else if (name) {
            add_table(tables, *name, std::move(records));
        } else {
            unknown.emplace_back(tab.name, std::move(records));
        }
    }
    return tables;
}

}  // namespace

Tables open_tables(const std::string& path, const TableNames& others, Reading& reading) {
    if (!is_workbook(path)) {
        if (reading.options().tab) Location{path}.fail("--sheet is for workbooks");
        Tables tables;
        tables.emplace("", read_csv(path));
        return tables;
    }
    std::vector<std::pair<std::string, Records>> unknown;
    Tables tables = read_tabs(path, others, reading, unknown);
    if (unknown.empty())
        Location{path}.fail("no tab holds the main table; name it with --sheet TAB");
    if (unknown.size() > 1) {
        Location{path}.fail(
            fmt::format("the tabs {} and {} both hold a table; choose with --sheet {}, which "
                        "passes over the other",
                        in_quotes(unknown[0].first), in_quotes(unknown[1].first),
                        as_argument(unknown[0].first)));
    }
    tables.emplace("", std::move(unknown[0].second));
    return tables;
}

Records open_table(const std::string& path, std::string_view names) {
    if (!is_workbook(path)) return read_csv(path);
    Reading reading;
    std::vector<std::pair<std::string, Records>> unknown;
    Tables tables = read_tabs(path, {names}, reading, unknown);
    if (!tables.empty()) return std::move(tables.begin()->second);
    if (unknown.size() != 1)
        Location{path}.fail(fmt::format(
            "{} tabs hold a table; save the one that is meant by itself", unknown.size()));
    return std::move(unknown[0].second);
}

Tables open_named_tables(const std::string& path, const TableNames& names, Reading& reading,
                         std::vector<std::string>& files) {
    namespace fs = std::filesystem;
    if (is_workbook(path)) {
        std::vector<std::pair<std::string, Records>> unknown;
        Tables tables = read_tabs(path, names, reading, unknown);
        for (auto& [tab, records] : unknown) {
            if (!table_called(tab, names)) refuse_table(path, "tab", tab, names);
            add_table(tables, *table_called(tab, names), std::move(records));
        }
        return tables;
    }
    std::error_code error;
    const std::set<fs::path> entries(fs::directory_iterator(path, error), {});
    if (error) Location{path}.fail(error.message());
    Tables tables;
    for (const fs::path& entry : entries) {
        const std::string file = entry.filename(), ending = extension(file);
        // Spreadsheets keep locks and backups beside an open file.
        if (file.find_first_of(".~") == 0 || file.ends_with('~') ||
            fs::is_directory(entry, error) || reading.ignores(file))
            continue;
        const std::string stem = file.substr(0, file.find('.'));
        const auto name = table_called(stem, names);
        const bool is_readable = is_workbook(file) || is_listed(ending, ".csv, .tsv");
        const auto is_this = [&](const std::string& other) {
            return fs::equivalent(other, entry, error);
        };
        if (name && is_readable && entry.stem() == stem) {
            add_table(tables, *name, open_table(entry, *name));
            files.push_back(entry);
        } else if ((is_readable || is_listed(ending, ".txt, .xls, .ods, .numbers") ||
                    (name && ending.empty())) &&
                   !is_for_reading(stem) && std::ranges::none_of(files, is_this)) {
            refuse_table(path, "file", file, names);
        }
    }
    return tables;
}

}  // namespace bezzel::io
