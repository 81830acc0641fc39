#include <bezzel/solvers/queens/split/plain.hpp>

namespace bezzel::queens::split {

std::uint64_t fitting_pairs(std::span<const Placement> some, std::span<const Placement> others,
                            StopCheck& stop) {
    std::uint64_t pairs = 0;
    for (const Placement& one : some) {
        stop.spend(others.size());
        for (const Placement& other : others) {
            pairs += (one.diagonals & other.diagonals) == 0 ? 1 : 0;
        }
    }
    return pairs;
}

Count count_plainly(const Tile& tile, StopCheck& stop) {
    const Placements even_even = list_placements(tile.quarter(0, 0), stop);
    const Placements even_odd = list_placements(tile.quarter(0, 1), stop);
    const Placements odd_even = list_placements(tile.quarter(1, 0), stop);
    const Placements odd_odd = list_placements(tile.quarter(1, 1), stop);

    Count sum = 0;
    for (std::size_t i = 0; i < even_even.cell_count(); ++i) {
        for (std::size_t j = 0; j < odd_odd.cell_count(); ++j) {
            const Count black = fitting_pairs(even_even.cell(i), odd_odd.cell(j), stop);
            const Count white = fitting_pairs(odd_even.cell(i), even_odd.cell(j), stop);
            sum += black * white * tile.weight(i, j);
        }
    }
    return sum;
}

}  // namespace bezzel::queens::split
