// The planner's inner loop, on rows of costs.

#pragma once

#include <span>

namespace bezzel::roster {

inline constexpr float no_way = 1e30F;

/// Rows are worked on in blocks of this many.
inline constexpr int row_block = 16;
constexpr int whole_blocks(int count) { return (count + row_block - 1) / row_block * row_block; }

/// A row, with a cost added throughout.
struct RowOffer {
    const float* row;
    float cost;
};

/// Sets each entry of `into` to the cheapest offer there, but to no less than `floors`.
void take_cheapest(std::span<const RowOffer> offers, std::span<const float> floors, float* into);

}  // namespace bezzel::roster
