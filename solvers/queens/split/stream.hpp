// The side of a colour whose placements are tested one at a time against the other side's index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <bezzel/solvers/queens/split/blocks.hpp>

namespace bezzel::queens::split {

/// Queens are looked up two rows at a time, in one table for each pair of rows. A key names one
/// entry of those tables, as an offset in 64-bit words.
using Key = std::uint16_t;

inline constexpr int max_keys = max_queens / 2;

struct Stream {
    Stream(const Quarter& quarter, bool for_sparse_index, StopCheck& stop);

    SubBoard board;
    std::vector<int> rows;
    int keys_each;  ///< One key for each pair of rows, and one for a row left over.

    /// For each placement, its keys and then its cell. Some padding follows the last.
    std::vector<Key> records;
    std::vector<std::uint32_t> cell_starts;  ///< As in Placements.

    /// For a dense index: the cells by size, which makes the lengths of loops predictable.
    std::vector<std::uint16_t> cell_order;
    /// For a sparse index: the placements again, to find those that avoid given diagonals.
    Blocks blocks;

    [[nodiscard]] std::size_t size() const { return cell_starts.back(); }
};

}  // namespace bezzel::queens::split
