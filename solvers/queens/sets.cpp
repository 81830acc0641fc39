// The second program that most students write. Squares on one diagonal share row - column or
// row + column, so three sets say whether a square is safe without a look at any queen.
#include <unordered_set>
#include <vector>

#include <bezzel/solvers/queens/classic.hpp>

namespace bezzel::queens {
namespace {

class SetsSearch {
public:
    SetsSearch(int n, const SearchOptions& options, const BoardCallback& on_board)
        : n_(n), board_(n), monitor_(options, on_board) {}

    ClassicResult run() {
        const bool exhausted = fill(0);
        return {monitor_.result(exhausted), values_tried_, checks_};
    }

private:
    /// Tries every way to fill this row and those below. False if it was told to stop.
    bool fill(int row) {
        if (row == n_) return monitor_.add_solution(board_);
        for (int column = 0; column < n_; ++column) {
            ++values_tried_;
            if (holds(columns_, column) || holds(differences_, row - column) ||
                holds(sums_, row + column)) {
                continue;
            }
            board_[row] = column;
            columns_.insert(column);
            differences_.insert(row - column);
            sums_.insert(row + column);
            if (!monitor_.add_node() || !fill(row + 1)) return false;
            columns_.erase(column);
            differences_.erase(row - column);
            sums_.erase(row + column);
        }
        return true;
    }

    bool holds(const std::unordered_set<int>& set, int line) {
        ++checks_;
        return set.contains(line);
    }

    int n_;
    std::vector<int> board_;
    std::unordered_set<int> columns_;
    std::unordered_set<int> differences_;
    std::unordered_set<int> sums_;
    SearchMonitor monitor_;
    std::uint64_t values_tried_ = 0;
    std::uint64_t checks_ = 0;
};

}  // namespace

ClassicResult solve_by_sets(int n, const SearchOptions& options, const BoardCallback& on_board) {
    require_size(n, max_classic_size, "the sets solver");
    return SetsSearch(n, options, on_board).run();
}

}  // namespace bezzel::queens
