// Each test writes a page, adds page_checks.js to it, and has headless Chromium run one of the
// checks there. Without Chromium they are skipped, except where CI is set.

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

class PageInBrowser : public ::testing::Test {
protected:
    void SetUp() override {
        if (shell("command -v chromium || test -n \"$CI\"").status != 0)
            GTEST_SKIP() << "no chromium";
    }

    static std::string verdict(const std::string& command, const std::string& check) {
        const Ran ran = shell(command + " --html page.html >/dev/null\ncheck=" + check + R"(
            cp "$SOURCE/tests/cli/classroom/page_checks.js" .
            echo "<script src='page_checks.js' data-check='$check'></script>" >> page.html
            chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                --disable-background-networking --disable-component-update --user-data-dir=profile \
                $([ "$EUID" = 0 ] && echo --no-sandbox) --window-size=500,900 \
                --virtual-time-budget=10000 --dump-dom "file://$PWD/page.html" |
                sed -n 's|.*<title>\(.*\)</title>.*|\1|p')");
        return ran.out.empty() ? ran.err : ran.out;
    }
};

TEST_F(PageInBrowser, StepsAndPlaysThroughFourQueens) {
    EXPECT_EQ(verdict("bezzel queens 4 --solver bt", "queens"), "passed\n");
}

TEST_F(PageInBrowser, ComparesTwoAlgorithmsAndChartsTheirWork) {
    EXPECT_EQ(verdict("bezzel queens 6 --count --compare", "comparison"), "passed\n");
}

TEST_F(PageInBrowser, DrawsASudokuAndSaysThatItIsCut) {
    EXPECT_EQ(
        verdict("printf '5%080d\\n' 0 > in.txt; bezzel sudoku in.txt --page-steps 20", "sudoku"),
        "passed\n");
}

TEST_F(PageInBrowser, DrawsAGraphAndKeepsNamesAsText) {
    EXPECT_EQ(verdict("printf 'guest,family\\n</script><i>,a\\nBo,a\\nCy,b\\n' > in.csv;"
                      "seating in.csv --solver fc",
                      "graph"),
              "passed\n");
}

}  // namespace
}  // namespace bezzel::test
