#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>

#include "support/shell.hpp"

namespace bezzel::testing {
namespace {

using test::Ran;
using test::Scratch;
using test::shell;

/// Waits until the checkpoint `c` lists a finished unit, or the process $! has ended.
const std::string until_saved = "until grep -qs ^done c || ! kill -0 $!; do sleep 0.01; done\n";

TEST(LongJobs, ResumeAfterKillsAtRandomMoments) {
    Random random(1);
    for (const auto& [job, total] :
         {std::pair("19", "4968057848\n"), {"15 --solver csp", "2279184\n"}}) {
        const Scratch folder;
        const std::string count = fmt::format("bezzel queens {} --count --checkpoint c", job);
        for (int threads = 1; threads <= 3; ++threads) {
            const Ran killed =
                shell(fmt::format("{} --threads {} &\n{}sleep 0.{:03}; kill -9 $!; wait", count,
                                  threads, threads == 2 ? until_saved : "", random.below(80)),
                      folder);
            EXPECT_EQ(killed.err.find("the checkpoint"), std::string::npos) << killed.err;
        }
        EXPECT_NE(folder.read("c").find("\ndone "), std::string::npos);
        EXPECT_EQ(shell(count, folder).out, total);
        const std::string finished = folder.read("c");
        EXPECT_EQ(shell(count, folder).out, total);
        EXPECT_EQ(shell("bezzel queens 14 --count --checkpoint c", folder).status, 2);
        EXPECT_EQ(folder.read("c"), finished);
    }
}

TEST(LongJobs, SumTheirShards) {
    for (const auto& [job, total] : {std::pair("14", "365596\n"),
                                     {"13 --unique", "9233\n"},
                                     {"8 --place 1,1", "4\n"},
                                     {"8 --place 1,1 --place 2,2", "0\n"},
                                     {"9 --solver store", "352\n"},
                                     {"10 --solver csp", "724\n"}}) {
        const Ran merged =
            shell(fmt::format("for i in 1 2 3; do bezzel queens {} --count --shard $i/3 --json "
                              "--threads $i >$i.json; done\n"
                              "bezzel merge 3.json 1.json 2.json",
                              job));
        EXPECT_EQ(merged.out, total) << job << merged.err;
    }
    EXPECT_EQ(
        shell(
            "for i in 1 2; do bezzel queens 9 --count --shard $i/2 --stats; done | bezzel merge -")
            .out,
        "352\n");
}

TEST(LongJobs, NameTheShardThatSpoilsAMerge) {
    const Scratch folder;
    shell(
        "for i in 1 2 3 4; do bezzel queens 12 --count --shard $i/4 --json >$i; done\n"
        "bezzel queens 11 --count --shard 1/4 --json >other; bezzel queens 12 --count --json "
        ">whole\n"
        "bezzel queens 26 --count --shard 1/1 --json --time-limit 0.2 >late; head -c 60 4 >cut; : "
        ">empty",
        folder);
    for (const auto& [files, message] : {std::pair("1 2 4", "shard 3 of 4 is missing"),
                                         {"2", "shards 1,3-4 of 4 are missing"},
                                         {"1 2 3 4 2", "shard 2/4 is repeated, in 2 and in 2"},
                                         {"other 2 3 4", "other is foreign"},
                                         {"whole", "whole is not the result of a shard"},
                                         {"late", "shard 1/1 in late is unfinished"},
                                         {"1 2 3 cut", "cut is damaged"},
                                         {"1 2 3 empty", "empty holds no result"}}) {
        const Ran ran = shell(fmt::format("bezzel merge {}", files), folder);
        EXPECT_EQ(ran.status, 2);
        EXPECT_EQ(ran.out, "");
        EXPECT_NE(ran.err.find(message), std::string::npos) << ran.err;
    }
}

TEST(LongJobs, RefuseOptionsThatMakeNoSense) {
    for (const char* options :
         {"--shard 1/2", "--all --checkpoint c", "--count --shard 0/2", "--count --shard 3/2",
          "--count --shard 2", "--count --limit 3 --shard 1/2", "--count --solver bt --shard 1/2",
          "--count --solver scan --checkpoint c", "--count --checkpoint .",
          "--count --checkpoint no/folder"}) {
        const Ran ran = shell(fmt::format("bezzel queens 8 {}", options));
        EXPECT_EQ(ran.status, 2) << options;
        EXPECT_EQ(ran.out, "") << options;
    }
}

class LongJobsUnderMpi : public ::testing::Test {
protected:
    void SetUp() override {
        if (shell("command -v mpirun").status != 0) GTEST_SKIP() << "Open MPI is not installed";
    }

    /// Three ranks that keep to this machine. Open MPI does not free all that it allocates.
    const std::string mpirun =
        "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --bind-to none "
        "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo --mca "
        "odls_base_sigkill_timeout 0 -n 3 ";
};

TEST_F(LongJobsUnderMpi, ResumeAfterOneRankIsKilled) {
    const Scratch folder;
    const std::string count = mpirun + "bezzel queens 19 --count --mpi --checkpoint c";
    const Ran killed =
        shell(count + " &\n" + until_saved + "kill -9 $(pgrep -P $! | tail -1); wait $!", folder);
    if (killed.err.find("built without Open MPI") != std::string::npos) GTEST_SKIP() << killed.err;
    EXPECT_NE(folder.read("c").find("\ndone "), std::string::npos) << killed.err;
    const Ran resumed = shell(count, folder);
    EXPECT_EQ(resumed.out, "4968057848\n") << resumed.err;
    EXPECT_EQ(resumed.status, 0);
}

TEST_F(LongJobsUnderMpi, CountAModelAndProveAnOptimum) {
    const Ran counted = shell(mpirun + "bezzel queens 12 --count --solver csp --mpi");
    if (counted.err.find("built without Open MPI") != std::string::npos)
        GTEST_SKIP() << counted.err;
    EXPECT_EQ(counted.out, "14200\n") << counted.err;
    const Ran best = shell("printf '2 2\\n0 3 1 2\\n1 4 0 1\\n' >shop; " + mpirun +
                           "bezzel jobshop shop --mpi --json");
    EXPECT_TRUE(best.out.starts_with(R"({"status": "optimal", "objective": 6,)"))
        << best.out << best.err;
    EXPECT_EQ(std::ranges::count(best.out, '\n'), 1);
}

}  // namespace
}  // namespace bezzel::testing
