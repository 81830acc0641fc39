#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST(Trace, OfFourQueensGoesAsInTheTextbook) {
    const Ran ran = shell(
        R"(bezzel queens 4 --solver bt --trace | grep -oE '\([0-9],[0-9]\)|\bback\b' | xargs)");
    EXPECT_EQ(ran.out, "(1,1) (2,3) back (2,4) (3,2) back (1,2) (2,4) (3,1) (4,3)\n");
}

TEST(Trace, TellsAJumpFromAStepBack) {
    EXPECT_TRUE(mentions(shell("bezzel queens 6 --solver bj --trace").out, "jump back to row"));
    EXPECT_FALSE(mentions(shell("bezzel queens 6 --solver bt --trace").out, "jump back"));
}

TEST(Trace, TellsTheQueueTheConflictSetsAndTheScores) {
    const std::string arcs = shell("bezzel queens 3 --solver ac3 --trace").out;
    EXPECT_TRUE(
        mentions(arcs, "revise row 1 → row 2\n  row 1 loses column 2: no support in row 2\n"));
    EXPECT_TRUE(mentions(arcs, "  put back: "));
    EXPECT_TRUE(mentions(shell("bezzel queens 8 --solver cbj --trace").out,
                         "conflict set of row 6: {row 1, row 2, row 3, row 4}\n"));
    EXPECT_TRUE(mentions(shell("bezzel queens 4 --solver min-conflicts --trace").out,
                         "conflicts by column: 0 0 0 0\n"));
}

TEST(SolverEntry, CarriesItsOwnOrders) {
    const auto checks = [](const std::string& options) {
        return shell("bezzel queens 12 --stats " + options + " 2>&1 | grep checks").out;
    };
    EXPECT_EQ(checks("--solver fc+mrv+lcv --var-order degree"),
              checks("--solver fc --var-order mrv --value-order lcv"));
    EXPECT_EQ(checks("--solver fc+middle"), checks("--solver fc --value-order middle"));
    EXPECT_NE(checks("--solver fc+mrv"), checks("--solver fc"));
    for (const std::string entry : {"fc+mvr", "fc+lcv+mrv", "fast+mrv", "+mrv"})
        EXPECT_EQ(shell("bezzel queens 8 --solver " + entry).status, 2) << entry;
}

TEST(Trace, WorksWithEveryTextbookSolverAndWithNone) {
    for (const std::string solver :
         {"auto", "csp", "bt", "bj", "cbj", "fc", "mac", "min-conflicts", "tree"}) {
        const Ran ran = shell("australia --trace --solver " + solver);
        EXPECT_EQ(ran.status, 0) << solver;
        EXPECT_TRUE(mentions(ran.out, "solution 1\n")) << solver;
    }
}

TEST(Trace, IsRefusedWhereItCannotBeGiven) {
    for (const std::string line : {"australia --solver learn", "australia --compare",
                                   "bezzel queens 6 --compare", "bezzel queens 6 --solver scan"}) {
        EXPECT_EQ(shell(line + " --trace").status, 2) << line;
    }
}

TEST(Trace, LeavesStandardOutputToJson) {
    const Ran ran = shell("australia --trace --json");
    EXPECT_TRUE(ran.out.starts_with("{"));
    EXPECT_TRUE(mentions(ran.err, "WA = red"));
}

TEST(MinConflictsCommand, GivesUpWithoutClaimingAnything) {
    const Ran ran = shell("bezzel queens 3 --solver min-conflicts --json");
    EXPECT_EQ(ran.status, 3);
    EXPECT_TRUE(mentions(ran.out, "\"unknown\""));
}

TEST(Examples, HaveTheirKnownSolutions) {
    EXPECT_EQ(shell("send_more --solver fc --var-order mrv").out, "9567 + 1085 = 10652\n");
    EXPECT_EQ(shell("zebra --solver cbj | grep -E 'zebra|Japanese'").out,
              "Japanese = 5\nzebra = 5\n");
    EXPECT_TRUE(mentions(shell("australia --solver tree --count").out, "18"));
}

TEST(Examples, ShowWhatLearningIsFor) {
    const auto nodes = [](const std::string& solver) {
        return std::stol(shell("journey --stats --threads 1 --solver " + solver +
                               " 2>&1 | sed -n 's/^nodes: //p'")
                             .out);
    };
    EXPECT_LT(20 * nodes("learn"), nodes("csp"));
}

TEST(Graphviz, NeverReplacesAnInput) {
    const Ran ran = shell(
        "printf '%081d\\n' 0 > in.txt; bezzel sudoku in.txt --graphviz ./in.txt; echo $?; wc -c < "
        "in.txt");
    EXPECT_EQ(ran.out, "2\n82\n");
    EXPECT_EQ(
        shell("zebra --graphviz g.dot && australia --graphviz g.dot && grep -q NSW g.dot").status,
        0);
}

}  // namespace
}  // namespace bezzel::test
