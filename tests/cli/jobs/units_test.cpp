#include <csignal>
#include <thread>

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>
#include <bezzel/solvers/parallel/shard.hpp>

#include "cli/jobs/jobs.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace bezzel::testing {
namespace {

using test::error_of;

/// Runs the job until `units` more of them have been started.
std::optional<Count> run_for(SquaresJob& job, UnitIndex units, UnitOptions options) {
    std::stop_source source;
    const UnitIndex end = job.runs + units;
    job.before_unit = [&](UnitIndex before) {
        if (before + 1 < end) return;
        source.request_stop();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };
    options.deadline = Deadline(no_time_limit, source.get_token());
    return run_units(job, options);
}

TEST(UnitThreads, AddUpEveryUnitOnce) {
    for (const int threads : {1, 2, 7}) {
        for (const UnitIndex units : {0, 1, 5, 1000}) {
            const SquaresJob job(units);
            double done = 0;
            EXPECT_EQ(run_units(job, {.threads = threads, .progress = [&](double d) { done = d; }}),
                      job.answer());
            EXPECT_EQ(done, units > 0 ? 1 : 0);
        }
    }
}

TEST(UnitThreads, PassOnAnException) {
    SquaresJob job(100);
    job.before_unit = [](UnitIndex before) {
        if (before == 40) throw Error("broken");
    };
    EXPECT_EQ(error_of([&] { return run_units(job, {.threads = 3}); }), "broken");
}

TEST(Shards, ShareOutEveryUnitOnce) {
    for (const UnitIndex units : {0, 3, 100, 1537, 20'011}) {
        for (const std::uint64_t count : {1, 2, 5, 16}) {
            const SquaresJob job(units);
            Count sum = 0;
            for (std::uint64_t index = 1; index <= count; ++index)
                sum += run_units(Shard(job, index, count), {.threads = 1}).value_or(1);
            EXPECT_EQ(sum, job.answer()) << units << " " << count;
            EXPECT_EQ(job.runs, units);
        }
    }
}

TEST(CheckpointThreads, ResumeWithAnyNumberOfThreadsAndRepeatNoUnit) {
    const test::Scratch folder;
    SquaresJob job(500);
    Random random(1);
    std::optional<Count> total;
    int runs = 0;
    for (; !total; ++runs) {
        total = run_for(job, 1 + random.below(100),
                        {.threads = 1 + random.below(4), .checkpoint = folder.path("c")});
    }
    EXPECT_GT(runs, 1);
    EXPECT_EQ(total, job.answer());
    EXPECT_EQ(run_units(job, {.checkpoint = folder.path("c")}), job.answer());
    EXPECT_EQ(job.runs, 500U);
}

std::string version_1() {
    return io::read_file(BEZZEL_SOURCE_DIR "/tests/cli/jobs/version-1.checkpoint");
}

TEST(Checkpoints, StillReadVersion1) {
    const test::Scratch folder;
    const SquaresJob job(10);
    EXPECT_EQ(run_units(job, {.checkpoint = folder.write("c", version_1())}), job.answer());
    EXPECT_EQ(job.runs, 5U);
}

TEST(Checkpoints, RefuseAnyDamageAndLeaveTheFile) {
    const test::Scratch folder;
    const std::string good = version_1();
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string flipped = good;
        flipped[at] ^= 1;
        for (const std::string& text : {flipped, good.substr(0, at), good + good.substr(at)}) {
            const std::string path = folder.write("c", text);
            ASSERT_NE(error_of([&] { return Checkpoint(path, SquaresJob(10)); }).find("is damaged"),
                      std::string::npos)
                << text;
            ASSERT_EQ(folder.read("c"), text);
        }
    }
}

TEST(Checkpoints, RefuseAnotherJobAndASecondUser) {
    const test::Scratch folder;
    const std::string path = folder.write("c", version_1());
    const auto refusal = [&](const UnitJob& job) {
        return error_of([&] { return Checkpoint(path, job); });
    };
    const SquaresJob job(10);
    EXPECT_NE(refusal(SquaresJob(10, "cubes")).find("another job (squares)"), std::string::npos);
    EXPECT_NE(refusal(SquaresJob(11)).find("another job"), std::string::npos);
    EXPECT_NE(refusal(Shard(job, 1, 1)).find("another job"), std::string::npos);
    EXPECT_EQ(folder.read("c"), version_1());

    Checkpoint first(path, job);
    EXPECT_NE(refusal(job).find("in use"), std::string::npos);
    Tally more = first.saved();
    more.add({3, 4}, 0);
    first.save(more);
    EXPECT_NE(refusal(job).find("in use"), std::string::npos);
}

TEST(Checkpoints, ReportAFullDiskAndKeepTheLastState) {
    const test::Scratch folder;
    const std::string path = folder.write("c", version_1());
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{20, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    const std::string error =
        error_of([&] { return run_units(SquaresJob(10), {.checkpoint = path}); });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(error.starts_with("cannot save the checkpoint")) << error;
    EXPECT_EQ(folder.read("c"), version_1());
}

TEST(RankThreads, ShareTheUnitsAndOnlyRankZeroAnswers) {
    SquaresJob job(300);
    job.before_unit = [](UnitIndex) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    };
    ThreadRanks ranks(3);
    const auto total = ranks.run([&](Cluster& cluster) {
        const auto answer = run_units(job, {.threads = 2, .cluster = &cluster});
        EXPECT_EQ(answer.has_value(), cluster.rank() == 0);
        return answer;
    });
    EXPECT_EQ(total, job.answer());
    EXPECT_EQ(job.runs, 300U);
    EXPECT_TRUE(ranks.all_mail_is_read());
}

TEST(RankThreads, AllStopWhenOneDoes) {
    for (const int stopped : {0, 2}) {
        const SquaresJob job(1'000'000'000'000);
        ThreadRanks ranks(3);
        const auto total = ranks.run([&](Cluster& cluster) {
            const Deadline deadline(cluster.rank() == stopped ? 0.02 : no_time_limit);
            return run_units(job, {.threads = 1, .deadline = deadline, .cluster = &cluster});
        });
        EXPECT_EQ(total, std::nullopt);
        EXPECT_TRUE(ranks.all_mail_is_read());
    }
}

}  // namespace
}  // namespace bezzel::testing
