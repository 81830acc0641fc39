#include <array>

#include <fmt/core.h>

#include <bezzel/problems/assign/items.hpp>

namespace bezzel::assign {
namespace {

using io::Column, io::Sheet;

/// In a grid, these say something about the item, and are seldom the name of a place.
constexpr std::string_view quantity_words =
    "hours, days, minutes, time, duration, length, weight, load, size, demand, effort, quantity, "
    "qty, count, "
    "number, amount, people, priority, rank, ranking, age, year, grade, score, gpa, level, cost, "
    "price, rate, "
    "budget, capacity, limit, max, min, maximum, minimum, most, least, deadline, due, needed, "
    "required, vacancies, positions, seniority, experience, salary";
/// What the label of a row of limits is made of, such as "Max. students per room".
constexpr std::string_view most_words =
    "most, max, maximum, capacity, capacities, limit, limits, quota, seats, slots, spaces, places, "
    "available, availability";
constexpr std::string_view least_words = "least, min, minimum";
constexpr std::string_view filler_words =
    "class, at, per, of, no, each, total, group, room, place, project, items, students, jobs, "
    "tasks, "
    "workers, participants";

/// Those before any brackets.
std::vector<std::string> plain_words(std::string_view text) {
    return io::words_of(text.substr(0, text.find_first_of("([", 1)));
}

bool is_quantity(const std::vector<std::string>& words) {
    const auto is_filler = [](const std::string& word) {
        return io::is_listed(word, filler_words);
    };
    return !std::ranges::all_of(words, is_filler) &&
           std::ranges::all_of(words, [&](const std::string& word) {
               return is_filler(word) || io::is_listed(word, quantity_words);
           });
}

/// The rank that a heading such as "Choice 2", "2nd" or "What is your second preference?" gives.
std::optional<std::int64_t> rank_of(const Sheet& sheet, Column column) {
    const std::string_view heading = sheet.header()[column].text();
    const auto ordinals =
        io::split("first second third fourth fifth sixth seventh eighth ninth tenth");
    std::vector<std::int64_t> numbers;
    bool says_choice = false, says_more = false;
    for (const std::string& word : plain_words(heading)) {
        if (io::is_listed(word, "why, reason, comment, comments, notes")) return std::nullopt;
        const auto ordinal = std::ranges::find(ordinals, word);
        if (const auto number = ordinal == ordinals.end() ? io::parse_integer(word)
                                                          : ordinal - ordinals.begin() + 1) {
            numbers.push_back(*number);
        } else if (io::is_listed(word, "choice, choices, preference, preferences, pref, rank")) {
            says_choice = true;
        } else if (!io::is_listed(word, "st, nd, rd, th, option, pick, wish")) {
            says_more = true;
        }
    }
    // Above numbers, "Option 1" is the name of a place, and "Rank" the item's own.
    const bool is_numeric = sheet.holds_numbers(column);
    if (says_choice && numbers.empty() && !says_more &&
        (!is_numeric ||
         io::is_listed(io::fold(heading), "choice, choices, preference, preferences")))
        return list_rank;
    if (numbers.size() != 1 || numbers[0] >= list_rank ||
        (!says_choice && (says_more || is_numeric)))
        return std::nullopt;
    // An empty column of a grid is a place that takes nobody.
    return says_choice || sheet.all_cells(column, [](const io::Cell&) { return true; })
               ? std::optional(numbers[0])
               : std::nullopt;
}

}  // namespace

io::Schema items_schema() {
    return {{&items::name, &items::surname, &items::size, &items::choice, &items::place},
            "name, date, start time, completion time",
            true};
}

ItemColumns sort_columns(const Sheet& sheet) {
    std::vector<std::pair<std::int64_t, Column>> choices;
    std::vector<Column> others = sheet.others();
    for (const Column column : sheet.columns(items::choice)) {
        // A form heads each column of a grid "Choice [Art]".
        const bool is_of_grid =
            !rank_of(sheet, column) && io::is_one_of(sheet.name_of(column), items::choice.headings);
        if (is_of_grid) others.push_back(column);
        if (!is_of_grid) choices.emplace_back(rank_of(sheet, column).value_or(list_rank), column);
    }
    std::erase_if(others, [&](Column column) {
        const auto rank = rank_of(sheet, column);
        if (rank) choices.emplace_back(*rank, column);
        return rank.has_value();
    });
    std::ranges::stable_sort(choices, {}, [](const auto& choice) { return choice.first; });
    std::vector<Column> grid = sheet.columns(items::place);
    if (choices.empty()) sheet.require_header();
    if (!choices.empty()) others.insert(others.end(), grid.begin(), grid.end());
    for (const Column column : others) {
        const bool is_place_name =
            !sheet.header()[column].empty() && !is_quantity(plain_words(sheet.name_of(column)));
        const bool is_words =
            sheet.all_cells(column, [](const io::Cell& cell) { return !cell.is_number(); });
        if (choices.empty() && is_place_name && !is_words && !sheet.is_harmless(column)) {
            grid.push_back(column);
        } else {
            sheet.dismiss(column);
        }
    }
    std::ranges::sort(grid);
    return {choices, grid};
}

RowKind kind_of_row(const Sheet& sheet, const io::Row& row, const io::Reading& reading) {
    const std::string_view label = row[items::name].text();
    const std::vector<std::string> words = plain_words(label);
    const auto says = [&](std::string_view list) {
        return std::ranges::any_of(
            words, [&](const std::string& word) { return io::is_listed(word, list); });
    };
    const bool says_limit = says(most_words) || says(least_words);
    if ((!says_limit && !is_quantity(words)) || reading.keeps(label)) return RowKind::item;
    const auto is_known = [](const std::string& word) {
        return std::ranges::any_of(
            std::array{most_words, least_words, filler_words, quantity_words},
            [&](std::string_view list) { return io::is_listed(word, list); });
    };
    // "Max" and "Min" are also first names.
    if (says_limit && std::ranges::all_of(words, is_known) &&
        !io::is_listed(io::fold(label), "max, min"))
        return says(least_words) ? RowKind::least : RowKind::most;
    // The rest are in doubt only at the foot, where limits usually stand.
    const std::ptrdiff_t below = &sheet.rows().back() - &row;
    if (below > 1 ||
        (below == 1 && kind_of_row(sheet, sheet.rows().back(), reading) == RowKind::item))
        return RowKind::item;
    row.location().fail(
        fmt::format("{} could be a name or a limit; for a limit write 'most' or 'least', and "
                    "for a name add --keep {}",
                    io::in_quotes(label), io::as_argument(label)));
}

}  // namespace bezzel::assign
