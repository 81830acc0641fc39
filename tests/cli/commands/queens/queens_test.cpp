#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// The standard output of a run that must succeed.
std::string queens(const std::string& arguments, const Scratch& folder = Scratch()) {
    const Ran ran = shell("bezzel queens " + arguments, folder);
    EXPECT_EQ(ran.status, 0) << arguments << ": " << ran.err;
    return ran.out;
}

::testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

TEST(QueensCommand, PrintsEachFormat) {
    EXPECT_EQ(queens("4 --all"),
              ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\n"
              "Total solutions: 2\n");
    EXPECT_EQ(queens("4 --all --format strings"),
              R"([[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])"
              "\n");
    EXPECT_EQ(queens("1 --all --format strings"), "[[\"Q\"]]\n");
    EXPECT_EQ(queens("2 --all --format strings"), "[]\n");
    EXPECT_EQ(queens("3 --format strings"), "[]\n");
    EXPECT_EQ(queens("3 --all --format columns"), "");
    EXPECT_EQ(queens("3"), "No solution.\n");
    EXPECT_EQ(queens("8 --limit 2 --format columns"), "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 2 5\n");
    EXPECT_EQ(queens("4 --output -"), "row,column\n1,2\n2,4\n3,1\n4,3\n");
    EXPECT_TRUE(mentions(queens("4 --html page.html >/dev/null && cat page.html"), "<svg"));
}

TEST(QueensCommand, StatesWhatItKnowsInJson) {
    EXPECT_TRUE(mentions(queens("4 --json"), R"("status": "solved", "solution": [2, 4, 1, 3])"));
    EXPECT_TRUE(mentions(queens("3 --json"), R"("status": "unsatisfiable")"));
    EXPECT_TRUE(mentions(queens("3 --count --json"), R"("status": "complete", "count": 0)"));
    EXPECT_TRUE(mentions(queens("4 --all --json"),
                         R"([[2, 4, 1, 3], [3, 1, 4, 2]], "status": "complete")"));
    EXPECT_TRUE(
        mentions(queens("8 --count --limit 5 --json"), R"("status": "solved", "found": 5)"));
    EXPECT_TRUE(mentions(queens("8 --all --solver scan --json"),
                         R"("values_tried": 15720, "assignments": 2056, "checks": 46752)"));
}

TEST(QueensCommand, EverySolverGivesTheSameBoards) {
    const std::string all = queens("7 --all --format columns");
    const std::string classes = queens("8 --all --unique --format columns");
    for (const std::string solver : {"fast", "bitboard", "scan", "sets", "csp", "learn"}) {
        EXPECT_EQ(queens("7 --all --format columns --solver " + solver + " | sort"), all);
        EXPECT_EQ(queens("8 --all --unique --format columns --solver " + solver + " | sort"),
                  classes);
        EXPECT_EQ(queens("8 --count --unique --solver " + solver), "12\n");
        EXPECT_EQ(queens("9 --solver " + solver + " | bezzel queens 9 --check -"),
                  "The board is valid.\n");
    }
}

TEST(QueensCommand, LongListsSurviveEachFormat) {
    for (const std::string form :
         {"--format board", "--format columns", "--format strings", "--json"}) {
        EXPECT_EQ(queens("11 --all " + form + " | bezzel queens 11 --check -"),
                  "All 2680 boards are valid.\n");
    }
}

TEST(QueensCommand, ReadsInstances) {
    const Scratch folder;
    folder.write("d.param", "n = 4\nnumdiags = 2\ndiags = [[1, 1], [1, 0]]\n");
    for (const std::string solver : {"fast", "bitboard", "csp"}) {
        const std::string start = "--instance d.param --solver " + solver;
        EXPECT_EQ(queens(start + " --diagonals 0 --count", folder), "2\n");
        EXPECT_EQ(queens(start + " --diagonals 1 --count", folder), "0\n");
    }
    folder.write("b.param", "letting n = 4\nletting blocks = [[1,2]]\n");
    EXPECT_EQ(queens("--instance b.param --format columns", folder), "3 1 4 2\n");
    EXPECT_EQ(queens("--instance b.param --place 2,4", folder), "No solution.\n");
    EXPECT_EQ(shell("bezzel queens 5 --instance b.param", folder).status, 2);
    EXPECT_EQ(shell("bezzel queens --instance d.param --diagonals 3", folder).status, 2);
}

TEST(QueensCommand, NamesQueensThatAttackEachOther) {
    const Ran ran = shell("bezzel queens 8 --place 2,3 --place 5,6 --count");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.out, "0\n");
    EXPECT_TRUE(mentions(ran.err, "(2,3) and (5,6)"));
    EXPECT_TRUE(mentions(queens("8 --place 2,3 --place 2,6 --json"),
                         R"("conflict": ["the queens at (2,3))"));
}

