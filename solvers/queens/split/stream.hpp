// The side of a colour whose placements are tested one at a time against the other side's index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <bezzel/solvers/queens/split/placements.hpp>

namespace bezzel::queens::split {

/// Queens are looked up two rows at a time, in one table for each pair of rows. A key names one
/// entry of those tables, as an offset in 64-bit words.
using Key = std::uint16_t;

inline constexpr int max_keys = max_queens / 2;

struct Stream {
    Stream(const Quarter& quarter, bool for_sparse_index, StopCheck& stop);

    SubBoard board;
    std::vector<int> rows;
    Placements placements;
    int keys_each;          ///< One key for each pair of rows, and one for a row left over.
    std::vector<Key> keys;  ///< Placement by placement.

    /// For a dense index: the cells by size, which makes the lengths of loops predictable.
    std::vector<std::uint16_t> cell_order;

    /// For a sparse index: for each diagonal, `words` words with one bit for each placement.
    std::vector<std::uint64_t> users;
    std::size_t words = 0;
};

}  // namespace bezzel::queens::split
