// Lexicographic order from a search that picks its own order of rows. Filling the rows from the top
// would give that order for free, but would make hard positions hopeless. So search freely and sort
// the boards; if they are too many to hold, fix the top open row in each possible way and try
// again.
#include <algorithm>

#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/completion/sorted_list.hpp>
#include <bezzel/solvers/queens/list.hpp>

namespace bezzel::queens::completion {
namespace {

class SortedLister {
public:
    SortedLister(const Remainder& remainder, const SearchOptions& options,
                 const BoardCallback& on_board)
        : remainder_(remainder), board_(remainder_), options_(options), tally_(options, on_board) {}

    SearchResult run() {
        const bool wants_few = options_.limit < most_held;
        return tally_.result(is_wide() && wants_few ? list_as_found() : list_in_order({}));
    }

private:
    static constexpr std::size_t most_held = 4096;

    [[nodiscard]] bool is_wide() const { return board_.rows() > max_sorted_rows; }

    /// Each of these returns false if it was told to stop.
    bool list_in_order(const Squares& queens) {
        held_.clear();
        const bool exhausted = search(queens, [&](std::span<const int> open) {
            held_.emplace_back(open.begin(), open.end());
            return held_.size() < most_held;
        });
        if (exhausted) {
            std::sort(held_.begin(), held_.end());
            return std::all_of(held_.begin(), held_.end(),
                               [&](std::vector<int>& open) { return hand_over(std::move(open)); });
        }
        if (options_.deadline.passed()) return false;
        return is_wide() ? list_as_found() : list_by_next_row(queens);
    }

    bool list_by_next_row(Squares queens) {
        const int row = static_cast<int>(queens.size());
        for (const FreeSquare& square : board_.squares_after(queens)) {
            if (square.row() != row) break;
            queens.push_back(square);
            if (!list_in_order(queens)) return false;
            queens.pop_back();
        }
        return true;
    }

    bool list_as_found() {
        return search({}, [&](std::span<const int> open) {
            return hand_over({open.begin(), open.end()});
        });
    }

    bool search(const Squares& queens, const BoardCallback& on_open_rows) {
        Guide guide(board_);
        const SearchResult result = explore(
            board_, queens, &guide, [&] { return options_.deadline.passed(); }, on_open_rows);
        tally_.add_nodes(result.nodes);
        return result.exhausted;
    }

    bool hand_over(std::vector<int> open) {
        return tally_.add_solution(remainder_.with_placed(std::move(open))) &&
               !options_.deadline.passed();
    }

    const Remainder& remainder_;
    FreeBoard board_;
    const SearchOptions& options_;
    Tally tally_;
    std::vector<std::vector<int>> held_;
};

}  // namespace

SearchResult list_sorted(const Remainder& remainder, const SearchOptions& options,
                         const BoardCallback& on_board) {
    return SortedLister(remainder, options, on_board).run();
}

}  // namespace bezzel::queens::completion
