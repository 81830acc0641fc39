// Backtracks over the upper half of the board, from the middle outwards. Each queen brings a twin
// on the opposite square.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <bezzel/solvers/queens/split/lines.hpp>
#include <bezzel/solvers/queens/split/turns.hpp>

namespace bezzel::queens::split {
namespace {

int rows_fixed_by_a_unit(int n) { return std::max(1, n / 2 - 10); }

class TurnSearch {
public:
    TurnSearch(int n, UnitIndex unit, StopCheck& stop) : n_(n), stop_(stop) {
        open_.fill(bit(n) - 1);
        for (int i = 1; i <= rows_fixed_by_a_unit(n); ++i, unit /= n) {
            open_[n / 2 - i] = bit(static_cast<int>(unit % n));
        }
        open_[n / 2 - 1] &= bit(n / 2) - 1;  // The other solutions are mirror images.
    }

    Count run() {
        // On a main diagonal a queen would attack its twin. An odd board has one in the centre.
        column_[n_ / 2] = n_ / 2;
        const std::uint64_t centre = n_ % 2 == 1 ? bit(n_ / 2) : 0;
        return 2 * Count{place(n_ / 2 - 1, centre, bit(n_ - 1), bit(n_ - 1))};
    }

private:
    static std::uint64_t bit(int index) { return std::uint64_t{1} << index; }

    std::uint64_t place(int row, std::uint64_t columns, std::uint64_t rising,
                        std::uint64_t falling) {
        if (row < 0) return has_quarter_turn() ? 3 : 1;
        stop_.spend(1);
        const int last = n_ - 1;
        std::uint64_t sum = 0;
        std::uint64_t free = open_[row] & ~(columns | rising >> row | falling >> (last - row));
        for (; free != 0; free &= free - 1) {
            const int column = std::countr_zero(free);
            column_[row] = column;
            column_[last - row] = last - column;
            sum += place(row - 1, columns | bit(column) | bit(last - column),
                         rising | bit(row + column) | bit(2 * last - row - column),
                         falling | bit(last + column - row) | bit(last - column + row));
        }
        return sum;
    }

    [[nodiscard]] bool has_quarter_turn() const {
        for (int row = 0; row < n_; ++row) {
            if (column_[column_[row]] != n_ - 1 - row) return false;
        }
        return true;
    }

    int n_;
    StopCheck& stop_;
    std::array<std::uint64_t, max_lines> open_{};  ///< The columns that the unit allows, by row.
    std::array<int, std::size_t{2} * max_lines> column_{};
};

}  // namespace

UnitIndex turn_unit_count(int n) {
    UnitIndex units = 1;
    for (int row = 0; row < rows_fixed_by_a_unit(n); ++row) units *= n;
    return units;
}

Count count_turn_unit(int n, UnitIndex unit, StopCheck& stop) {
    return TurnSearch(n, unit, stop).run();
}

}  // namespace bezzel::queens::split
