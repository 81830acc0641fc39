#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include <bezzel/problems/assign/columns.hpp>

namespace bezzel::assign {

const io::Words words_for_item{"name",      "item",      "person",       "student", "job",
                               "full name", "your name", "student name", "worker",  "employee"};

namespace {

/// What forms and spreadsheets add by themselves, and people for their own eyes.
bool is_bookkeeping(const io::Cell& heading) {
    return io::is_one_of(heading.text(), {"id", "student id", "#", "no.", "timestamp", "email",
                                          "email address", "total", "totals", "sum", "average",
                                          "notes", "note", "remarks", "comment", "comments"});
}

/// The runs of letters and the runs of digits: "2nd choice?" has "2", "nd" and "choice".
std::vector<std::string> words_of(std::string_view heading) {
    std::string spaced = " ";
    for (const unsigned char c : io::fold(heading.substr(0, heading.find_first_of("([", 1)))) {
        const bool after_digit = std::isdigit(static_cast<unsigned char>(spaced.back())) != 0;
        if ((std::isdigit(c) != 0) != after_digit) spaced += ' ';
        spaced += std::ispunct(c) != 0 ? ' ' : static_cast<char>(c);
    }
    const std::vector<std::string_view> words = io::split(spaced);
    return {words.begin(), words.end()};
}

std::optional<std::int64_t> number_named(std::string_view word) {
    static constexpr std::array ordinals{"first", "second",  "third",  "fourth", "fifth",
                                         "sixth", "seventh", "eighth", "ninth",  "tenth"};
    const auto* ordinal = std::ranges::find(ordinals, word);
    return ordinal != ordinals.end() ? ordinal - ordinals.begin() + 1 : io::parse_integer(word);
}

bool holds_words(const io::Table& table, io::Column column) {
    const auto is_number = [&](const io::Row& row) { return row[column].is_number(); };
    return std::ranges::none_of(table.rows(), is_number);
}

/// The rank that a heading such as "Choice 2", "2nd" or "What is your second preference?" gives; 0
/// for a bare "Choices".
std::optional<std::int64_t> rank_of(const io::Table& table, io::Column column) {
    std::vector<std::int64_t> numbers;
    bool says_choice = false;
    bool says_more = false;
    for (const std::string& word : words_of(table.header()[column].text())) {
        if (io::is_one_of(word, {"why", "reason", "comment", "comments", "notes"}))
            return std::nullopt;
        if (const auto number = number_named(word)) {
            numbers.push_back(*number);
        } else if (io::is_one_of(
                       word, {"choice", "choices", "preference", "preferences", "pref", "rank"})) {
            says_choice = true;
        } else if (!io::is_one_of(word, {"st", "nd", "rd", "th", "option", "pick", "wish"})) {
            says_more = true;
        }
    }
    if (says_choice && numbers.empty() && !says_more) return 0;
    if (numbers.size() != 1) return std::nullopt;
    // Above numbers, "Option 1" or "1st" is the name of a place.
    if (says_choice || (!says_more && holds_words(table, column))) return numbers[0];
    return std::nullopt;
}

io::Column first_real_column(const io::Table& table) {
    for (io::Column column = 0; column < table.width(); ++column) {
        if (is_bookkeeping(table.header()[column])) continue;
        // After "ID" there may be no names at all, but costs or choices.
        return holds_words(table, column) && !rank_of(table, column) ? column : 0;
    }
    return 0;
}

}  // namespace

ItemColumns::ItemColumns(const io::Table& table) : size(table.find_column({"size"})) {
    const auto given_name = table.find_column({"first name", "given name"});
    auto whole_name = table.find_column(words_for_item);
    if (!whole_name && given_name) {
        whole_name = given_name;
        surname = table.find_column({"last name", "surname", "family name"});
    }
    name = whole_name ? *whole_name : first_real_column(table);

    std::vector<io::Column> others;
    for (const io::Column column : table.other_columns({name, surname, size})) {
        const auto rank = rank_of(table, column);
        if (rank) choices.emplace_back(*rank, column);
        if (!rank) others.push_back(column);
    }
    std::ranges::sort(choices);
    for (const io::Column column : others) {
        const bool is_place = choices.empty() && !is_bookkeeping(table.header()[column]);
        (is_place ? places : unused).push_back(column);
    }
}

std::string ItemColumns::name_in(const io::Row& row) const {
    return fmt::format("{} {}", row[name].text(), row[surname].text());
}

}  // namespace bezzel::assign
