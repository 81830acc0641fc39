// The side of a colour whose placements are laid along bit strings, 512 to a block, so that one
// AND tests them all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <bezzel/solvers/queens/split/placements.hpp>

namespace bezzel::queens::split {

/// One bit for each placement of a block.
struct alignas(64) Bits {
    static constexpr std::size_t words = 8;
    static constexpr std::size_t size = 64 * words;
    /// A dense block is cut into lanes, and each lane holds placements of one cell.
    static constexpr std::size_t lane_size = 16;
    static constexpr std::size_t lanes = size / lane_size;

    std::array<std::uint16_t, lanes> lane;
};

/// For each block and each diagonal, the placements that leave the diagonal free.
class Blocks {
public:
    explicit Blocks(int n) : n_(n) {}

    /// The diagonals of a block's placements, with all bits set where there is none.
    using Content = std::array<Diagonals, Bits::size>;
    void add(const Content& content);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Bits& free(std::size_t block, int diagonal) const {
        return strings_[block * 2 * n_ + diagonal % 32 + diagonal / 32 * n_];
    }

private:
    std::size_t n_;
    std::size_t size_ = 0;
    std::vector<Bits> strings_;
};

/// Counts go into a matrix with a row for each streamed cell and a column for each indexed one.
struct Index {
    /// For a colour where many pairs fit. A block has one lane for each of 32 neighbouring
    /// columns of the matrix, so its population counts add straight into a row.
    static Index dense(const Quarter& quarter, StopCheck& stop);
    /// For a crowded colour, where few fit. A block's placements have several diagonals in
    /// common, so most streamed placements need not look at it.
    static Index sparse(const Quarter& quarter, StopCheck& stop);

    bool is_sparse;
    Blocks blocks;
    std::vector<std::uint16_t> cell_at;  ///< By column of the matrix.

    std::vector<std::uint16_t> first_column;  ///< Dense: by block.

    std::vector<Diagonals> common;         ///< Sparse: by block.
    std::vector<std::uint16_t> column_of;  ///< Sparse: by bit of all the blocks.
};

}  // namespace bezzel::queens::split
