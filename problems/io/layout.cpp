// Works out which row is the header, which columns are in use, and whether numbers have a decimal
// point or a decimal comma.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <bezzel/problems/io/layout.hpp>

namespace bezzel::io {
namespace {

constexpr std::size_t max_title_rows = 30;

/// How much a row looks like a header.
struct HeaderSigns {
    std::size_t row = 0, filled = 0, known = 0, numbers = 0;
};

/// The first row that is as wide as most rows are, or else one that has more known headings.
HeaderSigns find_header(const Records& records, const std::vector<std::string_view>& known) {
    std::set<std::string> keys;
    for (const std::string_view heading : known) keys.insert(heading_key(heading));
    std::vector<HeaderSigns> rows;
    for (std::size_t row = 0; row < std::min(records.size(), max_title_rows); ++row) {
        HeaderSigns& signs = rows.emplace_back(HeaderSigns{row});
        std::set<std::string> unseen = keys;  // a row of a grid may say "Day" in every cell
        for (std::size_t column = 0; column < records.width(row); ++column) {
            if (records.field(row, column).empty()) continue;
            ++signs.filled;
            signs.numbers += parse_amount(records.field(row, column)) ? 1 : 0;
            signs.known += unseen.erase(heading_key(records.field(row, column)));
        }
    }
    std::vector<std::size_t> widths(records.size());
    for (std::size_t row = 0; row < records.size(); ++row) widths[row] = records.width(row);
    const auto usual = widths.begin() + std::ssize(widths) / 2;
    std::nth_element(widths.begin(), usual, widths.end());
    const auto full = std::ranges::find_if(rows, [&](const HeaderSigns& signs) {
        return records.width(signs.row) >= *usual && (signs.filled > 1 || *usual <= 2);
    });

    HeaderSigns best = full == rows.end() ? rows[0] : *full;
    const bool one_column = best.filled == 1;
    for (const HeaderSigns& signs : rows) {
        // One known word may be a title or a person's name, so it counts only where nothing else
        // can be the header.
        const bool convincing = signs.known >= 2 || one_column ||
                                (signs.row < best.row && signs.filled > 1) ||
                                (best.numbers > 0 && signs.numbers == 0 &&
                                 (signs.row < best.row || signs.filled >= best.filled));
        const bool better =
            signs.known > best.known ||
            (signs.known > 0 && signs.known == best.known && best.filled == 1 && signs.filled > 1);
        if (convincing && better) best = signs;
    }
    return best;
}

/// A list of numbers with decimal commas has one column, although commas split each of its rows.
/// The result starts at the header.
std::optional<Records> as_one_column(const Records& records, std::size_t header) {
    if (records.separator() != ',' || records.width(header) != 1) return std::nullopt;
    Records joined(records.file(), ',');
    for (std::size_t row = header; row < records.size(); ++row) {
        const std::string_view whole = records.field(row, 0), fraction = records.field(row, 1);
        if (row > header && (records.width(row) > 2 || !parse_integer(whole) ||
                             !std::ranges::all_of(fraction, is_digit)))
            return std::nullopt;
        joined.add(records.line(row), 0,
                   fraction.empty() ? whole : fmt::format("{},{}", whole, fraction));
    }
    return joined;
}

}  // namespace

Layout::Layout(Records all, const std::vector<std::string_view>& known_columns)
    : records(std::move(all)) {
    if (records.size() == 0) Location{records.file()}.fail("the file is empty");
    const HeaderSigns signs = find_header(records, known_columns);
    header = signs.row;
    header_is_known = signs.known > 0;
    if (auto joined = header_is_known ? as_one_column(records, header) : std::nullopt) {
        records = std::move(*joined);
        header = 0;
    }

    std::vector<std::optional<ColumnFacts>> by_field;
    for (std::size_t row = header; row < records.size(); ++row) {
        by_field.resize(std::max(by_field.size(), records.width(row)));
        for (std::size_t field = 0; field < records.width(row); ++field) {
            const std::string_view text = records.field(row, field);
            auto& facts = by_field[field];
            if (!facts && !text.empty())
                facts = ColumnFacts{field, unit_in_brackets(records.field(header, field))};
            if (row == header || records.is_typed(row, field) ||
                text.find_first_of(".,") == std::string_view::npos)
                continue;
            // A column that shows a mark needs another look only for the other mark.
            if (text.find(facts->shows_point   ? ","
                          : facts->shows_comma ? "."
                                               : "") == std::string_view::npos)
                continue;
            const bool with_point = parse_amount(text, '.').has_value();
            if (with_point != parse_amount(text, ',').has_value())
                (with_point ? facts->shows_point : facts->shows_comma) = true;
        }
    }
    for (const auto& facts : by_field) {
        if (facts) columns.push_back(*facts);
    }
}

std::string Layout::overflow_advice() const {
    const char separator = records.separator();
    return separator == 0 ? "give each column a heading"
                          : "give each column a heading, and put quotes around a cell that holds " +
                                (separator == '\t' ? "a tab" : in_quotes({&separator, 1}));
}

bool adds_up(std::span<const Row> rows, const Row& total, Column column) {
    if (rows.empty() || !total[column].is_number()) return false;
    double sum = 0;
    for (const Row& row : rows) {
        if (row[column].is_number()) sum += row[column].amount().number.approximately();
    }
    return sum != 0 &&
           std::abs(sum - total[column].amount().number.approximately()) <= 1e-8 * std::abs(sum);
}

}  // namespace bezzel::io
