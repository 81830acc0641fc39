// Cuts the splits of a board into numbered units. The cut depends on n alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/queens/split/family.hpp>

namespace bezzel::queens::split {

/// The splits with given rows and a range of columns of each parity. Its count is the weighted
/// sum of black(columns) * white(columns) over a matrix of even by odd columns.
struct Tile {
    const Family* family = nullptr;
    std::size_t lead = 0;
    std::size_t odd_rows = 0;
    std::array<Range, 2> columns;  ///< By parity.

    /// What the tile puts on one of the four sub-boards.
    [[nodiscard]] Quarter quarter(int row_parity, int column_parity) const;

    /// How many splits one of the tile's stands for. Cells count from the start of each range.
    [[nodiscard]] std::uint64_t weight(std::size_t even_cell, std::size_t odd_cell) const {
        return std::uint64_t{family->row_weight(lead, odd_rows)} *
               family->column_weight(lead, columns[0].begin + even_cell,
                                     columns[1].begin + odd_cell);
    }
};

/// Tiles that differ only in their lead. Units that follow one another mostly differ only in
/// their odd rows, so a worker prepares the leads once for many units.
struct Unit {
    const Family* family = nullptr;
    Range leads;
    std::size_t odd_rows = 0;
    std::array<Range, 2> columns;

    /// The lead's tile, cut down to the columns that symmetry allows. It may have none.
    [[nodiscard]] Tile tile(std::size_t lead) const;
    /// The tiles that count: those with columns, whose lead the odd rows do not outrank.
    [[nodiscard]] std::vector<Tile> tiles() const;
};

class Plan {
public:
    explicit Plan(int n);

    [[nodiscard]] UnitIndex unit_count() const { return unit_count_; }
    [[nodiscard]] Unit unit(UnitIndex index) const;

    /// Estimates, in processor cycles or thereabouts.
    [[nodiscard]] double work(UnitIndex index) const { return band_of(index).work_per_unit; }
    [[nodiscard]] double total_work() const { return total_work_; }

private:
    /// The units that share their leads. They are numbered by even columns, then odd columns,
    /// then odd rows, so that no table of units is needed.
    struct Band {
        UnitIndex first_unit;
        std::size_t family;
        Range leads;
        std::size_t tile_width;
        double work_per_unit;
    };

    void add_bands(std::size_t family_index);
    [[nodiscard]] const Band& band_of(UnitIndex index) const;

    std::vector<Family> families_;
    std::vector<Band> bands_;
    UnitIndex unit_count_ = 0;
    double total_work_ = 0;
};

}  // namespace bezzel::queens::split
