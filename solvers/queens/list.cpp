// Lists an open board. A plain search deals out the placements of the top rows, in order and a few
// at a time; a thread finishes each such hand on vectors and sorts what it finds.
#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <hwy/contrib/sort/vqsort.h>

#include <bezzel/solvers/queens/completion/sorted_list.hpp>
#include <bezzel/solvers/queens/list.hpp>
#include <bezzel/solvers/queens/listing/in_order.hpp>
#include <bezzel/solvers/queens/listing/tails.hpp>

namespace bezzel::queens {
namespace listing {
namespace {

using Columns = std::array<int, max_width>;

/// Placements of the top rows that follow each other in lexicographic order.
struct Hand {
    std::vector<PartialBoard> boards;
    std::vector<Columns> columns;
};

/// A bitboard search of the top rows that can pause after each hand.
class Dealer {
public:
    /// The first row keeps to the columns in `first_row`.
    Dealer(int n, int rows, std::uint32_t first_row) : rows_(rows) {
        boards_[0].free_columns = lowest_bits(n);
        untried_[0] = first_row;
    }

    /// An empty hand is the last.
    Hand deal() {
        Hand hand;
        while (row_ >= 0 && hand.boards.size() < max_heads) {
            if (row_ == rows_) {
                hand.boards.push_back(boards_[row_--]);
                hand.columns.push_back(columns_);
            } else if (untried_[row_] == 0) {
                --row_;
            } else {
                columns_[row_] = std::countr_zero(untried_[row_]);
                untried_[row_] &= untried_[row_] - 1;
                boards_[row_ + 1] = boards_[row_].with_queen(columns_[row_]);
                ++row_;
                untried_[row_] = boards_[row_].safe_squares();
            }
        }
        return hand;
    }

private:
    int rows_;
    int row_ = 0;
    std::array<PartialBoard, max_width> boards_{};
    std::array<std::uint32_t, max_width> untried_{};
    Columns columns_{};
};

/// Whether no turn or mirror makes a lexicographically smaller board of this one.
bool is_least_of_class(std::span<const int> columns) {
    const int last = static_cast<int>(columns.size()) - 1;
    Columns rows;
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

Harvest finish_hand(const Hand& hand, int n, int tail_rows, bool fundamental) {
    std::vector<TailKey> keys;
    Harvest harvest{.nodes = find_tails(hand.boards, tail_rows, keys)};
    if (keys.empty()) return harvest;
    hwy::Sorter()(keys.data(), keys.size(), hwy::SortAscending());

    // Each board starts as a copy of a whole head, which is quicker than a copy of part of it.
    harvest.columns.resize(keys.size() * n + max_width);
    for (const TailKey key : keys) {
        const std::span board(&harvest.columns[harvest.boards * n], n);
        std::copy_n(hand.columns[head_of(key, tail_rows)].data(), max_width, board.data());
        unpack_tail(key, board.last(tail_rows));
        if (!fundamental || is_least_of_class(board)) ++harvest.boards;
    }
    return harvest;
}

SearchResult list_open_board(int n, bool fundamental, const SearchOptions& options,
                             const BoardCallback& on_board) {
    const int tail_rows = std::min(n, max_tail_rows);
    // The least board of a class starts in the left half, or its mirror image would be less.
    Dealer dealer(n, n - tail_rows, lowest_bits(fundamental ? (n + 1) / 2 : n));
    const auto next_task = [&]() -> Task {
        Hand hand = dealer.deal();
        if (hand.boards.empty()) return {};
        return [=, dealt = std::move(hand)](const StopCheck& /*stop*/) {
            return finish_hand(dealt, n, tail_rows, fundamental);
        };
    };
    return run_in_order(n, next_task, options, on_board);
}

}  // namespace
}  // namespace listing

SearchResult list_solutions(const Position& position, const SearchOptions& options,
                            const BoardCallback& on_board) {
    if (position.is_open() && position.n > 0 && position.n <= listing::max_width) {
        return listing::list_open_board(position.n, false, options, on_board);
    }
    return completion::list_sorted(position, options, on_board);
}

SearchResult list_fundamental(int n, const SearchOptions& options, const BoardCallback& on_board) {
    require_size(n, listing::max_width, "a list of fundamental solutions");
    if (n == 0) return list_solutions({n}, options, on_board);
    return listing::list_open_board(n, true, options, on_board);
}

}  // namespace bezzel::queens
