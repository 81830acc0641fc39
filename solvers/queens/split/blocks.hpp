// Placements laid along bit strings, 512 to a block, so that one AND tests them all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/split/placements.hpp>

namespace bezzel::queens::split {

/// One bit for each placement of a block.
struct alignas(64) Bits {
    static constexpr std::size_t word_count = 8;
    static constexpr std::size_t size = 64 * word_count;
    /// Population counts are taken lane by lane.
    static constexpr std::size_t lane_size = 16;
    static constexpr std::size_t lane_count = size / lane_size;

    std::array<std::uint64_t, word_count> words;
};

/// For each block and each diagonal, the placements that leave the diagonal free.
class Blocks {
public:
    Blocks() = default;
    /// Gives placement i bit i % 512 of block i / 512.
    Blocks(int n, std::span<const Placement> placements);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// From one block's string for a diagonal to the next block's.
    [[nodiscard]] std::size_t stride() const { return 2 * n_; }
    /// The strings of neighbouring diagonals are neighbours in memory.
    [[nodiscard]] const Bits& free(std::size_t block, std::size_t diagonal) const {
        return strings_[block * stride() + diagonal / 32 * n_ + diagonal % 32];
    }

private:
    std::size_t n_ = 0;
    std::size_t size_ = 0;
    std::vector<Bits> strings_;
};

/// Fills a gap in a block. It takes every diagonal, so nothing fits with it.
inline constexpr Placement gap = {~Diagonals{0}, 0, 0};

}  // namespace bezzel::queens::split