TEST(QueensCommand, SolvesHugeBoards) {
    EXPECT_EQ(queens("100004 --format columns | bezzel queens 100004 --check -"),
              "The board is valid.\n");
    const std::string puzzle = "50000 --place 7,9 --block 1,2";
    EXPECT_EQ(
        queens(puzzle + " --random --format columns | bezzel queens " + puzzle + " --check -"),
        "The board is valid.\n");
    EXPECT_NE(queens("30 --random --seed 1"), queens("30 --random --seed 2"));
    EXPECT_EQ(queens("30 --random"), queens("30 --random"));
}

TEST(QueensCommand, ComparesOverARange) {
    const std::string table = queens("4..6 --count --compare --solver scan,store,fast --output -");
    EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), 10);
    EXPECT_TRUE(mentions(table, "n=6,scan,complete,4,152,894,152,2016,"));
    EXPECT_TRUE(mentions(table, "n=5,fast,complete,10,"));
    EXPECT_TRUE(mentions(queens("8 --count --compare --output -"), "bit-matrix,complete,92,"));
}

TEST(QueensCommand, ACheckFailsAtTheFirstWrongBoard) {
    const Ran wrong = shell(R"(printf '2 4 1 3\n1 2 3 4\nnonsense!' | bezzel queens --check -)");
    EXPECT_EQ(wrong.status, 1);
    EXPECT_TRUE(mentions(wrong.out, ":2: board 2: the queens at (1,1) and (2,2)"));
    EXPECT_EQ(queens("3 --all | bezzel queens --check -"), "All 0 boards are valid.\n");
    EXPECT_EQ(shell("echo 2 4 1 3 | bezzel queens 4 --block 1,2 --check -").status, 1);
    EXPECT_EQ(shell(R"(printf '2 4 1 3\nTotal solutions: 2' | bezzel queens --check -)").status, 1);
}

TEST(QueensCommand, AStoppedCountIsNeverShown) {
    for (const char* line : {"bezzel queens 26 --count --time-limit 0.05",
                             "bezzel queens 26 --count --place 1,1 --time-limit 0.05",
                             "bezzel queens 26 --count --solver sets --time-limit 0.05"}) {
        const Ran ran = shell(line);
        EXPECT_EQ(ran.status, 3) << line;
        EXPECT_EQ(ran.out, "") << line;
    }
}

TEST(QueensCommand, EndsQuietlyWhenTheReaderLeaves) {
    for (const char* line : {"bezzel queens 22 --all | head -n 1",
                             "bezzel queens 1000000000 --format columns | head -c 9"}) {
        const Ran ran = shell(line);
        EXPECT_EQ(ran.status, 0) << line;
        EXPECT_EQ(ran.err, "") << line;
    }
}

TEST(QueensCommand, StreamsAHugeBoardAsJson) {
    for (const std::string how : {"", " --random"}) {
        const Ran ran = shell("bezzel queens 1000003 --json" + how + " | bezzel queens --check -");
        EXPECT_EQ(ran.status, 0) << how << ran.out << ran.err;
    }
}

TEST(QueensCommand, CountsUpToALimitWithoutVisitingTheBoards) {
    EXPECT_EQ(shell("bezzel queens 14 --count --limit 365596").out, "at least 365596\n");
    EXPECT_EQ(shell("bezzel queens 14 --count --limit 365597").out, "365596\n");
}

TEST(QueensCommand, RefusesBadUsageInOneLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "N is missing"},
        {"-3", "whole number"},
        {"2.5", "whole number"},
        {"33 --count", "32"},
        {"4..8", "--compare"},
        {"8..4 --compare", "upwards"},
        {"1001", "--format columns"},
        {"8 --device gpu", "GPU"},
        {"8 --place 9,1", "row of --place"},
        {"8 --block 1", "ROW,COL"},
        {"8 --diagonals 2", "--instance"},
        {"8 --unique", "--all or --count"},
        {"8 --unique --all --place 1,1", "--place"},
        {"8 --random --all", "--all"},
        {"8 --random --solver csp", "fast"},
        {"8 --solver fast --var-order mrv", "--solver csp"},
        {"8 --solver scan --block 1,1", "open board"},
        {"--check absent.txt", "absent.txt"},
        {"--check .", "folder"},
        {"--check -", "no board"},
    };
    for (const auto& [arguments, part] : cases) {
        const Ran ran = shell("bezzel queens " + arguments);
        EXPECT_EQ(ran.status, 2) << arguments;
        EXPECT_EQ(ran.out, "") << arguments;
        EXPECT_EQ(std::count(ran.err.begin(), ran.err.end(), '\n'), 1) << ran.err;
        EXPECT_TRUE(mentions(ran.err, part));
    }
}

}  // namespace
}  // namespace bezzel::test
