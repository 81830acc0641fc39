// One search serves all the cells of a quarter, so they share their first rows. It extends a batch
// of partial placements at a time: a search that took them one by one would spend most of its time
// on mispredicted branches.
#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <numeric>
#include <utility>

#include <bezzel/solvers/queens/split/placements.hpp>

namespace bezzel::queens::split {
namespace {

class PlacementSearch {
public:
    PlacementSearch(const Quarter& quarter, std::vector<Placement>& found, StopCheck& stop)
        : board_(quarter.board),
          rows_(quarter.row_list()),
          found_(found),
          stop_(stop),
          next_columns_(std::size_t{1} << board_.width()),
          cell_of_(next_columns_.size()),
          partials_(std::make_unique_for_overwrite<Partial[]>(rows_.size() * capacity)) {
        for (std::size_t cell = 0; cell < quarter.column_sets.size(); ++cell) {
            cell_of_[quarter.column_sets[cell]] = static_cast<std::uint16_t>(cell);
            allow_subsets(quarter.column_sets[cell]);
        }
    }

    void run() {
        if (rows_.empty()) {
            found_.push_back({});
            return;
        }
        partials_[0] = {0, 0, 0, next_columns_[0]};
        exhaust(0, 1);
    }

private:
    static constexpr std::size_t batch = 128;
    static constexpr std::size_t capacity = 2 * batch;

    struct Partial {
        Diagonals diagonals;
        std::uint64_t columns;
        LineSet used;
        LineSet untried;  ///< Free squares of the next row; never empty.
    };

    /// Opens every way to reach this column set by adding one column at a time.
    void allow_subsets(LineSet set) {
        for (LineSet rest = set; rest != 0; rest &= rest - 1) {
            const LineSet column = rest & -rest;
            const bool is_new = next_columns_[set ^ column] == 0;
            next_columns_[set ^ column] |= column;
            if (is_new) allow_subsets(set ^ column);
        }
    }

    /// Finds every way to finish the `count` partial placements that wait for this queen.
    void exhaust(std::size_t queen, std::size_t count) {
        std::size_t children = 0;
        while (count > 0) {
            stop_.spend(batch);
            if (queen + 1 == rows_.size()) {
                count = finish(queen, count);
                continue;
            }
            count = extend(queen, count, children);
            if (count == 0 || children >= batch) exhaust(queen + 1, std::exchange(children, 0));
        }
    }

    /// Takes the lowest untried square of each of the last batch of partial placements, and hands
    /// the result to `take`. Returns how many still wait.
    template <class Take>
    std::size_t advance(std::size_t queen, std::size_t count, Take take) {
        Partial* const waiting = &partials_[queen * capacity];
        const auto [rising, falling] = board_.diagonal_numbers(rows_[queen], 0);
        const std::size_t first = count - std::min(count, batch);
        Partial* kept = waiting + first;
        for (const Partial& partial : std::span(kept, waiting + count)) {
            const auto [diagonals, columns, used, untried] = partial;
            const int column = std::countr_zero(untried);
            const LineSet rest = untried & (untried - 1);
            take(diagonals | ((Diagonals{1} << rising | Diagonals{1} << falling) << column),
                 columns | std::uint64_t(column) << 4 * queen, used | (untried ^ rest));
            *kept = {diagonals, columns, used, rest};
            kept += rest != 0 ? 1 : 0;
        }
        return kept - waiting;
    }

    std::size_t extend(std::size_t queen, std::size_t count, std::size_t& children) {
        Partial* const first_child = &partials_[(queen + 1) * capacity];
        Partial* child = first_child + children;
        const std::array<int, 2> edge = board_.diagonal_numbers(rows_[queen + 1], 0);
        const std::uint16_t* const next_columns = next_columns_.data();
        count = advance(queen, count, [&](Diagonals taken, std::uint64_t columns, LineSet used) {
            const LineSet free = next_columns[used] & ~(taken >> edge[0] | taken >> edge[1]);
            *child = {taken, columns, used, free};
            child += free != 0 ? 1 : 0;
        });
        children = child - first_child;
        return count;
    }

    std::size_t finish(std::size_t queen, std::size_t count) {
        std::array<Placement, batch> whole;
        Placement* next = whole.data();
        count = advance(queen, count, [&](Diagonals taken, std::uint64_t columns, LineSet used) {
            *next++ = {taken, columns, cell_of_[used]};
        });
        found_.insert(found_.end(), whole.data(), next);
        return count;
    }

    SubBoard board_;
    std::vector<int> rows_;
    std::vector<Placement>& found_;
    StopCheck& stop_;
    std::vector<std::uint16_t> next_columns_;  ///< By the columns used so far.
    std::vector<std::uint16_t> cell_of_;       ///< By column set.
    std::unique_ptr<Partial[]> partials_;      ///< For each queen, those that wait for it.
};

}  // namespace

std::vector<std::uint16_t> Placements::cells_by_size() const {
    std::vector<std::uint16_t> order(cell_count());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return cell(a).size() > cell(b).size(); });
    return order;
}

void append_placements(const Quarter& quarter, std::vector<Placement>& list, StopCheck& stop) {
    if (!quarter.column_sets.empty()) PlacementSearch(quarter, list, stop).run();
}

Placements list_placements(const Quarter& quarter, StopCheck& stop) {
    Placements list;
    list.cell_starts.resize(quarter.column_sets.size() + 1);
    std::vector<Placement> found;
    append_placements(quarter, found, stop);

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
