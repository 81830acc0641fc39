// Finds every way to fill the last rows of some boards whose top rows, their heads, are given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bezzel::queens::listing {

/// A row is one 32-bit lane.
inline constexpr int max_width = 32;

/// For each of some rows, a bit for each square on which no queen may stand.
using Barred = std::span<const std::uint32_t>;

/// What the queens above a row leave of it.
struct PartialBoard {
    std::uint32_t free_columns = 0;
    std::uint32_t right = 0;  ///< The squares attacked down to the right.
    std::uint32_t left = 0;   ///< The squares attacked down to the left.

    [[nodiscard]] std::uint32_t safe_squares(std::uint32_t barred) const {
        return free_columns & ~(right | left | barred);
    }
    [[nodiscard]] PartialBoard with_queen(int column) const {
        const std::uint32_t queen = std::uint32_t{1} << column;
        return {free_columns ^ queen, (right | queen) << 1, (left | queen) >> 1};
    }
};

/// A solution in one word: the number of its head, then 5 bits for each row of its tail.
/// Keys therefore sort as their boards do.
using TailKey = std::uint64_t;
inline constexpr int column_bits = 5;
inline constexpr int max_tail_rows = 12;
inline constexpr std::size_t max_heads = 1 << (64 - column_bits * max_tail_rows);

inline std::size_t head_of(TailKey key, int tail_rows) { return key >> (column_bits * tail_rows); }

inline void unpack_tail(TailKey key, std::span<int> columns) {
    for (std::size_t row = columns.size(); row-- > 0; key >>= column_bits) {
        columns[row] = static_cast<int>(key % max_width);
    }
}

/// Appends the solutions to `keys` in no particular order, and returns the number of nodes.
/// Takes up to max_heads heads, and 1 to max_tail_rows rows to fill.
std::uint64_t find_tails(std::span<const PartialBoard> heads, Barred rows,
                         std::vector<TailKey>& keys);

}  // namespace bezzel::queens::listing
