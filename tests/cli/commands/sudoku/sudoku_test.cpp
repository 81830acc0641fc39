#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/sudoku/model.hpp>
#include <bezzel/problems/sudoku/reader.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace bezzel::sudoku {
namespace {

using test::shell;

const std::string puzzle_line =
    "...7..64.4.....7.3...6.4.2865..4.......3.7.......6..8197.5.6...5.8.....7.62..3...";
const std::string answer_line =
    "329781645486259713715634928653148279891327456247965381974516832538492167162873594";
const std::string clashing_line = "9" + puzzle_line.substr(1);

Grid grid_of(const std::string& line) { return read_puzzles("line", line).puzzles.at(0); }

std::string replaced(const std::string& text, char old, const std::string& by) {
    std::string result;
    for (const char c : text) result += c == old ? by : std::string(1, c);
    return result;
}

/// Nine lines, with `separator` between the cells and `blank` in the empty ones.
std::string as_sheet(const std::string& line, const std::string& separator,
                     const std::string& blank) {
    std::string sheet;
    for (int cell = 0; cell < cell_count; ++cell) {
        sheet += line[cell] == '.' ? blank : line.substr(cell, 1);
        sheet += cell % side == side - 1 ? "\n" : separator;
    }
    return sheet;
}

TEST(SudokuReader, ReadsEveryFormOfOnePuzzleAlike) {
    const std::string picture = as_picture(grid_of(puzzle_line));
    for (const std::string& text : {
             "1\r\n" + replaced(puzzle_line, '.', "0") + "\r\n",
             "# hard ones\n" + replaced(puzzle_line, '.', "-") + " rated 9.1\n",
             "quizzes,solutions\n\"" + puzzle_line + "\"," + answer_line,
             replaced(as_sheet(puzzle_line, "", "."), '\n', " "),
             picture,
             "+---+---+\n" + replaced(replaced(picture, '|', "│"), '-', "─") + "+---+---+\n",
             "Grid 01\n" + as_sheet(puzzle_line, "", "0"),
             as_sheet(puzzle_line, "\t", ""),
             replaced(as_sheet(puzzle_line, ",", ""), '7', "7.0"),
             "| " + replaced(as_sheet(puzzle_line, " | ", " "), '\n', " |\n| "),
             "[[" + replaced(as_sheet(puzzle_line, ", ", "\".\""), '\n', "],\n[") + "]",
             "My puzzle,,,,,,,,\n,,,,,,,,\n" + as_sheet(puzzle_line, ",", "") + ",,,,,,,,\n",
             "A;B;C;D;E;F;G;H;I\n" + replaced(as_sheet(puzzle_line, ";", ""), '\n', ";;\n"),
         }) {
        const PuzzleFile file = read_puzzles("file", text);
        ASSERT_EQ(file.puzzles.size(), 1U) << text;
        EXPECT_EQ(as_line(file.puzzles[0]), puzzle_line) << text;
    }
}

TEST(SudokuReader, TakesAnEmptyRowAsCellsOnlyIfTheGridNeedsIt) {
    const std::string line = std::string(puzzle_line).replace(18, side, side, '.');
    const std::string sheet = as_sheet(line, ",", "");
    EXPECT_EQ(as_line(grid_of(sheet)), line);
    EXPECT_EQ(as_line(grid_of(as_sheet(line, "", "-"))), line);
    EXPECT_TRUE(test::error_of([&] {
                    return grid_of(",,,,,,,,\n" + sheet);
                }).starts_with("line:1: cannot tell"));
}

TEST(SudokuReader, NamesTheLineOfAMistake) {
    const auto error = [](const std::string& text) {
        return test::error_of([&] { return read_puzzles("f", text); });
    };
    EXPECT_EQ(error(puzzle_line + "\n" + puzzle_line + "1"),
              "f:2: this puzzle has 82 cells, and needs 81");
    EXPECT_EQ(error("ooo" + puzzle_line.substr(3)),
              "f:1: character 1 of the puzzle is neither a digit nor a dot");
    EXPECT_EQ(error("\n123456789\n1234567.."),
              "f:2: a grid needs 9 rows, and there are 2 from here on");
    EXPECT_EQ(error("1234 5678"),
              "f:1: this line has 8 cells; a row needs 9, and a whole puzzle 81");
    EXPECT_TRUE(error("1,2,#VALUE!,,,,,,").starts_with("f:1: expected digits"));
    EXPECT_TRUE(error("just words").starts_with("f: found no puzzle"));
}

TEST(SudokuCheck, FindsEachKindOfFault) {
    const Grid answer = grid_of(answer_line);
    EXPECT_EQ(find_fault(grid_of(puzzle_line), answer), std::nullopt);
    EXPECT_EQ(find_fault(grid_of(clashing_line), answer), "r1c1 differs from its clue");
    EXPECT_EQ(find_fault({}, grid_of(puzzle_line)), "r1c1 holds no digit");
    Grid latin{};  // right in its rows and columns, and wrong in its boxes
    for (int cell = 0; cell < cell_count; ++cell) latin.at(cell) = (cell / side + cell) % side + 1;
    EXPECT_EQ(find_fault({}, latin), "r2c1 repeats a 2");
}

TEST(SudokuModel, HasTheSameSolutionsUnderEverySolver) {
    Random random(1);
    for (int round = 0; round < 20; ++round) {
        Grid puzzle = grid_of(answer_line);
        for (int dug = 0; dug < 75; ++dug) puzzle.at(random.below(cell_count)) = 0;
        const SudokuModel sudoku =
            make_model(puzzle, round % 2 == 0 ? Naming::units : Naming::clues);
        const Result listed =
            solve_all(sudoku.model, {.solver = Solver::bit_matrix}, [&](const Solution& s) {
                EXPECT_EQ(find_fault(puzzle, sudoku.grid(s)), std::nullopt);
            });
        EXPECT_TRUE(listed.count > 0);
        EXPECT_TRUE(listed.count == count_solutions(sudoku.model, {.solver = Solver::store}).count);
    }
}

TEST(SudokuCommand, AnswersEachPuzzleOfAFileOnSeveralThreads) {
    const test::Scratch folder;
    folder.write("two", clashing_line + "\n" + puzzle_line + "\n");
    EXPECT_EQ(shell("bezzel sudoku two --threads 2", folder).out,
              "no solution\n" + answer_line + "\n");
    EXPECT_EQ(shell("bezzel sudoku two --count", folder).out, "0\n1\n");
    EXPECT_NE(shell("bezzel sudoku two --json", folder).out.find("[null, \"" + answer_line + "\"]"),
              std::string::npos);
    EXPECT_EQ(shell("bezzel sudoku two --index 2 --all --format line", folder).out,
              answer_line + "\nTotal solutions: 1\n");
    EXPECT_EQ(shell("bezzel sudoku two --all", folder).status, 2);
}

TEST(SudokuCommand, WritesALongTableWholeWithOneHeader) {
    const test::Ran ran = shell("for i in $(seq 250); do echo " + answer_line +
                                "; done | bezzel sudoku - --output - | cut -d, -f1 | uniq -c | awk "
                                "'{print $1}' | uniq -c | xargs");
    EXPECT_EQ(ran.out, "1 1 250 9\n");
}

TEST(SudokuCommand, TellsNoSolutionFromNoTime) {
    const test::Ran none = shell("echo " + clashing_line + " | bezzel sudoku - --json");
    EXPECT_EQ(none.status, 0);
    EXPECT_TRUE(
        none.out.starts_with(R"({"status": "unsatisfiable", "solution": {"grids": [null]})"));
    const test::Ran late =
        shell("printf '%081d\\n' 0 0 | bezzel sudoku - --count --time-limit 0.05");
    EXPECT_EQ(late.status, 3);
}

}  // namespace
}  // namespace bezzel::sudoku
