// The planner's inner loop, on lists of costs.

#pragma once

#include <span>

namespace bezzel::pricing {

inline constexpr float no_way = 1e30F;

/// Lists are worked on in blocks of this many.
inline constexpr int block = 16;
constexpr int whole_blocks(int count) { return (count + block - 1) / block * block; }

/// A list, with a cost added throughout.
struct Offer {
    const float* list;
    float cost;
};

/// A list that is to be filled from the offers up to `end`, after those of the last target.
struct Target {
    float* list;
    const Offer* end;
};

/// Sets each entry of each target, in turn, to its cheapest offer there, but to no less than
/// `floors`. The entries from there up to `width` are set to `no_way`.
void take_cheapest(const Offer* offers, std::span<const Target> targets,
                   std::span<const float> floors, int width);

}  // namespace bezzel::pricing
