#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bezzel::cli {

/// A table of text whose first row is its header.
using Rows = std::vector<std::vector<std::string>>;

/// Lined up for a terminal, with columns of numbers flush right.
[[nodiscard]] std::string text_table(const Rows& rows);

/// Spreadsheets that write 1,5 for 1.5 expect semicolons between cells.
enum class CsvStyle { comma, semicolon };

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe and so stays text.
[[nodiscard]] std::string csv_lines(std::span<const std::vector<std::string>> rows,
                                    CsvStyle style = CsvStyle::comma);

/// For each column, whether it holds only numbers and blanks below the header.
[[nodiscard]] std::vector<bool> numeric_columns(const Rows& rows);

}  // namespace bezzel::cli
