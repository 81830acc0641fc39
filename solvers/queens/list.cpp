// Picks the way to list a position.
#include <array>

#include <bezzel/solvers/queens/completion/sorted_list.hpp>
#include <bezzel/solvers/queens/completion/wide_list.hpp>
#include <bezzel/solvers/queens/list.hpp>
#include <bezzel/solvers/queens/listing/by_rows.hpp>

namespace bezzel::queens {
namespace {

SearchResult list_position(const Position& position, const SearchOptions& options,
                           const BoardCallback& on_board, BoardFilter keep) {
    const Remainder remainder(position);
    if (remainder.size() > max_sorted_rows)
        return completion::list_wide(position, options, on_board);
    const auto list =
        listing::suits_rows(remainder) ? listing::list_by_rows : completion::list_sorted;
    return list(remainder, options, on_board, keep);
}

}  // namespace

SearchResult list_solutions(const Position& position, const SearchOptions& options,
                            const BoardCallback& on_board) {
    return list_position(position, options, on_board, nullptr);
}

bool is_least_of_class(std::span<const int> columns) {
    const int last = static_cast<int>(columns.size()) - 1;
    std::array<int, max_fundamental_size> rows{};
    for (int row = 0; row <= last; ++row) rows[columns[row]] = row;

    // The three bits of a symmetry: transpose, reverse the rows, reverse the columns.
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
        const int* source = (symmetry & 1) != 0 ? rows.data() : columns.data();
        for (int row = 0; row <= last; ++row) {
            const int column = source[(symmetry & 2) != 0 ? last - row : row];
            const int image = (symmetry & 4) != 0 ? last - column : column;
            if (image < columns[row]) return false;
            if (image > columns[row]) break;
        }
    }
    return true;
}

SearchResult list_fundamental(int n, const SearchOptions& options, const BoardCallback& on_board) {
    static_assert(max_fundamental_size <= max_sorted_rows);
    require_size(n, max_fundamental_size, "a list of fundamental solutions");
    // The least board of a class starts in the left half, or its mirror image would be less.
    Position left_half{n};
    for (int column = (n + 1) / 2; column < n; ++column) left_half.blocked.push_back({0, column});
    return list_position(left_half, options, on_board, is_least_of_class);
}

}  // namespace bezzel::queens
