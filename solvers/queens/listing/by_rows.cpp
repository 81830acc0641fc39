// A plain search deals out the placements of the top rows, in order and a few at a time; a thread
// finishes each such hand on vectors and sorts what it finds.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>
#include <vector>

#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/listing/by_rows.hpp>
#include <bezzel/solvers/queens/listing/in_order.hpp>
#include <bezzel/solvers/queens/listing/tails.hpp>

namespace bezzel::queens::listing {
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

/// Adds the hand's boards to the harvest.
void finish_hand(const Hand& hand, Barred barred, int tail_rows, BoardFilter keep,
                 Harvest& harvest) {
    const std::size_t n = barred.size();
    std::vector<TailKey> keys;
    harvest.nodes += find_tails(hand.boards, barred.last(tail_rows), keys);
    sort_keys(keys);

    // Each board starts as a copy of a whole head, which is quicker than a copy of part of it.
    harvest.columns.resize((harvest.boards + keys.size()) * n + max_width);
    for (const TailKey key : keys) {
        const std::span board(&harvest.columns[harvest.boards * n], n);
        std::copy_n(hand.columns[head_of(key, tail_rows)].data(), max_width, board.data());
        unpack_tail(key, board.last(tail_rows));
        if (keep == nullptr || keep(board)) ++harvest.boards;
    }
}

std::vector<std::uint32_t> barred_squares(const Remainder& remainder) {
    std::vector<std::uint32_t> barred;
    for (const std::uint64_t word : remainder.row_words())
        barred.push_back(static_cast<std::uint32_t>(~word));
    return barred;
}

/// Whether the exact search finds many solutions in a moment.
bool has_plenty(const Remainder& remainder) {
    constexpr int plenty = 1000;
    constexpr int most_looks = 64;
    int found = 0;
    int looks = 0;
    completion::explore(
        completion::FreeBoard(remainder), {}, nullptr, [&] { return ++looks > most_looks; },
        [&](auto /*open*/) { return ++found < plenty; });
    return found == plenty;
}

}  // namespace

bool suits_rows(const Remainder& remainder) {
    constexpr int widest = 26;
    constexpr int most_placed = 8;
    static_assert(widest <= max_width);
    const int n = remainder.board_size();
    if (n == 0 || n > widest || n - remainder.size() > most_placed) return false;
    return has_plenty(remainder);
}

SearchResult list_by_rows(const Remainder& remainder, const SearchOptions& options,
                          const BoardCallback& on_board, BoardFilter keep) {
    const int n = remainder.board_size();
    const std::vector<std::uint32_t> barred = barred_squares(remainder);
    const int tail_rows = std::min(n, max_tail_rows);
    Dealer dealer(barred, n - tail_rows);
    // Threads would spend their time queueing for small hands, so those are dealt several at once.
    constexpr std::uint64_t nodes_worth_a_task = 50'000;
    constexpr std::uint64_t most_hands = 32;
    std::atomic<std::uint64_t> hands_per_task = 1;
    const auto finish = [&](const std::vector<Hand>& hands) {
        Harvest harvest;
        for (const Hand& hand : hands) finish_hand(hand, barred, tail_rows, keep, harvest);
        hands_per_task =
            std::min(most_hands, 1 + nodes_worth_a_task * hands.size() / (1 + harvest.nodes));
        return harvest;
    };
    const auto next_task = [&]() -> Task {
        std::vector<Hand> hands(hands_per_task);
        for (Hand& hand : hands) hand = dealer.deal();
        if (hands.front().boards.empty()) return {};
        return [&, dealt = std::move(hands)](const StopCheck& /*stop*/) { return finish(dealt); };
    };
    return run_in_order(n, next_task, options, on_board);
}

std::optional<std::uint64_t> count_by_rows(const Remainder& remainder, const Deadline& deadline) {
    const int n = remainder.board_size();
    const std::vector<std::uint32_t> barred = barred_squares(remainder);
    const int tail_rows = std::min(n, max_tail_rows);
    Dealer dealer(barred, n - tail_rows);
    std::vector<TailKey> keys;
    std::uint64_t count = 0;
    for (Hand hand = dealer.deal(); !hand.boards.empty(); hand = dealer.deal()) {
        if (deadline.passed()) return std::nullopt;
        keys.clear();
        find_tails(hand.boards, Barred(barred).last(tail_rows), keys);
        count += keys.size();
    }
    return count;
}

}  // namespace bezzel::queens::listing
