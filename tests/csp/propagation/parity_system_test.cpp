#include <numeric>

#include <bezzel/csp/constraints/parity.hpp>

#include "support/harness.hpp"

namespace bezzel {
namespace {

TEST(ParitySystem, AgreesWithBruteForceAndGivesSoundReasons) {
    std::size_t solutions = 0;
    for (int seed = 0; seed < 60 * testing::test_effort(); ++seed) {
        Random random(seed);
        Model model;
        Vars vars = model.int_vars(7, 0, 1);
        vars.push_back(model.int_var(0, 2));
        const auto atom = [&] {
            const Atom one = vars[random.below(vars.size())] == 1;
            return random.below(12) == 0 ? always : random.below(2) == 0 ? one : !one;
        };
        for (int rows = 3 + random.below(4); rows > 0; --rows) {
            std::vector<Atom> atoms(3 + random.below(4));
            std::ranges::generate(atoms, atom);
            model.add(random.below(6) == 0 ? implies(atom(), odd_parity(atoms))
                                           : odd_parity(atoms));
        }
        const auto expected = testing::brute_force(model);
        solutions += expected.size();
        ASSERT_EQ(testing::Audit(model, true, Inference::automatic, seed).run(), expected) << seed;
    }
    EXPECT_GT(solutions, 500U);
}

/// Each Boolean is in two rows, so there is a solution just if an even number of rows are odd.
TEST(ParitySystem, RowsThatShareEveryVariableNeedNoSearch) {
    for (const int rows : {200, 201}) {
        Random random(rows);
        Model model;
        const BoolVars bits = model.bool_vars(2 * rows);
        std::vector<Atom> ends(bits.begin(), bits.end());
        ends.insert(ends.end(), bits.begin(), bits.end());
        for (std::size_t i = ends.size(); i > 1; --i) std::swap(ends[i - 1], ends[random.below(i)]);
        for (auto first = ends.begin(); first != ends.end(); first += 4)
            model.add(odd_parity({first, first + 4}));
        const Result result = solve(model, {.solver = Solver::learn, .time_limit = 20});
        EXPECT_EQ(result.status, rows % 2 == 0 ? Status::solved : Status::unsatisfiable);
        EXPECT_LT(result.stats.failures, 100U);
    }
}

}  // namespace
}  // namespace bezzel
