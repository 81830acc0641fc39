#include <algorithm>
#include <array>
#include <cstdint>
#include <stop_token>
#include <vector>

#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/count.hpp>

#include "support/instruction_sets.hpp"

namespace bezzel::queens {
namespace {

// OEIS A000170 and A002562, from n = 0.
constexpr std::array<std::uint64_t, 19> known_totals = {
    1,   1,    0,     0,     2,      10,      4,        40,       92,       352,
    724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624};
constexpr std::array<std::uint64_t, 18> known_classes = {
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939};

TEST(QueensCount, GivesTheKnownTotalsOnEveryInstructionSet) {
    on_every_instruction_set([] {
        for (int n = 0; n <= 16; ++n) EXPECT_EQ(count_solutions(n), known_totals.at(n)) << n;
    });
}

TEST(QueensCount, GivesTheSameTotalWithAnyNumberOfThreads) {
    for (const int threads : {1, 2, 7, 1000}) {
        EXPECT_EQ(count_solutions(15, Counted::all, {.threads = threads}), known_totals[15]);
    }
}

TEST(QueensCount, GivesTheKnownTotalOfALargerBoard) {
    EXPECT_EQ(count_solutions(18), known_totals[18]);
}

TEST(QueensCount, GivesTheKnownFundamentalSolutions) {
    for (int n = 0; n <= 17; ++n) {
        EXPECT_EQ(count_solutions(n, Counted::fundamental), known_classes.at(n)) << n;
    }
}

TEST(QueensCount, RefusesSizesOutOfRange) {
    EXPECT_THROW(count_solutions(-1), Error);
    EXPECT_THROW(count_solutions(max_count_size + 1), Error);
}

TEST(QueensCount, AStoppedCountGivesNoNumber) {
    for (const int n : {23, 31, 32}) {
        EXPECT_FALSE(count_solutions(n, Counted::fundamental, {.deadline = Deadline(0.02)})) << n;
    }
    std::stop_source source;
    const auto stop_half_way = [&](double done) {
        if (done > 0.5) source.request_stop();
    };
    const Deadline deadline(no_time_limit, source.get_token());
    EXPECT_FALSE(count_solutions(15, Counted::all, {1, deadline, stop_half_way}));
}

TEST(QueensCount, AWorkerCanGoOnAfterAStop) {
    const auto job = make_count_job(24);
    const UnitIndex unit = job->unit_count() / 2;
    const auto worker = job->make_worker();
    EXPECT_FALSE(worker->run(unit, Deadline(0)));
    EXPECT_EQ(worker->run(unit, Deadline()), job->make_worker()->run(unit, Deadline()));
}

TEST(QueensCount, ProgressRisesToOne) {
    std::vector<double> seen;
    count_solutions(15, Counted::fundamental, {.progress = [&](double x) { seen.push_back(x); }});
    ASSERT_GT(seen.size(), 10U);
    EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
    EXPECT_GT(seen.front(), 0);
    EXPECT_EQ(seen.back(), 1);
}

TEST(QueensCount, UnitsAddUpInAnyOrder) {
    const auto job = make_count_job(16, Counted::fundamental);
    const auto worker = job->make_worker();
    constexpr UnitIndex shards = 7;
    Count sum = 0;
    double work = 0;
    for (UnitIndex shard = 0; shard < shards; ++shard) {
        for (UnitIndex unit = shard; unit < job->unit_count(); unit += shards) {
            sum += worker->run(unit, Deadline()).value_or(0);
            work += job->work(unit);
        }
    }
    EXPECT_EQ(sum / job->divisor(), known_classes[16]);
    EXPECT_NEAR(work / job->total_work(), 1, 1e-9);
}

TEST(QueensCount, TinyBoardsStartNoThreads) {
    EXPECT_TRUE(make_count_job(8)->is_brief());
    EXPECT_FALSE(make_count_job(17)->is_brief());
}

}  // namespace
}  // namespace bezzel::queens
