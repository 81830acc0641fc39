// Tells from its headings what each column of a table of items is for.

#pragma once

#include <utility>

#include <bezzel/problems/io/csv.hpp>

namespace bezzel::assign {

extern const io::Words words_for_item;

struct ItemColumns {
    explicit ItemColumns(const io::Table& table);

    [[nodiscard]] std::string name_in(const io::Row& row) const;

    io::Column name = 0;
    std::optional<io::Column> surname, size;
    /// Each with its rank, the best first. Rank 0 heads a list of choices in one cell.
    std::vector<std::pair<std::int64_t, io::Column>> choices;
    std::vector<io::Column> places;  ///< Of a grid of costs, where there are no choices.
    std::vector<io::Column> unused;
};

}  // namespace bezzel::assign
