// Numbers in JSON, lines of progress, and what is printed before an explanation.

#include <vector>

#include <gtest/gtest.h>
#include <sched.h>

#include <bezzel/cli/runner/json.hpp>
#include <bezzel/cli/runner/progress.hpp>
#include <bezzel/csp/runtime/threads.hpp>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

using cli::Json;

TEST(Json, NoNumberIsOneThatAReaderWouldRound) {
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    EXPECT_EQ(cli::json_line(Json{{"a", {exact, exact + 1, -exact, -exact - 1}}}),
              R"({"a": [9007199254740992, "9007199254740993", -9007199254740992, )"
              R"("-9007199254740993"]})");
    EXPECT_EQ(cli::json_count(Count{1} << 64), "18446744073709551616");
    EXPECT_EQ(cli::json_line(cli::json_decimal("-12.25")), "-12.25");
    EXPECT_EQ(cli::json_decimal("900719925474099.3"), "900719925474099.3");

    const Ran ran = shell(
        "echo 'var 0..9007199254740993: x :: output_var; solve maximize x;' | bezzel fzn - --json");
    EXPECT_TRUE(ran.out.starts_with(R"({"status": "optimal", "objective": "9007199254740993", )"
                                    R"("bound": "9007199254740993", "gap": 0, )"
                                    R"("solution": {"x": "9007199254740993"})"))
        << ran.out << ran.err;
}

TEST(Json, TextSurvivesOnOneLine) {
    EXPECT_EQ(cli::json_line(Json::array({"a,\n</b>", "\xFF"})),
              "[\"a,\\n\\u003c/b>\", \"\uFFFD\"]");
}

TEST(Progress, ALogGetsALineEverLessOften) {
    cli::ProgressLine log(false);
    std::vector<int> times;
    for (int second = 0; second < 1000; ++second) {
        if (!log.update(second, "", std::nullopt).empty()) times.push_back(second);
    }
    EXPECT_EQ(times, (std::vector{10, 20, 40, 80, 160, 320, 620, 920}));
    EXPECT_EQ(log.update(1800, "cost 7", std::nullopt), "[30 min] cost 7\n");
    EXPECT_EQ(log.erase(), "");
}

TEST(Progress, AResumedCountIsJudgedByItsOwnPace) {
    cli::ProgressLine log(false);
    EXPECT_EQ(log.update(1, "", 0.5), "");
    EXPECT_EQ(log.update(11, "", 0.75), "[11 s] 75.0%, about 10 s left\n");
}

TEST(Cores, OnlyThoseThatTheProcessMayUseCount) {
    cpu_set_t usual;
    ASSERT_EQ(sched_getaffinity(0, sizeof(usual), &usual), 0);
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    EXPECT_EQ(thread_count(0), 1);
    EXPECT_EQ(thread_count(3), 3);
    sched_setaffinity(0, sizeof(usual), &usual);
    EXPECT_EQ(thread_count(0), CPU_COUNT(&usual));
}

TEST(Explaining, TheAnswerIsOutBeforeItBegins) {
    const Ran killed = shell("runner_probe clash --fault kill >out; cat out");
    EXPECT_EQ(killed.out, "No solution.\n");
    EXPECT_EQ(shell("runner_probe clash").out,
              "No solution.\nThis rule cannot be met:\n  - impossible\n");
}

TEST(Explaining, TheAnswerOutlivesALackOfMemory) {
    const Ran ran = shell("runner_probe clash --fault memory --json");
    EXPECT_TRUE(ran.out.starts_with(R"({"status": "unsatisfiable")")) << ran.out;
    EXPECT_EQ(ran.err, "Cannot tell which rules clash: out of memory\n");
    EXPECT_EQ(ran.status, 0);
}

}  // namespace
}  // namespace bezzel::test
