// Lists the placements of non-attacking queens on one sub-board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/split/lines.hpp>
#include <bezzel/solvers/queens/split/stop.hpp>

namespace bezzel::queens::split {

struct Placement {
    Diagonals diagonals;
    std::uint64_t columns : 48;  ///< Four bits a queen, the top row's lowest.
    std::uint64_t cell : 16;
};

/// The most queens that fit in Placement::columns. No solution has more on one sub-board.
inline constexpr int max_queens = 12;

/// A quarter's placements, cell by cell.
struct Placements {
    std::vector<Placement> all;
    std::vector<std::uint32_t> cell_starts;  ///< With the end as a last entry.

    [[nodiscard]] std::size_t cell_count() const { return cell_starts.size() - 1; }
    [[nodiscard]] std::span<const Placement> cell(std::size_t index) const {
        return {all.data() + cell_starts[index], all.data() + cell_starts[index + 1]};
    }
    /// The numbers of the cells, the fullest first.
    [[nodiscard]] std::vector<std::uint16_t> cells_by_size() const;
};

Placements list_placements(const Quarter& quarter, StopCheck& stop);

/// Adds the same placements to a list, in no particular order.
void append_placements(const Quarter& quarter, std::vector<Placement>& list, StopCheck& stop);

}  // namespace bezzel::queens::split
