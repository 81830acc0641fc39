#include <algorithm>

#include <csv.h>
#include <utf8proc.h>

#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::cli {
namespace {

bool is_plain_number(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos &&
           std::count(text.begin(), text.end(), '.') <= 1 && !text.ends_with('.');
}

/// How many columns of a terminal the text takes.
std::size_t terminal_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &character);
        width += length < 0 ? 1 : utf8proc_charwidth(character);
        text.remove_prefix(length < 0 ? 1 : length);
    }
    return width;
}

std::string csv_cell(std::string text, CsvStyle style) {
    if (is_plain_number(text)) {
        if (style == CsvStyle::semicolon) std::replace(text.begin(), text.end(), '.', ',');
        return text;
    }
    if (text.find_first_of("=+-@\t\r") == 0 && text != "-") text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

}  // namespace

std::vector<bool> numeric_columns(const Rows& rows) {
    std::vector<bool> numeric;
    for (const auto& row : rows) {
        numeric.resize(std::max(numeric.size(), row.size()), true);
        if (&row == rows.data()) continue;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (!row[column].empty() && !is_plain_number(row[column])) numeric[column] = false;
        }
    }
    return numeric;
}

std::string text_table(const Rows& rows) {
    // One very long cell overhangs its column, so that it does not pad every other row.
    constexpr std::size_t widest_column = 60;
    const std::vector<bool> numeric = numeric_columns(rows);
    std::vector<std::size_t> widths(numeric.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::clamp(terminal_width(row[column]), widths[column], widest_column);
        }
    }

    std::string table;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::size_t used = std::min(widths[column], terminal_width(row[column]));
            const std::string padding(widths[column] - used, ' ');
            line += numeric[column] ? padding + row[column] : row[column] + padding;
            line += "  ";
        }
        line = io::on_one_line(line);
        table.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    return table;
}

std::string csv_lines(std::span<const std::vector<std::string>> rows, CsvStyle style) {
    std::string lines;
    for (const auto& row : rows) {
        for (const std::string& cell : row) {
            if (&cell != row.data()) lines += style == CsvStyle::comma ? ',' : ';';
            lines += csv_cell(cell, style);
        }
        lines += '\n';
    }
    return lines;
}

}  // namespace bezzel::cli
