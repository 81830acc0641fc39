// A list with many rows to fill comes in the search's own order, unless it is short enough to sort.
// On a very wide board even the first solution would be slow to come that way. So local search
// finds one, and the list starts with those that differ from it in a few rows only. There are
// usually more of them than anybody can read.
#include <algorithm>

#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/completion/repair.hpp>
#include <bezzel/solvers/queens/completion/wide_list.hpp>

namespace bezzel::queens::completion {
namespace {

class WideLister {
public:
    WideLister(const Position& position, const SearchOptions& options,
               const BoardCallback& on_board)
        : position_(position),
          remainder_(position),
          options_(options),
          monitor_(options, on_board) {}

    SearchResult run() {
        const std::optional<Position> near = near_a_solution();
        if (near && has_plenty(*near)) return monitor_.result(list_near_first(*near));
        return monitor_.result(list_sorting_if_short());
    }

private:
    static constexpr std::uint64_t most_sorted = 4096;
    static constexpr int rows_left_open = 128;

    /// The position with a solution's queens in all but a few of its open rows.
    [[nodiscard]] std::optional<Position> near_a_solution() const {
        if (remainder_.is_hopeless() || remainder_.size() <= rows_left_open) return std::nullopt;
        const auto columns = search_by_repair(remainder_, 0, options_.deadline);
        if (!columns) return std::nullopt;
        Position near = position_;
        const int stride = remainder_.size() / rows_left_open;
        for (int open = 0; open < remainder_.size(); ++open) {
            const bool stays_open = open % stride == 0 && open / stride < rows_left_open;
            if (!stays_open) near.placed.push_back({remainder_.row(open), (*columns)[open]});
        }
        return near;
    }

    bool has_plenty(const Position& near) {
        std::uint64_t missing = std::min(options_.limit, most_sorted);
        search(Remainder(near), [&](auto /*open*/) { return --missing > 0; });
        return missing == 0;
    }

    // Each of the rest returns false if it was told to stop.

    bool list_near_first(const Position& near) {
        const BoardCallback unless_near = [&](std::span<const int> columns) {
            const auto stands = [&](Cell queen) { return columns[queen.row] == queen.column; };
            return std::ranges::all_of(near.placed, stands) || hand_over_(columns);
        };
        const Remainder few_rows(near);
        return search(few_rows, few_rows.adding_placed(hand_over_)) &&
               search(remainder_, remainder_.adding_placed(unless_near));
    }

    /// Holds the boards back for as long as they may turn out to be the whole list.
    bool list_sorting_if_short() {
        const BoardCallback hand_over = remainder_.adding_placed(hand_over_);
        bool holding = options_.limit >= most_sorted;
        std::vector<std::vector<int>> held;
        const bool exhausted = search(remainder_, [&](std::span<const int> open) {
            if (!holding) return hand_over(open);
            held.emplace_back(open.begin(), open.end());
            holding = held.size() < most_sorted;
            return holding || std::ranges::all_of(held, hand_over);
        });
        if (!holding) return exhausted;
        std::ranges::sort(held);
        return std::ranges::all_of(held, hand_over) && exhausted;
    }

    bool search(const Remainder& remainder, const BoardCallback& on_open_rows) {
        const FreeBoard board(remainder);
        Guide guide(board);
        const SearchResult result = explore(
            board, {}, &guide, [&] { return options_.deadline.passed(); }, on_open_rows);
        monitor_.add_nodes(result.nodes);
        return result.exhausted;
    }

    const Position& position_;
    Remainder remainder_;
    const SearchOptions& options_;
    SearchMonitor monitor_;
    BoardCallback hand_over_ = [this](std::span<const int> columns) {
        return monitor_.add_solution(columns) && !options_.deadline.passed();
    };
};

}  // namespace

SearchResult list_wide(const Position& position, const SearchOptions& options,
                       const BoardCallback& on_board) {
    return WideLister(position, options, on_board).run();
}

}  // namespace bezzel::queens::completion
