// The parts of the colour split, on boards far too large for a known total to test them.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include <gtest/gtest.h>

#include <bezzel/solvers/queens/count.hpp>
#include <bezzel/solvers/queens/split/counter.hpp>
#include <bezzel/solvers/queens/split/plain.hpp>
#include <bezzel/solvers/queens/split/turns.hpp>

#include "support/instruction_sets.hpp"

namespace bezzel::queens::split {
namespace {

class ColourSplit : public testing::Test {
public:
    LineSet random_lines(int lines, int count) {
        LineSet set = 0;
        while (std::popcount(set) < count) set |= LineSet{1} << random() % lines;
        return set;
    }

    std::mt19937_64 random{1};
    Deadline no_deadline;
    StopCheck stop{no_deadline};
};

std::vector<int> members(LineSet set) { return Quarter{.rows = set}.row_list(); }

/// The placements of a cell, packed as in Placement::columns, by trying every order of columns.
std::multiset<std::uint64_t> peaceful_orders(LineSet row_set, LineSet column_set) {
    const std::vector<int> rows = members(row_set);
    std::vector<int> columns = members(column_set);
    std::multiset<std::uint64_t> found;
    do {
        bool peaceful = true;
        std::uint64_t packed = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            packed |= static_cast<std::uint64_t>(columns[i]) << 4 * i;
            for (std::size_t j = 0; j < i; ++j) {
                peaceful = peaceful && rows[i] - rows[j] != std::abs(columns[i] - columns[j]);
            }
        }
        if (peaceful) found.insert(packed);
    } while (std::next_permutation(columns.begin(), columns.end()));
    return found;
}

TEST_F(ColourSplit, ListsExactlyThePeacefulPlacements) {
    for (int round = 0; round < 70; ++round) {
        const SubBoard board{16 + round % 17, round % 2, round / 2 % 2};
        const int queens = round % 8;
        std::set<LineSet> distinct;
        for (int i = 0; i < 3; ++i) distinct.insert(random_lines(board.width(), queens));
        const std::vector<LineSet> sets(distinct.begin(), distinct.end());
        const LineSet rows = random_lines(board.height(), queens);

        const Placements placements = list_placements({board, rows, sets}, stop);
        for (std::size_t cell = 0; cell < sets.size(); ++cell) {
            std::multiset<std::uint64_t> listed;
            for (const Placement& placement : placements.cell(cell)) {
                listed.insert(std::uint64_t{placement.columns});
                ASSERT_EQ(std::popcount(placement.diagonals), 2 * queens);
            }
            EXPECT_EQ(listed, peaceful_orders(rows, sets[cell])) << round;
        }
    }
}

/// Checks both kinds of index on one cell of each black sub-board, and returns the true count.
std::uint64_t check_both_kernels(const Quarter& indexed, const Quarter& streamed, StopCheck& stop) {
    const Placements some = list_placements(indexed, stop);
    const Placements others = list_placements(streamed, stop);
    const std::uint64_t expected = fitting_pairs(some.all, others.all, stop);
    constexpr std::uint64_t overflow = Matrix::max_exact + 1;

    for (const Index& index : {Index::dense(indexed, stop), Index::sparse({&indexed, 1}, stop)}) {
        const Stream stream(streamed, index.is_sparse, stop);
        on_every_instruction_set([&] {
            Matrix matrix;
            Scratch scratch;
            count_pairs(index, stream, 1, matrix, scratch, stop);
            EXPECT_EQ(std::min<std::uint64_t>(*matrix.row(0), overflow),
                      std::min(expected, overflow))
                << (index.is_sparse ? "sparse" : "dense");
        });
    }
    return expected;
}

TEST_F(ColourSplit, KernelsCountPairsForEveryNumberOfStreamedQueens) {
    for (int queens = 1; queens <= max_queens; ++queens) {
        const int partners = std::min(7, 14 - queens);
        const std::array ours = {random_lines(16, partners)};
        const std::array theirs = {random_lines(16, queens)};
        EXPECT_GT(check_both_kernels({{32, 0, 0}, random_lines(16, partners), ours},
                                     {{32, 1, 1}, random_lines(16, queens), theirs}, stop),
                  0U)
            << queens;
    }
}

TEST_F(ColourSplit, AnOverflowingCountStaysAboveTheLimit) {
    const std::array<LineSet, 1> ours = {0xe247};
    const std::array<LineSet, 1> theirs = {0xe223};
    EXPECT_GT(check_both_kernels({{32, 0, 0}, 0x3933, ours}, {{32, 1, 1}, 0xe486, theirs}, stop),
              Matrix::max_exact);
}

TEST_F(ColourSplit, ProductsAreExactUpToTheLimitAndRefusedAboveIt) {
    constexpr std::size_t size = 70;
    std::vector<std::uint16_t> cells(size);
    std::iota(cells.begin(), cells.end(), 0);
    on_every_instruction_set([&] {
        std::array<Matrix, 2> colours;
        for (Matrix& matrix : colours) {
            matrix.resize(size, size);
            matrix.clear();
            for (std::size_t i = 0; i < size; ++i)
                std::fill_n(matrix.row(i), size, Matrix::max_exact);
        }
        const PairCounts black{colours[0].row(0), colours[0].stride(), cells};
        const PairCounts white{colours[1].row(0), colours[1].stride(), cells};
        std::vector<std::uint64_t> sums(size);
        Scratch scratch;
        ASSERT_TRUE(sum_products(black, white, sums, scratch));
        EXPECT_EQ(sums,
                  std::vector<std::uint64_t>(size, size * Matrix::max_exact * Matrix::max_exact));
        for (Matrix& matrix : colours) {
            ++matrix.row(size - 1)[size - 1];
            EXPECT_FALSE(sum_products(black, white, sums, scratch));
            --matrix.row(size - 1)[size - 1];
        }
    });
}

TEST_F(ColourSplit, UnitsOfLargeBoardsAgreeWithThePlainCount) {
    int units_with_solutions = 0;
    for (int n = 19; n <= max_count_size; ++n) {
        const std::vector<Family> families = Family::all(n);
        const Family& family = n % 2 == 0 ? families.back() : families[families.size() / 2];
        // The last columns that the lead allows, since they are the ones that tie with it.
        const std::size_t lead = 1 + random() % (family.leads().size() - 1);
        const std::size_t width = n < 26 ? 6 : 1;
        const auto last = [&](int parity) {
            const std::size_t end = family.allowed(parity, lead);
            return Range{end - std::min(end, width), end};
        };
        const Unit unit{
            &family, {lead - 1, lead + 1}, random() % family.allowed(1, lead), {last(0), last(1)}};

        Count expected = 0;
        for (const Tile& tile : unit.tiles()) expected += count_plainly(tile, stop);
        units_with_solutions += expected > 0 ? 1 : 0;
        on_every_instruction_set(
            [&] { EXPECT_EQ(UnitCounter().count(unit, stop), expected) << n; });
    }
    EXPECT_GE(units_with_solutions, 12);
}

TEST_F(ColourSplit, AUnitWithAnEntryPast16BitsIsCountedAgainPlainly) {
    // Such entries are rare even at n = 32. This one was found by climbing from random splits.
    const std::vector<Family> families = Family::all(32);
    const Unit unit{&families[4], {5055, 5056}, 9649, {Range{3615, 3616}, Range{4035, 4036}}};
    const Tile tile = unit.tiles().at(0);
    const auto pairs = [&](int even_rows_on) {
        return fitting_pairs(list_placements(tile.quarter(0, even_rows_on), stop).cell(0),
                             list_placements(tile.quarter(1, 1 - even_rows_on), stop).cell(0),
                             stop);
    };
    const Count black = pairs(0);
    const Count white = pairs(1);
    ASSERT_TRUE(black > Matrix::max_exact && white > 0);
    on_every_instruction_set(
        [&] { EXPECT_EQ(UnitCounter().count(unit, stop), black * white * tile.weight(0, 0)); });
}

TEST_F(ColourSplit, UnitsCoverEverySplitOnceWhenColumnsAreCutIntoTiles) {
    // The spread bound drops none of this family's splits, and its matrices take several tiles.
    constexpr int queens = 4;
    constexpr std::uint64_t sets = 495;  // 12 lines choose 4
    const Plan plan(24);
    std::uint64_t covered = 0;
    std::size_t last_tile = 0;
    for (UnitIndex index = 0; index < plan.unit_count(); ++index) {
        const Unit unit = plan.unit(index);
        if (unit.family->queens_on(0, 0) != queens) continue;
        last_tile = std::max(last_tile, unit.columns[1].begin);
        for (const Tile& tile : unit.tiles()) {
            // Only the last cell of each parity can tie.
            const std::size_t even = tile.columns[0].size() - 1;
            const std::size_t odd = tile.columns[1].size() - 1;
            covered += even * odd * tile.weight(0, 0) + even * tile.weight(0, odd) +
                       odd * tile.weight(even, 0) + tile.weight(even, odd);
        }
    }
    EXPECT_GT(last_tile, 0U);
    EXPECT_EQ(covered, 2 * sets * sets * sets * sets);  // The mirrored family is included.
}

TEST_F(ColourSplit, EveryPlanStaysWithinTheLimitsOfTheKernels) {
    for (int n = 10; n <= max_count_size; ++n) {
        for (const Family& family : Family::all(n)) {
            for (const int queens :
                 {family.queens_on(0, 0), family.queens_on(0, 1), family.queens_on(1, 1)}) {
                EXPECT_GE(queens, 1) << n;
                EXPECT_LE(queens, max_queens) << n;
            }
        }
        const Plan plan(n);
        EXPECT_TRUE(std::isfinite(plan.total_work())) << n;
        EXPECT_FALSE(plan.unit(plan.unit_count() - 1).tiles().empty()) << n;
    }
}

TEST_F(ColourSplit, TheNumberingOfUnitsIsFixed) {
    // Saved results name units by number, so a change to the plan must be a deliberate one.
    EXPECT_EQ(Plan(20).unit_count(), 1746U);
    EXPECT_EQ(Plan(21).unit_count(), 7995U);
    EXPECT_EQ(Plan(32).unit_count(), 47644182519114U);
}

TEST_F(ColourSplit, SymmetricSolutionsMatchTheKnownTotalsAt24) {
    // From 24 on, a unit of this search fixes several rows. OEIS A002562 and A000170.
    Count sum = 0;
    for (UnitIndex unit = 0; unit < turn_unit_count(24); ++unit)
        sum += count_turn_unit(24, unit, stop);
    EXPECT_EQ(sum, 8 * 28439272956934U - 227514171973736U);
}

}  // namespace
}  // namespace bezzel::queens::split
