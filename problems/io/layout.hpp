#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bezzel/problems/io/csv.hpp>

namespace bezzel::io {

/// A file's records, with what they leave unsaid worked out: what a Table, its rows and its cells
/// share.
struct Layout {
    Layout(Records all, const std::vector<std::string_view>& known_columns);

    struct ColumnFacts {
        std::size_t field;                              ///< Its position in the records.
        std::string_view unit;                          ///< From its heading.
        bool shows_point = false, shows_comma = false;  ///< As the decimal mark of some number.
    };

    /// Blank where there is no such column.
    [[nodiscard]] std::string_view text(std::size_t record, Column column) const {
        return column < columns.size() ? records.field(record, columns[column].field) : "";
    }
    /// What to say of a filled cell under no heading.
    [[nodiscard]] std::string overflow_advice() const;

    Records records;
    std::size_t header = 0;
    bool header_is_known = false;      ///< It has one of the known columns.
    std::vector<ColumnFacts> columns;  ///< One that is blank from the header down is left out.

    // A Sheet fills in the rest.
    std::vector<std::pair<const Field*, Column>> roles;
    std::optional<char> mark;  ///< The decimal mark for a column that shows none.
    std::string_view mark_advice =
        "write it without a thousands separator, or with a fourth decimal";
};

/// The labels of a row that holds sums, as `fold` gives them.
inline constexpr std::string_view total_labels =
    "total, totals, sum, grand total, subtotal, sub total, summe, gesamt, totaal, totale, somme, "
    "suma, σ";

/// Whether the number in `total` is the sum of those in `rows`.
[[nodiscard]] bool adds_up(std::span<const Row> rows, const Row& total, Column column);

}  // namespace bezzel::io
