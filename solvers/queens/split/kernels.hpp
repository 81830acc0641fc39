// The inner loops of the count, compiled for every instruction set and chosen at run time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/split/index.hpp>
#include <bezzel/solvers/queens/split/stream.hpp>

namespace bezzel::queens::split {

/// 16-bit counts of fitting pairs. Rows are padded to whole blocks.
class Matrix {
public:
    /// Kernels are exact up to here. Of a greater entry they promise only that it stays greater.
    static constexpr std::uint16_t max_exact = 0x7fff;

    /// Leaves the entries unspecified.
    void resize(std::size_t rows, std::size_t columns) {
        rows_ = rows;
        columns_ = columns;
        blocks_per_row_ = (columns + Bits::lanes - 1) / Bits::lanes;
        blocks_.resize(std::max(blocks_.size(), rows * blocks_per_row_ + 1));
    }
    void clear() { std::fill_n(blocks_.begin(), rows_ * blocks_per_row_, Bits{}); }

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t stride() const { return blocks_per_row_ * Bits::lanes; }
    [[nodiscard]] std::uint16_t* row(std::size_t i) {
        return reinterpret_cast<std::uint16_t*>(blocks_.data()) + i * stride();
    }
    [[nodiscard]] const std::uint16_t* row(std::size_t i) const {
        return reinterpret_cast<const std::uint16_t*>(blocks_.data()) + i * stride();
    }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t blocks_per_row_ = 0;
    std::vector<Bits> blocks_;
};

/// One thread's working memory for the kernels.
struct Scratch {
    std::vector<Bits> tables;
    Matrix transposed;
};

/// One colour of a tile.
struct PairCounts {
    const Index* index = nullptr;
    Matrix matrix;
};

/// Counts the pairs of an indexed and a streamed placement that have no diagonal in common, for
/// each indexed cell and each of the first `streamed_cells`.
void count_pairs(const Index& index, const Stream& stream, std::size_t streamed_cells,
                 PairCounts& counts, Scratch& scratch, StopCheck& stop);

/// For each cell that white streams and black indexes, sums black * white over the cells that
/// black streams and white indexes. Returns false if some entry is above Matrix::max_exact.
bool sum_products(const PairCounts& black, const PairCounts& white, std::span<std::uint64_t> sums,
                  Scratch& scratch);

}  // namespace bezzel::queens::split
