// Cutting planes: rows that every solution satisfies, and a point of the relaxation does not. The
// point only chooses among them; each is derived in whole numbers, from the root bounds.

#pragma once

#include <bezzel/solvers/lp/proof.hpp>

namespace bezzel::lp {

/// Where the separators look, and where they put what they find.
struct Separation {
    const Program& program;
    std::span<const double> point;  ///< By column.
    const Store& store;             ///< It is charged for the work.
    std::size_t open_columns;
    std::vector<Row> cuts;

    /// A long cut slows every pivot, and those from a sum of rows are seldom worth that.
    [[nodiscard]] std::size_t longest_combined() const { return 40 + open_columns / 10; }
    /// Keeps the row if it is of use.
    void offer(Row row);
    /// The best of the cuts, without those that are nearly parallel to a better one.
    [[nodiscard]] std::vector<Row> best(std::size_t most) &&;

    /// The distance of the point from a row, in the columns that it leaves room to move.
    [[nodiscard]] double efficacy(const Row& row) const;
};

/// Mixed-integer rounding of a sum of rows. `parts` names the inequalities in it whose slack the
/// cut may use; without any, `sum` is an inequality of its own.
void round_row(Separation& separation, const Row& sum, std::span<const RowSum::Part> parts = {});

/// The same for sums of a few tight rows, in which wide columns cancel.
void round_aggregates(Separation& separation, std::span<const MeasuredRow* const> rows);

/// Lifted covers of an inequality, seen as a knapsack.
void cover_row(Separation& separation, const Row& row);

/// Sets of binary columns of which the inequalities allow no two together.
void find_cliques(Separation& separation, std::span<const MeasuredRow* const> rows);

/// Sets of nodes that the point leaves less than once.
void find_subtours(Separation& separation, const Circuit& circuit);

/// Sets of nodes that the point enters less than it chooses one of them.
void find_directed_cuts(Separation& separation, const Arborescence& tree);

/// The chord between the two whole numbers around the base.
void find_chord(Separation& separation, const Square& square);

}  // namespace bezzel::lp
