// The inner loops of the count, compiled for every instruction set and chosen at run time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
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
        // An odd length spreads a column over all the sets of the cache.
        blocks_per_row_ = divide_up(columns, Bits::lane_count) | 1;
        blocks_.resize(std::max(blocks_.size(), rows * blocks_per_row_));
    }
    void clear() { std::memset(blocks_.data(), 0, rows_ * blocks_per_row_ * sizeof(Lanes)); }

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t stride() const { return blocks_per_row_ * Bits::lane_count; }
    [[nodiscard]] std::uint16_t* row(std::size_t i) {
        return reinterpret_cast<std::uint16_t*>(blocks_.data()) + i * stride();
    }

private:
    struct alignas(Bits) Lanes {
        std::array<std::uint16_t, Bits::lane_count> counts;
    };

    std::size_t rows_ = 0;
    std::size_t blocks_per_row_ = 0;
    std::vector<Lanes> blocks_;
};

/// One thread's working memory for the kernels.
struct Scratch {
    std::vector<Bits> tables;
    Matrix transposed;
};

/// The argument for PairCosts::favours_sparse on this processor.
double dense_slowdown();

/// Counts the pairs of an indexed and a streamed placement that have no diagonal in common, for
/// each indexed cell and each of the first `streamed_cells`.
void count_pairs(const Index& index, const Stream& stream, std::size_t streamed_cells,
                 Matrix& matrix, Scratch& scratch, StopCheck& stop);

/// One colour of one tile: a section of a matrix.
struct PairCounts {
    const std::uint16_t* corner;
    std::size_t stride;
    std::span<const std::uint16_t> cells;  ///< The indexed cells, column by column.

    [[nodiscard]] const std::uint16_t* row(std::size_t cell) const {
        return corner + cell * stride;
    }
};

/// For each cell that black indexes and white streams, sums black * white over the cells that
/// white indexes and black streams. Returns false if some entry is above Matrix::max_exact.
bool sum_products(const PairCounts& black, const PairCounts& white, std::span<std::uint64_t> sums,
                  Scratch& scratch);

}  // namespace bezzel::queens::split
