#include <algorithm>

#include <utf8proc.h>

#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::cli {
namespace {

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

}  // namespace

bool is_plain_number(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos &&
           std::count(text.begin(), text.end(), '.') <= 1 && !text.ends_with('.');
}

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

}  // namespace bezzel::cli
