// One backtracking search serves all the cells of a quarter, so they share their first rows.
#include <algorithm>
#include <bit>
#include <numeric>

#include <bezzel/solvers/queens/split/placements.hpp>

namespace bezzel::queens::split {
namespace {

class PlacementSearch {
public:
    PlacementSearch(const Quarter& quarter, StopCheck& stop)
        : board_(quarter.board),
          stop_(stop),
          next_columns_(std::size_t{1} << board_.width()),
          cell_of_(next_columns_.size()) {
        for (LineSet rows = quarter.rows; rows != 0; rows &= rows - 1) {
            rows_.push_back(std::countr_zero(rows));
        }
        for (std::size_t cell = 0; cell < quarter.column_sets.size(); ++cell) {
            cell_of_[quarter.column_sets[cell]] = static_cast<std::uint16_t>(cell);
            allow_subsets(quarter.column_sets[cell]);
        }
    }

    std::vector<Placement> run() && {
        place(0, 0, {});
        return std::move(found_);
    }

private:
    /// Opens every way to reach this column set by adding one column at a time.
    void allow_subsets(LineSet set) {
        for (LineSet rest = set; rest != 0; rest &= rest - 1) {
            const LineSet column = rest & -rest;
            const bool is_new = next_columns_[set ^ column] == 0;
            next_columns_[set ^ column] |= column;
            if (is_new) allow_subsets(set ^ column);
        }
    }

    void place(std::size_t queen, LineSet used, Placement so_far) {
        if (queen == rows_.size()) {
            so_far.cell = cell_of_[used];
            found_.push_back(so_far);
            return;
        }
        stop_.spend(1);
        for (LineSet free = next_columns_[used]; free != 0; free &= free - 1) {
            const int column = std::countr_zero(free);
            const Diagonals diagonals = board_.diagonals(rows_[queen], column);
            if ((diagonals & so_far.diagonals) != 0) continue;
            place(queen + 1, used | LineSet{1} << column,
                  {so_far.diagonals | diagonals,
                   so_far.columns | std::uint64_t(column) << 4 * queen, 0});
        }
    }

    SubBoard board_;
    StopCheck& stop_;
    std::vector<int> rows_;
    std::vector<std::uint16_t> next_columns_;  ///< By the columns used so far.
    std::vector<std::uint16_t> cell_of_;       ///< By column set.
    std::vector<Placement> found_;
};

}  // namespace

std::vector<std::uint16_t> Placements::cells_by_size() const {
    std::vector<std::uint16_t> order(cell_count());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return cell(a).size() > cell(b).size(); });
    return order;
}

Placements list_placements(const Quarter& quarter, StopCheck& stop) {
    Placements list;
    list.cell_starts.resize(quarter.column_sets.size() + 1);
    if (quarter.column_sets.empty()) return list;
    const std::vector<Placement> found = PlacementSearch(quarter, stop).run();

    // A counting sort, which fills each cell from its end.
    for (const Placement& placement : found) ++list.cell_starts[placement.cell];
    std::partial_sum(list.cell_starts.begin(), list.cell_starts.end(), list.cell_starts.begin());
    list.all.resize(found.size());
    for (const Placement& placement : found) {
        list.all[--list.cell_starts[placement.cell]] = placement;
    }
    return list;
}

}  // namespace bezzel::queens::split
