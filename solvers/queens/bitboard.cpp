// Backtracking on bits. Three words hold the squares of the current row that are attacked down a
// column, down to the right and down to the left; one row further, the last two shift by one.
// Richards, "Backtracking Algorithms in MCPL using Bit Patterns and Recursion", 1997.
#include <bit>
#include <vector>

#include <bezzel/solvers/queens/classic.hpp>
#include <bezzel/solvers/queens/completion/remainder.hpp>

namespace bezzel::queens {
namespace {

class BitboardSearch {
public:
    BitboardSearch(const Position& position, SearchMonitor& monitor)
        : n_(position.n),
          allowed_(Remainder(position).row_words()),
          board_(n_),
          monitor_(monitor) {}

    bool run() { return fill(0, 0, 0, 0); }

private:
    using Word = std::uint64_t;

    /// Tries every way to fill this row and those below. False if it was told to stop.
    bool fill(int row, Word down, Word right, Word left) {
        if (row == n_) return monitor_.add_solution(board_);
        for (Word safe = allowed_[row] & ~(down | right | left); safe != 0; safe &= safe - 1) {
            const Word queen = safe & -safe;
            board_[row] = std::countr_zero(queen);
            if (!monitor_.add_node()) return false;
            if (!fill(row + 1, down | queen, (right | queen) << 1, (left | queen) >> 1)) {
                return false;
            }
        }
        return true;
    }

    int n_;
    std::vector<Word> allowed_;  ///< For each row, the squares that the position leaves it.
    std::vector<int> board_;
    SearchMonitor& monitor_;
};

}  // namespace

SearchResult solve_by_bitboard(const Position& position, const SearchOptions& options,
                               const BoardCallback& on_board) {
    require_size(position.n, max_bitboard_size, "the bitboard solver");
    SearchMonitor monitor(options, on_board);
    return monitor.result(BitboardSearch(position, monitor).run());
}

}  // namespace bezzel::queens
