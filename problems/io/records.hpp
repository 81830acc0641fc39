// The cells of a table as a file holds them, before anything is known of their meaning.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

/// Well above what a spreadsheet holds. The cells are those of the rectangle around what is filled,
/// so a reader may visit every column of every row.
inline constexpr std::size_t max_rows = 2'000'000, max_columns = 20'000, max_cells = 20'000'000;
/// For a CSV file, and for a workbook once it is unpacked.
inline constexpr std::size_t max_table_bytes = std::size_t{256} << 20;

/// The rows that are not empty, cut into trimmed fields.
class Records {
public:
    /// A workbook has no separator.
    explicit Records(std::string file, char separator = 0)
        : file_(std::move(file)), separator_(separator) {}

    /// Takes the fields in reading order, and throws an Error past a limit. A field `is_typed` if
    /// the file says that it is a number; its decimal mark is then a point.
    void add(std::size_t line, std::size_t column, std::string_view text, bool is_typed = false);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    /// The number of fields up to the last one that is not blank.
    [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row].width; }
    [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
    /// Blank beyond the row's width.
    [[nodiscard]] std::string_view field(std::size_t row, std::size_t column) const;
    [[nodiscard]] bool is_typed(std::size_t row, std::size_t column) const {
        return column < width(row) && typed_[rows_[row].first_field + column];
    }

private:
    struct Extent {
        std::uint32_t first_field, width, line;
    };

    std::string file_;
    char separator_;
    std::string characters_;
    std::vector<std::uint32_t> field_starts_{0};
    std::vector<bool> typed_;
    std::vector<Extent> rows_;
    std::size_t widest_ = 0;
};

/// Finds the separator by itself. Throws an Error that names the line if a quote has gone astray.
[[nodiscard]] Records parse_csv(const std::string& file, std::string_view text);
[[nodiscard]] Records read_csv(const std::string& path);

}  // namespace bezzel::io
