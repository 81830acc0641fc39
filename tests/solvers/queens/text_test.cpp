#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/queens/board_reader.hpp>
#include <bezzel/problems/queens/board_writer.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/problems/queens/param.hpp>
#include <bezzel/solvers/queens/construct.hpp>

#include "oracle.hpp"

namespace bezzel::queens::test {
namespace {

std::string written(BoardFormat format, const Boards& boards) {
    BoardWriter writer(format, static_cast<int>(boards[0].size()));
    for (const Board& board : boards) {
        writer.write(std::span(board).first(1));
        writer.write(std::span(board).subspan(1));
    }
    return std::string(writer.take());
}

/// Reads the boards, or throws the first fault in a drawing.
Boards boards_in(const std::string& text) {
    std::istringstream stream(text);
    Boards boards;
    read_boards(stream, "f", [&](const WrittenBoard& board) {
        if (board.fault) throw Error(std::to_string(board.line) + ": " + *board.fault);
        return collect_into(boards)(board.columns);
    });
    return boards;
}

template <class Read>
void expect_error(Read read, const std::string& text, const std::string& start) {
    try {
        read(text);
        ADD_FAILURE() << "no error for " << text;
    } catch (const Error& error) {
        EXPECT_EQ(std::string(error.what()).substr(0, start.size()), start);
    }
}

TEST(QueensText, WritesEachFormat) {
    const Boards boards = brute_force({4});
    EXPECT_EQ(written(BoardFormat::columns, boards), "2 4 1 3\n3 1 4 2\n");
    EXPECT_EQ(written(BoardFormat::json, boards), "[2,4,1,3],[3,1,4,2]");
    EXPECT_EQ(written(BoardFormat::strings, boards),
              R"([".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."])");
    EXPECT_EQ(written(BoardFormat::board, boards),
              ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n");
    EXPECT_THROW(BoardWriter(BoardFormat::board, max_drawn_size + 1), Error);
}

TEST(QueensText, ReadsBackWhatItWrites) {
    for (const int n : {5, 120, max_drawn_size, 30'000}) {
        Board board(n);
        for (int row = 0; row < n; ++row) board[row] = constructed_column(n, row);
        const Boards boards = {board, Board(board.rbegin(), board.rend())};
        for (const auto format :
             {BoardFormat::columns, BoardFormat::json, BoardFormat::board, BoardFormat::strings}) {
            const bool draws = format == BoardFormat::board || format == BoardFormat::strings;
            if (draws && n > max_drawn_size) continue;
            EXPECT_TRUE(boards_in(written(format, boards)) == boards) << n;
        }
    }
}

TEST(QueensText, ReadsBoardsAsStudentsPrintThem) {
    for (const char* text : {
             "\xEF\xBB\xBF 2 4 1 3\r\n\r\n3\t1\t4\t2",
             "Queens, n = 4\r2,4,1,3\r3;1;4;2;\r",
             "Solution 1: (2, 4, 1, 3)\nSolution 2: (3, 1, 4, 2)\n# done: 2\n",
             ".Q..\n...Q\nQ...\n..Q.\n..q.\nq...\n...q\n.q..\nTotal solutions: 2\n",
             "[['.Q..', '...Q', 'Q...', '..Q.'],\n ['..Q.', 'Q...', '...Q', '.Q..']]",
             "{\"x\": [7], \"solutions\": [[2,\n4,\n1,\n3], [3,1,4,2]], \"y\": {\"s\": 0.5}}",
         }) {
        EXPECT_EQ(boards_in(text), brute_force({4})) << text;
    }
}

TEST(QueensText, SaysWhatIsWrongWithABoardFile) {
    expect_error(boards_in, "2 4 1 3\n2 x 1 3", "f:2: unexpected 'x'");
    expect_error(boards_in, "2 4.5 1 3", "f:1: a column must be a whole number");
    expect_error(boards_in, "2 99999999999999999999999", "f:1: a number is too large");
    expect_error(boards_in, "[[2,4,1,3],", "f:1: the text ends inside brackets");
    expect_error(boards_in, "\n\nQ . Q\n. . .\n",
                 "3: the queens at (1,1) and (1,3) attack each other along a row");
    expect_error(boards_in, "Q.\n..\n", "1: row 2 has no queen");
    expect_error(boards_in, "Q..\n.Q\n", "1: row 2 is 2 wide");
    expect_error(boards_in, "Q..\n..Q\n", "1: the board is 3 wide and 2 high");
}

TEST(QueensCheck, AgreesWithTheRules) {
    for (int seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const Puzzle puzzle = random_puzzle(7, 1, seed);
        for (Board board : brute_force({7})) {
            if (seed % 3 == 1) std::swap(board[random.below(7)], board[random.below(7)]);
            if (seed % 3 == 2) board[random.below(7)] = random.below(7);
            ASSERT_EQ(find_fault(puzzle, board).has_value(), !obeys_the_rules(puzzle, board))
                << seed;
        }
    }
}

TEST(QueensCheck, NamesTheFirstFault) {
    EXPECT_EQ(find_fault({4}, Board{0, 3, 2, 1}),
              "the queens at (1,1) and (3,3) attack each other along a diagonal");
    EXPECT_EQ(find_fault({4}, Board{1, 3, 1, 3}),
              "the queens at (1,2) and (3,2) attack each other along a column");
    EXPECT_EQ(find_fault({4}, Board{0, 2, -1, 1}),
              "the queen of row 3 is in column 0, but the columns are 1 to 4");
    EXPECT_EQ(find_fault({5}, Board{1, 3, 0, 2}), "the number of rows is 4, not 5");
    EXPECT_EQ(find_clash({8, {{2, 5}, {0, 0}, {2, 1}}}),
              "the queens at (3,2) and (3,6) attack each other along a row");
    EXPECT_EQ(find_clash({8, {{1, 1}}, {{1, 1}}}), "the queen at (2,2) stands on a blocked square");
    EXPECT_EQ(find_clash({8, {{1, 1}, {1, 1}}}), std::nullopt);
}

Puzzle param(const std::string& text) { return parse_param(text, "f"); }

TEST(QueensParam, ReadsEachKindOfList) {
    const std::vector<Square> squares = {{0, 1}, {4, 2}};
    EXPECT_EQ(param("letting n =  5\nletting init =  [[0, 1], [4, 2]]\n").placed, squares);
    EXPECT_EQ(param("letting n = 5\r\nletting blocks = [[1,2],\r\n[5,3],\r\n]").blocked, squares);
    EXPECT_EQ(param("language ESSENCE' 1.0\n$ a comment\nLetting blocks be [[1,2; int(1..2)], "
                    "[5,3]; int(1..2)]\nletting N be 5")
                  .blocked,
              squares);
    const std::vector<Diagonal> diagonals = {{Diagonal::Kind::sum, 4},
                                             {Diagonal::Kind::difference, -4}};
    EXPECT_EQ(param("n = 10\nnumdiags = 2\ndiags = [[4, 1], [5, 0]]").excluded, diagonals);
    EXPECT_EQ(param("n = 3\ninit = []").n, 3);
}

TEST(QueensParam, NamesTheLineOfAnError) {
    expect_error(param, "", "f: no \"letting n");
    expect_error(param, "n = 2.5", "f:1: expected a whole number, found '2.5'");
    expect_error(param, "n = -1", "f:1: n must be from 0");
    expect_error(param, "n = 99999999999", "f:1: expected a smaller number");
    expect_error(param, "n = 4\nn = 5", "f:2: n is given twice");
    expect_error(param, "n = 4\nblock = []", "f:2: expected n, init, blocks");
    expect_error(param, "n = 4\nblocks = [[1,1],\n[0,1]]",
                 "f:3: a row or column in blocks must be from 1 to 4");
    expect_error(param, "n = 4\ninit = [[4,1]]",
                 "f:2: a row or column in init must be from 0 to 3");
    expect_error(param, "n = 4\ninit = [[1,1,1]]", "f:2: expected \"]\"");
    expect_error(param, "n = 4\ninit = [[1,1],", "f:2: expected \"]\", found the end");
    expect_error(param, "n = 4\ndiags = [[7,1]]", "f:2: a diagonal's number");
    expect_error(param, "n = 4\nnumdiags = 2\ndiags = [[1,1]]",
                 "f:2: numdiags is 2, but diags lists 1");
}

}  // namespace
}  // namespace bezzel::queens::test
