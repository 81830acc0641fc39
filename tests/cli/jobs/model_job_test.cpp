#include <gtest/gtest.h>

#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/race.hpp>
#include <bezzel/solvers/solve.hpp>

#include "cli/jobs/jobs.hpp"
#include "support/brute_force.hpp"
#include "support/errors.hpp"
#include "support/models.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

SolutionCallback appending_to(std::vector<Assignment>& list) {
    return [&](const Solution& s) { list.emplace_back(s.values().begin(), s.values().end()); };
}

void expect_what_one_thread_finds(const Model& model, const Options& options, std::size_t parts) {
    std::vector<Assignment> expected;
    solve_all(model, options, appending_to(expected));

    ModelJob counting(model, options);
    ASSERT_TRUE(counting.cut(parts));
    EXPECT_EQ(run_units(counting, {.threads = 2}), expected.size());

    std::vector<Assignment> found;
    ModelJob listing(model, options, appending_to(found));
    ASSERT_TRUE(listing.cut(parts));
    EXPECT_EQ(run_units(listing, {.threads = 3}), expected.size());
    EXPECT_EQ(found, expected);
}

TEST(ModelThreads, FindWhatOneThreadFindsInTheSameOrder) {
    for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomModel random(seed, 5, 1 + static_cast<int>(seed % 4), seed % 7 == 0 ? 5000 : 1);
        if (seed % 3 == 0) random.model.project_on({random.view(), random.view(), random.view()});
        expect_what_one_thread_finds(random.model,
                                     {.solver = Solver::csp,
                                      .order = static_cast<VarOrder>(seed % 5),
                                      .values = static_cast<ValueOrder>(seed / 5 % 3)},
                                     1 + seed % 40);
    }
    for (const Solver solver : {Solver::store, Solver::bit_matrix}) {
        expect_what_one_thread_finds(queens_model(9), {.solver = solver}, 100);
    }
}

TEST(ModelThreads, CutAWideDomainInHalvesToCount) {
    Model model;
    const Vars x = model.int_vars(2, 0, 9999);
    model.add(x[0] + x[1] == 9999);
    ModelJob job(model, {});
    ASSERT_TRUE(job.cut(256));
    EXPECT_GE(job.unit_count(), 256U);
    EXPECT_EQ(run_units(job, {.threads = 2}), 10'000U);
}

TEST(ModelThreads, AreTakenBySolveAndEndAtAStopOrAnException) {
    const Model model = queens_model(11);
    EXPECT_EQ(count_solutions(model, {.threads = 3}).count, 2680U);
    std::vector<Assignment> expected;
    solve_all(model, appending_to(expected));

    std::stop_source source;
    std::vector<Assignment> found;
    const Result cut_short =
        solve_all(model, {.stop = source.get_token(), .threads = 3}, [&](const Solution& s) {
            appending_to(found)(s);
            if (found.size() == 1000) source.request_stop();
        });
    expected.resize(1000);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(cut_short.status, Status::unknown);
    EXPECT_EQ(cut_short.count, 1000U);

    EXPECT_EQ(test::error_of([&] {
                  return solve_all(model, {.threads = 3},
                                   [](const Solution&) { throw Error("enough"); });
              }),
              "enough");
}

TEST(ModelJobs, TellModelsApartByWhatTheirConstraintsSay) {
    const auto identity = [](Value most, Value modulus, int threads) {
        Model model;
        const Vars x = model.int_vars(12, 0, 99);
        model.add(x[9] + x[10] + x[11] <= most);
        model.add(rule([modulus](Value a, Value b) { return (a + b) % modulus != 0; }, x[7], x[8]));
        ModelJob job(model, {.threads = threads});
        EXPECT_TRUE(job.cut(16));
        return job.identity();
    };
    EXPECT_EQ(identity(200, 61, 1), identity(200, 61, 8));
    EXPECT_NE(identity(200, 61, 1), identity(201, 61, 1));
    EXPECT_NE(identity(200, 61, 1), identity(200, 62, 1));
}

TEST(ModelJobs, NoticeAChangeToOneTupleOfALambda) {
    const auto identity = [](Value banned) {
        Model model;
        const Vars x = model.int_vars(3, 0, 99);
        model.add(
            rule(x, [banned](Tuple v) { return v[0] * 10'000 + v[1] * 100 + v[2] != banned; }));
        ModelJob job(model, {});
        EXPECT_TRUE(job.cut(16));
        return job.identity();
    };
    EXPECT_NE(identity(123'456), identity(123'457));
}

TEST(RankThreads, ProveTheOptimumThatOneProcessProves) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        RandomModel random(seed, 8, 8);
        if (seed % 5 != 0) random.model.maximize(random.expr());
        const Result alone = solve(random.model);
        ThreadRanks ranks(3);
        const Result together =
            ranks.run([&](Cluster& cluster) { return solve_across(cluster, random.model, {}); });
        ASSERT_EQ(together.status, alone.status) << "seed " << seed;
        ASSERT_EQ(together.objective, alone.objective) << "seed " << seed;
        ASSERT_TRUE(ranks.all_mail_is_read());
    }
}

TEST(RankThreads, HandAnotherRanksProofToRankZero) {
    // Plain search in this order would first try every way to seat 14 pigeons in 13 holes.
    Model model;
    const BoolVar relief = model.bool_var();
    const Vars x = model.int_vars(14, 0, 12);
    for (int i = 0; i < 14; ++i) {
        for (int j = 0; j < i; ++j) model.add(relief || x[i] != x[j]);
    }
    model.maximize(relief);
    const Result result = ThreadRanks(2).run([&](Cluster& cluster) {
        const ValueOrder values = cluster.rank() == 0 ? ValueOrder::min : ValueOrder::max;
        Model own = model;
        own.branch_on({relief}, VarOrder::input, values);
        return solve_across(cluster, own, {.solver = Solver::store});
    });
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 1);
}

}  // namespace
}  // namespace bezzel::testing
