#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/io/records.hpp>

namespace bezzel::io {

/// A CSV file with its layout worked out: what a Table and its rows and cells share.
struct Sheet {
    Sheet(std::string name, std::string_view text, const TableOptions& options);

    /// Blank where there is no such record or column.
    [[nodiscard]] std::string_view text(std::size_t record, Column column) const;

    /// Stands for the header of a table that has none.
    static constexpr std::size_t no_record = -1;

    std::string file;
    char separator;
    Records records;
    std::size_t header = no_record;
    std::size_t first_row = 0;
    /// The field of each column. A column that is blank from the header down is left out.
    std::vector<std::size_t> fields;
    /// Each column's decimal mark, where its numbers show which it is.
    std::vector<std::optional<char>> marks;
};

/// "2.5 kg" as "2.5" and "kg". The unit is empty if the text does not end in letters.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_unit(std::string_view text);

}  // namespace bezzel::io
