#include <gtest/gtest.h>

#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/search.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/brute_force.hpp"
#include "support/instruction_sets.hpp"
#include "support/models.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

/// A random model of the kind that compiles: all-different, and anything on two variables.
RandomModel random_network(std::uint64_t seed) {
    RandomModel random(seed, 5, 0, seed % 7 == 0 ? 5000 : 1);
    Random dice(seed);
    for (int left = 1 + dice.below(6); left > 0; --left) {
        const Var x = random.view();
        const Var y = random.view();
        const Value c = dice.between(-2, 2);
        const std::vector<Constraint> kinds{
            all_different(dice.below(6), [&](int) { return random.view(); }),
            all_different({random.vars[0], random.vars[2], -random.vars[4]}),
            x != y,
            x == y + c,
            x == -y,
            inverse({x, random.view()}, {y, random.view()}),
            inverse({random.vars[0], random.vars[1] + 1},
                    {random.vars[2], random.vars[dice.below(5)]}),
            x <= y + c,
            x != c,
            x == c || y != c,
            rule([c](Value a, Value b, Value d) { return (a * b + d + c) % 3 != 0; }, x, y, x)};
        random.model.add(kinds[dice.below(kinds.size())]);
    }
    if (seed % 3 == 0) random.model.branch_on({random.view(), random.view()}, VarOrder::mrv);
    return random;
}

Options matrix_options(std::uint64_t seed) {
    return {.solver = Solver::bit_matrix,
            .inference = seed % 4 == 0 ? Inference::forward_checking : Inference::automatic,
            .order = static_cast<VarOrder>(seed % 5),
            .values = static_cast<ValueOrder>(seed / 5 % 3)};
}

std::vector<Assignment> listed(const Model& model, const Options& options) {
    std::vector<Assignment> found;
    solve_all(model, options,
              [&](const Solution& s) { found.emplace_back(s.values().begin(), s.values().end()); });
    return found;
}

TEST(BitMatrix, FindsExactlyWhatBruteForceFinds) {
    for (std::uint64_t seed = 0; seed < 1200; ++seed) {
        const Model model = random_network(seed).model;
        const std::set<Assignment> expected = brute_force(model);
        std::vector<Assignment> found = listed(model, matrix_options(seed));
        std::ranges::sort(found);
        ASSERT_TRUE(std::ranges::equal(found, expected)) << "seed " << seed;
        const Result counted = count_solutions(model, matrix_options(seed));
        ASSERT_EQ(counted.status, Status::complete);
        ASSERT_TRUE(counted.count == expected.size()) << "seed " << seed;
        ASSERT_EQ(solve(model, matrix_options(seed)).status,
                  expected.empty() ? Status::unsatisfiable : Status::solved);
    }
}

TEST(BitMatrix, CountsEachProjectionOnce) {
    for (std::uint64_t seed = 1000; seed < 1400; ++seed) {
        RandomModel random = random_network(seed);
        random.model.project_on(
            make_vars(static_cast<int>(seed % 4), [&](int) { return random.view(); }));
        ASSERT_TRUE(count_solutions(random.model, matrix_options(seed)).count ==
                    count_solutions(random.model, {.solver = Solver::store}).count)
            << "seed " << seed;
    }
}

TEST(BitMatrix, ListsInTheOrderOfTheStore) {
    for (std::uint64_t seed = 2000; seed < 2200; ++seed) {
        Options options = matrix_options(seed);
        options.order = seed % 2 == 0 ? VarOrder::input : VarOrder::degree;
        const Model model = random_network(seed).model;
        const std::vector<Assignment> found = listed(model, options);
        options.solver = Solver::store;
        ASSERT_EQ(found, listed(model, options)) << "seed " << seed;
    }
}

TEST(BitMatrix, MakesTheDecisionsOfTheStoreUnderForwardChecking) {
    Options options{.inference = Inference::forward_checking, .order = VarOrder::mrv};
    options.solver = Solver::bit_matrix;
    const Stats compiled = solve(queens_model(9), Goal::all, options).stats;
    options.solver = Solver::store;
    EXPECT_EQ(compiled.nodes, solve(queens_model(9), Goal::all, options).stats.nodes);
}

/// Seven variables, with a random relation between two thirds of the pairs.
Model random_relations(std::uint64_t seed) {
    Random dice(seed);
    Model model;
    const Vars x = make_vars(7, [&](int) { return model.int_var(0, 2 + dice.below(4)); });
    for (int i = 0; i < 7; ++i) {
        for (int j = 0; j < i; ++j) {
            const std::uint64_t allowed = dice.next() | dice.next();
            const auto holds = [=](Value a, Value b) { return (allowed >> (8 * a + b) & 1) != 0; };
            if (dice.below(3) != 0) model.add(rule(holds, x[i], x[j]));
        }
    }
    return model;
}

