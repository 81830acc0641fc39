// Lists a board row by row. A plain search deals out the placements of the top rows, in order and a
// few at a time; a thread finishes each such hand on vectors and sorts what it finds.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include <bezzel/solvers/queens/completion/explore.hpp>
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
    Dealer(Barred board, int rows) : barred_(board), rows_(rows) {
        boards_[0].free_columns = ~std::uint32_t{0} >> (max_width - board.size());
        untried_[0] = boards_[0].safe_squares(barred_[0]);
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
                untried_[row_] = boards_[row_].safe_squares(barred_[row_]);
            }
        }
        return hand;
    }

private:
    Barred barred_;
    int rows_;
    int row_ = 0;
    std::array<PartialBoard, max_width> boards_{};
    std::array<std::uint32_t, max_width> untried_{};
    Columns columns_{};
};

/// A radix sort by the head and the first four rows of the tail leaves each key within a few
/// places of its own, and insertion does the rest.
void sort_keys(std::vector<TailKey>& keys) {
    constexpr int digit_bits = 12;
    constexpr std::size_t digits = 1 << digit_bits;
    if (keys.size() < digits / 16) return std::sort(keys.begin(), keys.end());

    const auto width =
        static_cast<int>(std::bit_width(*std::max_element(keys.begin(), keys.end())));
    std::vector<TailKey> moved(keys.size());
    for (const int shift : {width - 2 * digit_bits, width - digit_bits}) {
        const auto digit = [&](TailKey key) { return (key >> std::max(shift, 0)) % digits; };
        std::array<std::uint32_t, digits> starts{};
        for (const TailKey key : keys) ++starts[digit(key)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const TailKey key : keys) moved[starts[digit(key)]++] = key;
        keys.swap(moved);
    }
    for (std::size_t next = 1; next < keys.size(); ++next) {
        const TailKey key = keys[next];
        std::size_t at = next;
        for (; at > 0 && key < keys[at - 1]; --at) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

Harvest finish_hand(const Hand& hand, Barred barred, int tail_rows, bool fundamental) {
    const std::size_t n = barred.size();
    std::vector<TailKey> keys;
    Harvest harvest{.nodes = find_tails(hand.boards, barred.last(tail_rows), keys)};
    if (keys.empty()) return harvest;
    sort_keys(keys);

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

SearchResult list_by_rows(const Remainder& remainder, bool fundamental,
                          const SearchOptions& options, const BoardCallback& on_board) {
    const int n = remainder.board_size();
    std::vector<std::uint32_t> barred;
    for (const std::uint64_t word : remainder.row_words())
        barred.push_back(static_cast<std::uint32_t>(~word));
    // The least board of a class starts in the left half, or its mirror image would be less.
    if (fundamental) barred[0] |= ~std::uint32_t{0} << ((n + 1) / 2);

    const int tail_rows = std::min(n, max_tail_rows);
    Dealer dealer(barred, n - tail_rows);
    const auto next_task = [&]() -> Task {
        Hand hand = dealer.deal();
        if (hand.boards.empty()) return {};
        return [&, dealt = std::move(hand)](const StopCheck& /*stop*/) {
            return finish_hand(dealt, barred, tail_rows, fundamental);
        };
    };
    return run_in_order(n, next_task, options, on_board);
}

/// Going row by row takes the least time for each node, but is slow to notice a dead end. It pays
/// where the search is not deep, few queens stand in its way, and solutions are plentiful.
bool suits_rows(const Remainder& remainder, const Deadline& deadline) {
    constexpr int most_open_rows = 20;
    constexpr int most_placed = 3;
    constexpr int plenty = 1000;
    const int placed = remainder.board_size() - remainder.size();
    if (remainder.size() > most_open_rows || placed > most_placed) return false;
    int found = 0;
    completion::explore(
        completion::FreeBoard(remainder), {}, nullptr, [&] { return deadline.passed(); },
        [&](auto) { return ++found < plenty; });
    return found == plenty;
}

}  // namespace
}  // namespace listing

SearchResult list_solutions(const Position& position, const SearchOptions& options,
                            const BoardCallback& on_board) {
    const Remainder remainder(position);
    const bool fits_lane = position.n > 0 && position.n <= listing::max_width;
    if (fits_lane && (position.is_open() || listing::suits_rows(remainder, options.deadline))) {
        return listing::list_by_rows(remainder, false, options, on_board);
    }
    return completion::list_sorted(remainder, options, on_board);
}

bool is_least_of_class(std::span<const int> columns) {
    const int last = static_cast<int>(columns.size()) - 1;
    listing::Columns rows{};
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
    static_assert(max_fundamental_size <= listing::max_width);
    require_size(n, max_fundamental_size, "a list of fundamental solutions");
    if (n == 0) return list_solutions({n}, options, on_board);
    return listing::list_by_rows(Remainder({n}), true, options, on_board);
}

}  // namespace bezzel::queens
