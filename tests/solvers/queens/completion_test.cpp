#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/problems/queens/model.hpp>
#include <bezzel/solvers/queens/classic.hpp>
#include <bezzel/solvers/queens/complete.hpp>
#include <bezzel/solvers/queens/construct.hpp>
#include <bezzel/solvers/queens/list.hpp>
#include <bezzel/solvers/solve.hpp>

#include "oracle.hpp"

namespace bezzel::queens::test {
namespace {

/// The fast path must list, count and find just these solutions.
void expect_solutions(const Puzzle& puzzle, const Boards& expected) {
    const Position position = position_of(puzzle);
    Boards listed;
    EXPECT_TRUE(list_solutions(position, {.threads = 3}, collect_into(listed)).exhausted);
    EXPECT_TRUE(listed == expected);
    EXPECT_EQ(run_units(*make_completion_job(position)), expected.size());
    for (const auto seed : {std::optional<std::uint64_t>(), std::optional<std::uint64_t>(7)}) {
        Boards found;
        const SearchResult result = find_solution(position, {}, collect_into(found), seed);
        EXPECT_EQ(result.exhausted, expected.empty());
        ASSERT_EQ(found.size(), expected.empty() ? 0 : 1);
        for (const Board& board : found)
            EXPECT_TRUE(std::binary_search(expected.begin(), expected.end(), board));
    }
}

Boards by_bitboard(const Puzzle& puzzle) {
    Boards boards;
    solve_by_bitboard(position_of(puzzle), {}, collect_into(boards));
    return boards;
}

Boards by_kernel(const Puzzle& puzzle) {
    const QueensModel queens = make_model(puzzle);
    Boards boards;
    solve_all(queens.model,
              [&](const Solution& solution) { boards.push_back(queens.columns(solution)); });
    std::sort(boards.begin(), boards.end());
    return boards;
}

/// The constructed solution, less its queens in `open` random rows.
Puzzle nearly_solved(int n, std::size_t open, Random& random) {
    std::set<int> open_rows;
    while (open_rows.size() < open) open_rows.insert(random.below(n));
    Puzzle puzzle{n};
    for (int row = 0; row < n; ++row) {
        if (!open_rows.contains(row)) puzzle.placed.push_back({row, constructed_column(n, row)});
    }
    return puzzle;
}

/// Blocks all but the constructed solution and about `spare` other squares of each row.
Puzzle mostly_blocked(int n, int spare, Random& random) {
    Puzzle puzzle{n};
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            if (column == constructed_column(n, row) || random.below(n) < spare) continue;
            puzzle.blocked.push_back({row, column});
        }
    }
    return puzzle;
}

TEST(QueensCompletion, EverySolverAgreesWithBruteForce) {
    int solvable = 0;
    for (int seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        const Puzzle puzzle = random_puzzle(1 + seed % 8, 1 + seed % 3, seed);
        const Boards expected = brute_force(puzzle);
        solvable += expected.empty() ? 0 : 1;
        expect_solutions(puzzle, expected);
        EXPECT_EQ(by_bitboard(puzzle), expected);
        EXPECT_EQ(by_kernel(puzzle), expected);
    }
    EXPECT_GT(solvable, 50);
}

TEST(QueensCompletion, SolvesNaucksPuzzleOf1850) {
    const Puzzle puzzle{8, {{3, 1}, {4, 3}}};
    EXPECT_EQ(brute_force(puzzle).size(), 2);
    expect_solutions(puzzle, brute_force(puzzle));
}

TEST(QueensCompletion, AgreesWithTheBitboardOnEveryInstructionSet) {
    for (int n = 15; n <= 22; ++n) {
        SCOPED_TRACE(n);
        Random random(n);
        Puzzle puzzle = mostly_blocked(n, 6, random);
        // A whole row free is too long for a lane, so the search starts on the plain list.
        std::erase_if(puzzle.blocked, [](Square square) { return square.row == 9; });
        const Boards expected = by_bitboard(puzzle);
        on_every_instruction_set([&] { expect_solutions(puzzle, expected); });
    }
}

TEST(QueensCompletion, KeepsTheOrderOfLongLists) {
    // These are listed and counted row by row.
    for (const Puzzle& puzzle : {Puzzle{13, {{12, 5}}, {{3, 3}, {0, 2}}},
                                 Puzzle{18, {{2, 9}, {7, 1}, {11, 16}, {15, 6}}}}) {
        const Boards expected = by_bitboard(puzzle);
        EXPECT_GT(expected.size(), 5000);
        expect_solutions(puzzle, expected);
    }
}

