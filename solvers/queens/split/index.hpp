// The side of a colour that is laid out in blocks and kept. Counts of fitting pairs go into a
// matrix with a row for each streamed cell and a column for each indexed one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/split/blocks.hpp>

namespace bezzel::queens::split {

struct Index {
    /// For a colour where many pairs fit. A block has one lane for each of 32 neighbouring
    /// columns of the matrix, so its population counts add straight into a row.
    static Index dense(const Quarter& quarter, StopCheck& stop);

    /// For a crowded colour, where few fit. A block's placements have several diagonals in
    /// common, so most streamed placements need not look at it. The more placements there are to
    /// choose from, the more diagonals, so several quarters are pooled, side by side in the matrix.
    static Index sparse(std::span<const Quarter> quarters, StopCheck& stop);

    /// One quarter's columns of the matrix.
    struct Section {
        std::size_t first_column;
        std::vector<std::uint16_t> cells;  ///< Column by column.
    };

    bool is_sparse = false;
    Blocks blocks;
    std::vector<Section> sections;
    std::size_t column_count = 0;  ///< Each section is padded to whole blocks of lanes.

    std::vector<std::uint16_t> first_column_of;  ///< Dense: by block.
    std::vector<Diagonals> common;               ///< Sparse: by block.
    std::vector<std::uint16_t> column_of;        ///< Sparse: by placement.

private:
    void add_section(std::vector<std::uint16_t> cells);
};

}  // namespace bezzel::queens::split
