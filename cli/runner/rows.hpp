#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bezzel::cli {

/// What a column holds, so that a file can keep the task "1.10" apart from the number 1.1.
enum class CellType {
    automatic,  ///< A number wherever it looks like one.
    text,
    date,  ///< A date wherever it is written as 2027-03-04.
};

/// A table whose first row is its header.
struct Rows : std::vector<std::vector<std::string>> {
    using vector::vector;
    Rows() = default;
    Rows(std::vector<std::vector<std::string>> cells) : vector(std::move(cells)) {}

    [[nodiscard]] CellType type(std::size_t column) const {
        return column < types.size() ? types[column] : CellType::automatic;
    }

    std::vector<CellType> types;  ///< Of the first columns.
};

/// Lined up for a terminal, with columns of numbers flush right.
[[nodiscard]] std::string text_table(const Rows& rows);

/// Spreadsheets that write 1,5 for 1.5 expect semicolons between cells.
enum class CsvStyle { comma, semicolon };

/// Digits, with or without a minus and a point.
[[nodiscard]] bool is_plain_number(std::string_view text);

/// For each column, whether it holds only numbers and blanks below the header.
[[nodiscard]] std::vector<bool> numeric_columns(const Rows& rows);

}  // namespace bezzel::cli
