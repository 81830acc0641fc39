// Lexicographic order from a search that picks its own order of rows. Filling the rows from the top
// would give that order for free, but would make hard positions hopeless. So search freely and sort
// the boards; if they are too many to hold, fix the top open row in each possible way and try
// again. Each such try is a task for any thread.
#include <algorithm>
#include <utility>

#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/completion/sorted_list.hpp>

namespace bezzel::queens::completion {
namespace {

class SortedLister {
public:
    /// A short list should not wait for a long batch.
    SortedLister(const Remainder& remainder, std::uint64_t limit, BoardFilter keep)
        : board_(remainder), most_held_(std::clamp<std::uint64_t>(limit, 64, 4096)), keep_(keep) {}

    /// Lists the solutions whose top open rows hold these queens.
    [[nodiscard]] Task task_under(const Squares& queens) const {
        return [this, queens](const StopCheck& stop) { return search_under(queens, stop); };
    }

private:
    [[nodiscard]] Harvest search_under(const Squares& queens, const StopCheck& stop) const {
        std::vector<int> held;
        std::size_t boards = 0;
        Guide guide(board_);
        const SearchResult result = explore(board_, queens, &guide, stop, [&](auto open) {
            held.insert(held.end(), open.begin(), open.end());
            return ++boards < most_held_;
        });
        Harvest harvest = result.exhausted ? sorted(held, boards) : Harvest();
        harvest.nodes = result.nodes;
        harvest.cut_short = !result.exhausted && boards < most_held_;
        if (boards == most_held_) harvest.sequel = by_next_row(queens);
        return harvest;
    }

    [[nodiscard]] Harvest sorted(std::span<const int> held, std::size_t boards) const {
        const std::size_t rows = board_.rows();
        std::vector<std::span<const int>> order;
        for (std::size_t board = 0; board < boards; ++board) {
            const std::span<const int> columns = held.subspan(board * rows, rows);
            if (keep_ == nullptr || keep_(columns)) order.push_back(columns);
        }
        std::ranges::sort(order, std::ranges::lexicographical_compare);
        Harvest harvest{.boards = order.size()};
        harvest.columns.reserve(order.size() * rows);
        for (const std::span<const int> columns : order)
            harvest.columns.insert(harvest.columns.end(), columns.begin(), columns.end());
        return harvest;
    }

    [[nodiscard]] std::vector<Task> by_next_row(Squares queens) const {
        const int row = static_cast<int>(queens.size());
        std::vector<Task> tasks;
        for (const FreeSquare& square : board_.squares_after(queens)) {
            if (square.row() != row) break;
            queens.push_back(square);
            tasks.push_back(task_under(queens));
            queens.pop_back();
        }
        return tasks;
    }

    FreeBoard board_;
    std::size_t most_held_;
    BoardFilter keep_;
};

}  // namespace

SearchResult list_sorted(const Remainder& remainder, const SearchOptions& options,
                         const BoardCallback& on_board, BoardFilter keep) {
    const SortedLister lister(remainder, options.limit, keep);
    Task whole = lister.task_under({});
    return run_in_order(
        remainder.size(), [&] { return std::exchange(whole, {}); }, options,
        remainder.adding_placed(on_board));
}

}  // namespace bezzel::queens::completion