TEST(QueensCompletion, ThreadsKeepTheOrderOfAListTooLongToSortAtOnce) {
    Random random(2);
    const Puzzle puzzle = nearly_solved(30, 17, random);
    const Boards expected = by_kernel(puzzle);
    ASSERT_GT(expected.size(), 5000);
    expect_solutions(puzzle, expected);
    Boards first;
    list_solutions(position_of(puzzle), {.threads = 4, .limit = 70}, collect_into(first));
    EXPECT_TRUE(first == Boards(expected.begin(), expected.begin() + 70));
}

TEST(QueensCompletion, ListsDistinctBoardsOfAnyWidth) {
    for (const Puzzle& puzzle : {Puzzle{100}, Puzzle{129}, Puzzle{5000, {{7, 7}}, {{0, 1}}}}) {
        Boards boards;
        list_solutions(position_of(puzzle), {.limit = 50}, collect_into(boards));
        EXPECT_EQ(std::set(boards.begin(), boards.end()).size(), 50);
        for (const Board& board : boards) ASSERT_EQ(find_fault(puzzle, board), std::nullopt);
    }
}

TEST(QueensCompletion, AgreesWithTheKernelOnBoardsWiderThanAWord) {
    Random random(1);
    for (const Puzzle& puzzle : {nearly_solved(70, 14, random), nearly_solved(300, 20, random),
                                 mostly_blocked(70, 2, random), mostly_blocked(270, 1, random)}) {
        expect_solutions(puzzle, by_kernel(puzzle));
    }
}

TEST(QueensCompletion, ProvesAWideBoardUnsolvable) {
    Puzzle puzzle{100};
    for (int row = 0; row < 100; ++row) puzzle.blocked.push_back({row, 41});
    expect_solutions(puzzle, {});
}

TEST(QueensCompletion, ListsDistinctBoardsOfAWideOpenBoard) {
    Boards boards;
    list_solutions({90}, {.limit = 50}, collect_into(boards));
    EXPECT_EQ(std::set<Board>(boards.begin(), boards.end()).size(), 50);
    for (const Board& board : boards) EXPECT_EQ(find_fault({90}, board), std::nullopt);
}

TEST(QueensCompletion, FindsTheSameSolutionWithAnyNumberOfThreads) {
    Random random(3);
    const Position position = position_of(mostly_blocked(40, 6, random));
    Boards boards;
    for (const int threads : {1, 2, 8})
        find_solution(position, {.threads = threads}, collect_into(boards));
    EXPECT_EQ(boards, Boards(3, boards.at(0)));
}

TEST(QueensCompletion, RandomBoardsDifferBySeedAndKeepToThePuzzle) {
    for (const int n : {20, 64, 1000, 20'000}) {
        Puzzle puzzle = random_puzzle(n, 3, n);
        puzzle.placed = {{n / 2, 1}, {n - 1, n / 3}};
        puzzle.excluded = {{Diagonal::Kind::sum, n}, {Diagonal::Kind::difference, 0}};
        std::erase_if(puzzle.blocked,
                      [&](Square square) { return square.row == n / 2 || square.row == n - 1; });
        Boards boards;
        for (const int seed : {1, 2, 3, 1})
            find_solution(position_of(puzzle), {}, collect_into(boards), seed);
        ASSERT_EQ(boards.size(), 4) << n;
        for (const Board& board : boards) EXPECT_EQ(find_fault(puzzle, board), std::nullopt);
        EXPECT_EQ(boards[0], boards[3]);
        EXPECT_EQ(std::set<Board>(boards.begin(), boards.end()).size(), 3);
    }
}

TEST(QueensCompletion, RunningOutOfTimeProvesNothing) {
    for (const int n : {30, 100, 100'000}) {
        const SearchResult result = find_solution({n, {{0, 0}}}, {.deadline = Deadline(0)}, {});
        EXPECT_EQ(result.solutions, 0);
        EXPECT_FALSE(result.exhausted);
    }
    EXPECT_EQ(run_units(*make_completion_job({30, {{0, 0}}}), {.deadline = Deadline(0.01)}),
              std::nullopt);
}

TEST(QueensCompletion, RefusesWhatIsOffTheBoardOrTooLarge) {
    EXPECT_THROW(find_solution({-1}, {}, {}), Error);
    EXPECT_THROW(find_solution({8, {{8, 0}}}, {}, {}), Error);
    EXPECT_THROW(list_solutions({.n = 8, .blocked = {{0, -1}}}, {}, {}), Error);
    EXPECT_THROW(make_completion_job({.n = 8, .excluded_sums = {15}}), Error);
    EXPECT_THROW(solve_by_bitboard({.n = 8, .excluded_differences = {-8}}), Error);
    EXPECT_THROW(make_completion_job({5000}), Error);
    EXPECT_THROW(make_model({max_model_size + 1}), Error);
}

}  // namespace
}  // namespace bezzel::queens::test
