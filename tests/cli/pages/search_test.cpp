#include "cli/pages/browser.hpp"

namespace bezzel::test {
namespace {

using SearchInBrowser = PageInBrowser;

TEST_F(SearchInBrowser, StepsAndPlaysThroughFourQueens) {
    EXPECT_EQ(verdict("bezzel queens 4 --solver bt", "checkBacktracking", phone), "passed\n");
}

TEST_F(SearchInBrowser, ShowsTheQueueOfArcs) {
    EXPECT_EQ(verdict("bezzel queens 4 --solver mac", "checkArcs", phone), "passed\n");
}

TEST_F(SearchInBrowser, DrawsAJumpAndItsConflictSet) {
    EXPECT_EQ(verdict("bezzel queens 8 --solver cbj", "checkJump", projector), "passed\n");
}

TEST_F(SearchInBrowser, ShowsWhatDecidesAMove) {
    EXPECT_EQ(verdict("bezzel queens 8 --solver min-conflicts", "checkMinConflicts", projector),
              "passed\n");
}

TEST_F(SearchInBrowser, CountsTheSolutionsOfComponents) {
    EXPECT_EQ(verdict("printf 'p edge 3 1\\ne 1 2\\n' >in.col\n"
                      "bezzel color in.col --colors 3 --count --solver tree",
                      "checkTreeCount", phone),
              "passed\n");
}

TEST_F(SearchInBrowser, ComparesAlgorithmsAndChartsTheTable) {
    for (const int width : {phone, projector}) {
        EXPECT_EQ(verdict("bezzel queens 6 --count --compare --solver bt,fc,fc+mrv",
                          "checkComparison", width),
                  "passed\n");
    }
}

TEST_F(SearchInBrowser, ReplaysTheFirstSudokuAndSaysThatItIsCut) {
    EXPECT_EQ(
        verdict("printf '%d%080d\\n' 5 0 6 0 >in; bezzel sudoku in --solver fc --page-steps 20",
                "checkSudoku", projector),
        "passed\n");
}

TEST_F(SearchInBrowser, ColoursTheUsersOwnGraphAndKeepsNamesAsText) {
    EXPECT_EQ(verdict("printf '%s\\n' first,second '</script><i>,Bo' Bo,Cy >in.csv\n"
                      "bezzel color in.csv --solver fc",
                      "checkColouring", phone),
              "passed\n");
}

TEST_F(SearchInBrowser, DrawsALongSearchWithFewStrokes) {
    EXPECT_EQ(verdict("bezzel queens 8 --count --solver bt --page-steps 100000", "checkLongSearch",
                      projector),
              "passed\n");
}

}  // namespace
}  // namespace bezzel::test
