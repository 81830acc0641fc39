// The files in release-0.1/ were written by that release: for each job, a checkpoint of a count
// that was cut short, and the result of the first of two shards. They must serve in every later
// release.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::testing {
namespace {

void expect_total(const std::string& files, const std::string& job, const std::string& total) {
    const test::Ran ran = test::shell(fmt::format(
        "cp \"$SOURCE\"/tests/cli/jobs/release-0.1/* . && "
        "bezzel {1} --count --checkpoint {0}.checkpoint && "
        "bezzel {1} --count --shard 2/2 --json > second.json && bezzel merge {0}.json second.json",
        files, job));
    EXPECT_EQ(ran.out, total + "\n" + total + "\n") << ran.err;
}

TEST(FirstRelease, CountOnTheBitMatrix) {
    expect_total("matrix", "queens 11 --solver csp", "2680");
}
TEST(FirstRelease, CountOnTheStore) { expect_total("store", "queens 10 --solver store", "724"); }
TEST(FirstRelease, Colourings) { expect_total("color", "color ring.col --colors 4", "105024"); }
TEST(FirstRelease, Projects) {
    expect_total("project", "project plan.csv --capacity crew=2 --horizon 16", "12870");
}
TEST(FirstRelease, FlatZinc) { expect_total("flatzinc", "fzn mixed.fzn", "74858"); }

}  // namespace
}  // namespace bezzel::testing