TEST(BitMatrix, VisitsTheNodesOfTheKernel) {
    std::vector<Model> models;
    for (int n = 2; n <= 9; ++n) models.push_back(queens_model(n));
    for (std::uint64_t seed = 0; seed < 200; ++seed) models.push_back(random_relations(seed));
    for (std::size_t i = 0; i < models.size(); ++i) {
        // With the same solutions in the same order, each reached after as many nodes.
        for (const std::uint64_t limit : {1, 2, 7, 40, 100'000}) {
            const Options options{.solver = Solver::bit_matrix,
                                  .inference = Inference::forward_checking,
                                  .order = VarOrder::mrv,
                                  .limit = limit};
            std::vector<Assignment> by_kernel, by_matrix;
            const auto into = [](std::vector<Assignment>& found) {
                return [&](const Solution& s) {
                    found.emplace_back(s.values().begin(), s.values().end());
                };
            };
            const Stats kernel = search(models[i], Goal::all, options, into(by_kernel)).stats;
            const Stats matrix = solve(models[i], Goal::all, options, into(by_matrix)).stats;
            ASSERT_EQ(by_matrix, by_kernel) << "model " << i;
            // The bit matrix counts a propagation for the root and for each assignment.
            ASSERT_EQ(matrix.propagations, 1 + kernel.assignments) << "model " << i;
        }
    }
}

/// Three variables of `size` values, where a + 1 < b leaves some choices without any partner.
Model wide_triangle(int size) {
    Model model;
    const Vars x = model.int_vars(3, 1, size);
    model.add(all_different(x));
    model.add(x[0] + 1 < x[1]);
    return model;
}

TEST(BitMatrix, CountsWithEveryWordOnEveryInstructionSet) {
    on_every_instruction_set([] {
        const Options options{.solver = Solver::bit_matrix};
        EXPECT_TRUE(count_solutions(queens_model(9), options).count == 352);
        for (const unsigned n : {15, 16, 17, 32, 33, 64}) {
            EXPECT_TRUE(count_solutions(wide_triangle(static_cast<int>(n)), options).count ==
                        (n - 1) * (n - 2) / 2 * (n - 2))
                << n;
        }
    });
}

TEST(BitMatrix, CountsLangfordSequencesThroughAnInverse) {
    Model model;
    const Vars place = model.int_vars(14, 0, 13);
    for (int i = 0; i < 7; ++i) model.add(place[7 + i] == place[i] + (i + 2));
    model.add(inverse(place, model.int_vars(14, 0, 13)));
    EXPECT_EQ(count_solutions(model).stats.solver, "bit-matrix");
    EXPECT_TRUE(count_solutions(model).count == 52);
    EXPECT_EQ(listed(model, {}).size(), 52U);
}

TEST(BitMatrix, PausesAndRestartsUnderAtoms) {
    const Model model = queens_model(8);
    const Options options;
    Collector collector(model, options, Goal::count);
    BitMatrixSearch search(collector, compile_bit_matrix(collector));
    int pauses = 0;
    const Var x = model.var(1);
    for (const Atom part : {x == 0, x >= 3, x == 1, x == 2, x > 7}) {
        search.restart_under({&part, 1});
        while (search.run(3) == Outcome::paused) ++pauses;
    }
    EXPECT_GT(pauses, 50);
    EXPECT_TRUE(collector.finish(true, {}).count == 92);
}

TEST(BitMatrix, KeepsToTheLimitAndTheDeadline) {
    const Result some = count_solutions(queens_model(30), {.solver = Solver::csp, .limit = 7});
    EXPECT_EQ(some.status, Status::solved);
    EXPECT_TRUE(some.count == 7);
    const Result late = count_solutions(queens_model(30), {.time_limit = 0.01});
    EXPECT_EQ(late.status, Status::unknown);
    EXPECT_EQ(late.stats.solver, "bit-matrix");
    EXPECT_EQ(solve(queens_model(3), {.solver = Solver::bit_matrix, .time_limit = 0}).solution,
              std::nullopt);
}

TEST(BitMatrix, IsTakenOnlyWhereItPays) {
    EXPECT_EQ(solve(queens_model(8), {.solver = Solver::csp}).stats.solver, "bit-matrix");
    EXPECT_EQ(count_solutions(queens_model(6), {.order = VarOrder::dom_wdeg}).stats.solver,
              "store");
    Model chain;
    const Vars x = chain.int_vars(40, 0, 40);
    for (int i = 1; i < 40; ++i) chain.add(x[i - 1] < x[i]);
    const Result result = count_solutions(chain, {.solver = Solver::csp});
    EXPECT_EQ(result.stats.solver, "store");
    EXPECT_TRUE(result.count == 41);
}

TEST(BitMatrix, SaysWhatDoesNotFit) {
    const auto refusal = [](const Model& model) -> std::string {
        try {
            solve(model, {.solver = Solver::bit_matrix});
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_EQ(refusal(queens_model(65)),
              "the bit-matrix solver takes domains of up to 64 values, and q[0] has 65");
    Model model;
    const Vars x = model.int_vars(3, 0, 5);
    model.add(x[0] + x[1] == x[2], "total");
    EXPECT_NE(refusal(model).find("'total' has more"), std::string::npos);
    model.minimize(x[0]);
    EXPECT_EQ(refusal(model), "the bit-matrix solver does not optimise");
}

}  // namespace
}  // namespace bezzel::testing
