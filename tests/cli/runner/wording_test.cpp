#include <gtest/gtest.h>

#include <bezzel/cli/runner/wording.hpp>

namespace bezzel::test {
namespace {

TEST(Wording, EachObjectiveHasItsOwnClaim) {
    const cli::Answer answer{
        .result = {.status = Status::solved,
                   .objective = 3,
                   .bound = 3,
                   .later = {{1250, 1000}, {7, 7}, {4, std::nullopt}}},
        .objective = {.name = "unfilled", .later = {{.name = "cost", .places = 2}}}};
    EXPECT_EQ(cli::verdict(answer, Goal::one, ""),
              "unfilled: 3 (optimal)\n"
              "cost: 12.5 (not proved optimal; the bound is 10, a gap of 20.00%)\n"
              "objective #3: 7 (optimal, given the above)\n"
              "objective #4: 4 (not proved optimal)\n");
    EXPECT_EQ(cli::progress_text(answer),
              "unfilled 3, bound 3, gap 0.00%; cost 12.5, bound 10, gap 20.00%; "
              "objective #3 7, bound 7, gap 0.00%; objective #4 4");
}

TEST(Wording, AnOpenGapIsNeverRoundedToZero) {
    const cli::Answer answer{.result = {.objective = 1'000'000'000, .bound = 999'999'999}};
    EXPECT_TRUE(cli::progress_text(answer).ends_with("gap 0.01%"));
}

}  // namespace
}  // namespace bezzel::test
