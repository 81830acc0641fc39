// What merge reads: logs, altered results, and the files of the first release.

#include <gtest/gtest.h>

#include <bezzel/cli/jobs/shard_result.hpp>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace bezzel::testing {
namespace {

using test::error_of;
using test::Ran;
using test::shell;

/// As --json prints it. Without a sum, the shard was stopped.
std::string result(int index, std::optional<Count> sum) {
    const cli::Answer answer =
        cli::shard_answer({.index = index, .count = 2, .job = "job 7", .units = 35, .sum = sum});
    return cli::json_line(
        {{"status", sum ? "partial" : "unknown"}, {"shard", answer.details.at("shard")}});
}

Count merged(const std::string& log) {
    return cli::merge_shards(cli::read_shard_results("log", log));
}

TEST(Merge, RefusesAResultWithAnyDigitChanged) {
    const std::string good = result(1, 4744) + "\n" + result(2, 5132);
    ASSERT_EQ(merged(good), 9876U);
    for (std::size_t at = 0; at < good.size(); ++at) {
        // A result whose checksum goes by another name is taken for one that has none.
        if (std::isdigit(good[at]) == 0 || good.rfind("crc", at) + 4 >= at) continue;
        std::string altered = good;
        altered[at] = good[at] == '1' ? '2' : '1';
        EXPECT_NE(error_of([&] { return merged(altered); }), "no error") << altered;
    }
}

TEST(Merge, ReadsALog) {
    const std::string one = result(1, 40);
    const std::string two = result(2, 2);
    for (const std::string& log : {
             "0: " + one + "\n1: " + two + "\n",
             "2027-01-02T10:00 {job 5}\t" + one + "\r\n[10 s] 3.0%\r\n{\"node\": 4} " + two,
             result(1, {}) + "\nrequeued\n" + two + "\n" + one,
             one + "\n" + two + "\n" + result(1, {}),
             "{\"status\": \"unknown\"}\n" + one + two + one,
             one.substr(0, 50) + "\n" + one + "\n" + two,
             two + "\n" + one.substr(0, 56) + one,
         }) {
        EXPECT_EQ(error_of([&] {
                      EXPECT_EQ(merged(log), 42U) << log;
                      return 0;
                  }),
                  "no error")
            << log;
    }
    EXPECT_EQ(error_of([&] { return merged(one + result(2, {})); }),
              "shard 2/2 in log is unfinished");
    EXPECT_EQ(error_of([&] { return merged(one + two + result(2, 3)); }),
              "shard 2/2 is repeated, in log and in log");
}

TEST(Merge, TakesAResultThatAnotherToolHasLaidOut) {
    const Ran ran = shell(
        "bezzel queens 9 --count --shard 1/1 --json | python3 -m json.tool --sort-keys | bezzel "
        "merge -");
    EXPECT_EQ(ran.out, "352\n") << ran.err;
}

TEST(FirstRelease, ItsShardsAndCheckpointsGiveTheRightTotals) {
    for (const auto& [line, total] : {
             std::pair("bezzel merge queens-12-*.json", "14200\n"),
             {"bezzel merge queens-9-store.log", "352\n"},
             {"bezzel queens 12 --count --shard 2/3 | bezzel merge - queens-12-[13].json",
              "14200\n"},
             {"bezzel queens 19 --count --checkpoint queens-19.checkpoint", "4968057848\n"},
             {"bezzel queens 18 --count --shard 2/2 --checkpoint queens-18-shard-2.checkpoint | "
              "bezzel merge - queens-18-1.json",
              "666090624\n"},
         }) {
        const Ran ran =
            shell(std::string("cp \"$SOURCE\"/tests/cli/jobs/release-0.1/* .; ") + line);
        EXPECT_EQ(ran.out, total) << line << ran.err;
    }
}

}  // namespace
}  // namespace bezzel::testing
