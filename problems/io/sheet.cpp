// Works out what a CSV file leaves unsaid: which row is the header, which columns are in use, and
// whether numbers have a decimal point or a decimal comma.

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/io/sheet.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

constexpr std::size_t max_title_rows = 30;

/// How much a row looks like a header.
struct HeaderSigns {
    std::size_t filled = 0;
    std::size_t known = 0;
};

HeaderSigns header_signs(const Records& records, std::size_t row, const TableOptions& options) {
    std::vector<std::string> keys;
    keys.reserve(options.known_columns.size());
    for (const std::string_view heading : options.known_columns)
        keys.push_back(heading_key(heading));

    HeaderSigns signs;
    for (std::size_t column = 0; column < records.width(row); ++column) {
        const std::string_view text = records.field(row, column);
        if (text.empty()) continue;
        ++signs.filled;
        if (std::find(keys.begin(), keys.end(), heading_key(text)) != keys.end()) ++signs.known;
    }
    return signs;
}

/// The first row that is as wide as most rows are. A title is narrower, or has only one cell.
std::size_t first_full_row(const Records& records) {
    std::vector<std::size_t> widths(records.size());
    for (std::size_t row = 0; row < records.size(); ++row) widths[row] = records.width(row);
    const auto middle = widths.begin() + std::ssize(widths) / 2;
    std::nth_element(widths.begin(), middle, widths.end());
    const std::size_t usual = *middle;

    for (std::size_t row = 0; row < std::min(records.size(), max_title_rows); ++row) {
        const std::size_t filled = header_signs(records, row, {}).filled;
        if (records.width(row) >= usual && (filled > 1 || usual <= 2)) return row;
    }
    return 0;
}

/// The header, or the first row of a table without one.
std::size_t top_row(const Records& records, const TableOptions& options) {
    std::size_t top = first_full_row(records);
    HeaderSigns best = header_signs(records, top, options);
    const bool one_column = best.filled == 1;
    const bool starts_with_number = parse_decimal(records.field(top, 0)).has_value();
    for (std::size_t row = 0; row < std::min(records.size(), max_title_rows); ++row) {
        const HeaderSigns signs = header_signs(records, row, options);
        // One known word may be a title or a person's name, so it counts only where nothing else
        // can be the header.
        const bool convincing = signs.known >= 2 || one_column || (row < top && starts_with_number);
        const bool better =
            signs.known > best.known ||
            (signs.known > 0 && signs.known == best.known && best.filled == 1 && signs.filled > 1);
        if (convincing && better) {
            top = row;
            best = signs;
        }
    }
    return top;
}

/// A list of numbers with decimal commas has one column, although commas split each of its rows.
bool is_one_column_of_numbers(const Records& records, std::size_t header) {
    if (records.width(header) != 1) return false;
    for (std::size_t row = header + 1; row < records.size(); ++row) {
        const bool whole = parse_integer(records.field(row, 0)).has_value();
        const bool fraction = records.width(row) == 2 && parse_integer(records.field(row, 1));
        if (!whole || (records.width(row) > 1 && !fraction)) return false;
    }
    return true;
}

/// Excel obeys a first line such as "sep=;".
char declared_or_detected_separator(std::string_view text) {
    const bool declared = text.size() > 4 && text.starts_with("sep=");
    return declared ? text[4] : Records::detect_separator(text);
}

std::string_view without_declaration(std::string_view text) {
    return text.starts_with("sep=") ? text.substr(std::min<std::size_t>(5, text.size())) : text;
}

std::vector<std::size_t> fields_in_use(const Records& records, std::size_t top) {
    std::vector<bool> used;
    for (std::size_t row = top; row < records.size(); ++row) {
        used.resize(std::max(used.size(), records.width(row)));
        for (std::size_t field = 0; field < records.width(row); ++field) {
            if (!records.field(row, field).empty()) used[field] = true;
        }
    }
    std::vector<std::size_t> fields;
    for (std::size_t field = 0; field < used.size(); ++field) {
        if (used[field]) fields.push_back(field);
    }
    return fields;
}

void refuse_cells_beyond_header(const Sheet& sheet) {
    const Records& records = sheet.records;
    const std::size_t headings = records.width(sheet.header);
    for (std::size_t row = sheet.first_row; row < records.size(); ++row) {
        if (records.width(row) <= headings) continue;
        Location{sheet.file, records.line(row)}.fail(fmt::format(
            "{} cells, but the header on line {} has {}; give each column a heading, and put "
            "quotes around a cell that holds {}",
            records.width(row), records.line(sheet.header), headings,
            sheet.separator == '\t' ? "a tab" : in_quotes({&sheet.separator, 1})));
    }
}

std::vector<std::optional<char>> decimal_marks(const Sheet& sheet) {
    std::vector<bool> point(sheet.fields.size());
    std::vector<bool> comma(sheet.fields.size());
    for (std::size_t row = sheet.first_row; row < sheet.records.size(); ++row) {
        const std::size_t width = std::min(sheet.fields.size(), sheet.records.width(row));
        for (Column column = 0; column < width; ++column) {
            const std::string_view text = split_unit(sheet.text(row, column)).first;
            if (text.find_first_of(".,") == std::string_view::npos) continue;
            const bool with_point = parse_decimal(text, '.').has_value();
            const bool with_comma = parse_decimal(text, ',').has_value();
            if (with_point != with_comma) (with_point ? point : comma)[column] = true;
        }
    }
    std::vector<std::optional<char>> marks(sheet.fields.size());
    for (Column column = 0; column < marks.size(); ++column) {
        if (point[column] != comma[column]) marks[column] = point[column] ? '.' : ',';
    }
    return marks;
}

}  // namespace

Sheet::Sheet(std::string name, std::string_view text, const TableOptions& options)
    : file(std::move(name)),
      separator(declared_or_detected_separator(text)),
      records(file, without_declaration(text), separator) {
    if (records.size() == 0) Location{file}.fail("the file is empty");
    std::size_t top = top_row(records, options);
    const bool known = header_signs(records, top, options).known > 0;
    if (known && separator == ',' && is_one_column_of_numbers(records, top)) {
        separator = ';';
        records = Records(file, without_declaration(text), separator);
        top = top_row(records, options);
    }
    first_row = top;
    if (known || !options.header_is_optional) {
        header = first_row++;
        refuse_cells_beyond_header(*this);
    }
    fields = fields_in_use(records, top);
    marks = decimal_marks(*this);
}

std::string_view Sheet::text(std::size_t record, Column column) const {
    if (record == no_record || column >= fields.size()) return {};
    return records.field(record, fields[column]);
}

std::pair<std::string_view, std::string_view> split_unit(std::string_view text) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::size_t unit = text.rend() - std::find_if_not(text.rbegin(), text.rend(), is_letter);
    return {trim(text.substr(0, unit)), text.substr(unit)};
}

}  // namespace bezzel::io
