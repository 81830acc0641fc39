#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bezzel::io {

/// Well above what a spreadsheet holds. The cells are those of the rectangle around what is filled,
/// so a reader may visit every column of every row.
inline constexpr std::size_t max_rows = 2'000'000, max_columns = 20'000, max_cells = 20'000'000;

/// The non-empty rows of a CSV file, cut into trimmed fields. Commands use Table, in csv.hpp.
class Records {
public:
    /// Throws an Error that names the line if a quote is never closed or a limit is passed.
    Records(const std::string& file, std::string_view text, char separator);

    /// The one of tab, semicolon, comma and bar that splits the longest run of rows.
    [[nodiscard]] static char detect_separator(std::string_view text);

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    /// The number of fields up to the last one that is not blank.
    [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row].width; }
    [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
    /// Blank beyond the row's width.
    [[nodiscard]] std::string_view field(std::size_t row, std::size_t column) const;

private:
    class Parser;
    struct Extent {
        std::uint32_t first_field;
        std::uint32_t width;
        std::uint32_t line;
        bool has_separator;
    };

    Records() = default;

    std::string characters_;
    std::vector<std::uint32_t> field_starts_{0};
    std::vector<Extent> rows_;
};

}  // namespace bezzel::io
