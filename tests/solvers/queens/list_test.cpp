#include <algorithm>
#include <set>
#include <stdexcept>

#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/solvers/queens/classic.hpp>
#include <bezzel/solvers/queens/construct.hpp>
#include <bezzel/solvers/queens/count.hpp>
#include <bezzel/solvers/queens/list.hpp>

#include "oracle.hpp"

namespace bezzel::queens::test {
namespace {

TEST(QueensList, AllFourProgramsListWhatBruteForceFinds) {
    for (int n = 0; n <= 8; ++n) {
        std::vector<Boards> lists(4);
        EXPECT_TRUE(list_solutions({n}, {}, collect_into(lists[0])).exhausted);
        EXPECT_TRUE(solve_by_bitboard({n}, {}, collect_into(lists[1])).exhausted);
        EXPECT_TRUE(solve_by_scan(n, {}, collect_into(lists[2])).search.exhausted);
        EXPECT_TRUE(solve_by_sets(n, {}, collect_into(lists[3])).search.exhausted);
        for (const Boards& list : lists) EXPECT_EQ(list, brute_force({n})) << n;
    }
}

TEST(QueensList, TheClassicProgramsCountAsTheTextbookDoes) {
    const ClassicResult scan = solve_by_scan(8);
    EXPECT_EQ(scan.values_tried, 15720);
    EXPECT_EQ(scan.checks, 46752);
    EXPECT_EQ(scan.search.nodes, 2056);
    EXPECT_EQ(solve_by_scan(4).checks, 84);
    EXPECT_EQ(solve_by_scan(6).checks, 2016);
    EXPECT_EQ(solve_by_sets(8).values_tried, 15720);
    EXPECT_EQ(solve_by_sets(8).search.nodes, 2056);
    // On 2 x 2, three squares reach the third set, one stops at the second and two at the first.
    EXPECT_EQ(solve_by_sets(2).checks, 3 * 3 + 2 + 2 * 1);
    EXPECT_EQ(solve_by_bitboard({8}).nodes, 2056);
}

TEST(QueensList, GivesTheBitboardsListOnEveryInstructionSet) {
    Boards expected;
    solve_by_bitboard({13}, {}, collect_into(expected));
    ASSERT_EQ(count_solutions(13), expected.size());
    for (const Board& board : expected) ASSERT_EQ(find_fault({13}, board), std::nullopt);
    on_every_instruction_set([&] {
        Boards boards;
        list_solutions({13}, {}, collect_into(boards));
        EXPECT_TRUE(boards == expected);
    });
}

TEST(QueensList, GivesOneStreamWithAnyNumberOfThreads) {
    constexpr std::uint64_t limit = 20'000;
    Boards expected;
    solve_by_bitboard({16}, {.limit = limit}, collect_into(expected));
    for (const int threads : {1, 2, 9}) {
        Boards boards;
        const SearchResult result =
            list_solutions({16}, {.threads = threads, .limit = limit}, collect_into(boards));
        EXPECT_TRUE(boards == expected) << threads;
        EXPECT_EQ(result.solutions, limit);
        EXPECT_FALSE(result.exhausted);
    }
    EXPECT_EQ(count_solutions(14), list_solutions({14}, {.threads = 5}, {}).solutions);
}

TEST(QueensList, UsesTheLastBitOfALane) {
    Boards boards;
    list_solutions({32}, {.threads = 1, .limit = 1}, collect_into(boards));
    ASSERT_EQ(boards.size(), 1);
    EXPECT_TRUE(obeys_the_rules({32}, boards[0]));
}

TEST(QueensList, StopsWhenToldAndNeverClaimsToHaveFinished) {
    int calls = 0;
    EXPECT_FALSE(list_solutions({20}, {.threads = 3}, [&](auto) { return ++calls < 5; }).exhausted);
    EXPECT_EQ(calls, 5);

    const SearchOptions late{.deadline = Deadline(0)};
    EXPECT_FALSE(list_solutions({20}, late, {}).exhausted);
    EXPECT_FALSE(list_solutions({20, {{3, 3}}}, late, {}).exhausted);
    EXPECT_FALSE(solve_by_bitboard({20}, late).exhausted);
    EXPECT_FALSE(solve_by_scan(20, late).search.exhausted);
    EXPECT_FALSE(solve_by_sets(20, late).search.exhausted);
}

TEST(QueensList, RunsTheManualsExample) {
    const Position position{.n = 8, .placed = {{0, 3}}};
    std::vector<int> last_columns;
    const SearchResult result = list_solutions(position, {}, [&](std::span<const int> columns) {
        last_columns.push_back(columns.back());
        return true;  // false stops the search
    });
    EXPECT_EQ(result.solutions, 18);
    EXPECT_EQ(last_columns.size(), 18);
}

TEST(QueensList, PassesOnTheCallbacksException) {
    const auto fail = [](auto) -> bool { throw std::runtime_error("full"); };
    EXPECT_THROW(list_solutions({16}, {.threads = 4}, fail), std::runtime_error);
}

Board least_image(Board board) {
    const int n = static_cast<int>(board.size());
    Board least = board;
    for (int turn = 0; turn < 4; ++turn) {
        Board turned(n);
        for (int row = 0; row < n; ++row) turned[board[row]] = n - 1 - row;
        board = turned;
        least = std::min({least, board, Board(board.rbegin(), board.rend())});
    }
    return least;
}

TEST(QueensList, ListsTheLeastBoardOfEachClass) {
    for (int n = 0; n <= 10; ++n) {
        Boards all;
        list_solutions({n}, {}, collect_into(all));
        std::set<Board> classes;
        for (const Board& board : all) classes.insert(least_image(board));
        Boards boards;
        list_fundamental(n, {}, collect_into(boards));
        EXPECT_EQ(boards, Boards(classes.begin(), classes.end())) << n;
    }
    EXPECT_EQ(count_solutions(13, Counted::fundamental), list_fundamental(13, {}, {}).solutions);
    EXPECT_THROW(list_fundamental(33, {}, {}), Error);
}

TEST(QueensConstruct, SolvesEverySolvableSize) {
    for (int n = 0; n <= 400; ++n) {
        if (!is_solvable(n)) continue;
        Board board(n);
        for (int row = 0; row < n; ++row) board[row] = constructed_column(n, row);
        EXPECT_EQ(find_fault({n}, board), std::nullopt) << n;
    }
    // Overflow is a compile error in a constant.
    constexpr int widest = max_position_size - 2;
    static_assert(widest % 6 == 2 && constructed_column(widest, widest / 2 - 1) < widest);
}

}  // namespace
}  // namespace bezzel::queens::test
