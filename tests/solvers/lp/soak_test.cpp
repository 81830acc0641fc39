// Random linear models against brute force, with numbers that floating point cannot keep apart.
// Set BEZZEL_TEST_EFFORT=100 for a hundred times the rounds.

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/learning/learner.hpp>

#include "support/harness.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {

namespace {

class LinearModel {
public:
    LinearModel(std::uint64_t seed, Value most_assignments, int most_rows = 6) : random_(seed) {
        const Value origin = random_.below(6) == 0 ? random_.between(-10'000, 10'000) : 0;
        const Value widest = random_.below(2) == 0 ? 1 : 5;
        for (Value assignments = 1; assignments * 2 <= most_assignments;) {
            const Value min = origin + (random_.below(4) == 0 ? random_.between(-3, 3) : 0);
            const Value width = random_.between(1, widest);
            ranges_.push_back({min, min + width});
            vars.push_back(model.int_var(min, min + width));
            planted_.push_back(random_.between(min, min + width));
            assignments *= width + 1;
        }
        for (int left = random_.between(1, most_rows); left > 0; --left) add_row();
        costs_ = random_.below(3) == 0 ? near(rows_[0].coefficients, -1) : drawn_coefficients();
        constraints_only = model;
        model.minimize(expression(costs_));
    }

    /// Each solution's cost, from nothing but the numbers.
    [[nodiscard]] std::vector<Value> costs_of_solutions() const {
        std::vector<Value> costs;
        std::vector<Value> values(vars.size());
        const auto extend = [&](const auto& self, std::size_t i) -> void {
            if (i < values.size()) {
                for (values[i] = ranges_[i].min; values[i] <= ranges_[i].max; ++values[i])
                    self(self, i + 1);
            } else if (std::ranges::all_of(rows_, [&](const Row& row) {
                           const Value total = dot(row.coefficients, values);
                           return row.equality ? total == row.bound : total <= row.bound;
                       })) {
                costs.push_back(dot(costs_, values));
            }
        };
        extend(extend, 0);
        return costs;
    }

    Model model, constraints_only;
    Vars vars;

private:
    struct Row {
        std::vector<Value> coefficients;
        Value bound;
        bool equality;
    };

    static Value dot(const std::vector<Value>& a, const std::vector<Value>& b) {
        Value total = 0;
        for (std::size_t i = 0; i < a.size(); ++i) total += a[i] * b[i];
        return total;
    }
    [[nodiscard]] Expr expression(const std::vector<Value>& coefficients) const {
        return sum(static_cast<int>(vars.size()), [&](int i) { return coefficients[i] * vars[i]; });
    }

    Value power_of_ten() {
        Value size = 1;
        for (int digits = random_.between(0, 12); digits > 0; --digits) size *= 10;
        return size;
    }
    std::vector<Value> drawn_coefficients() {
        const bool of_one_size = random_.below(2) == 0;
        const bool of_one_sign = random_.below(2) == 0;
        const Value size = power_of_ten();
        std::vector<Value> coefficients(vars.size());
        for (Value& a : coefficients) {
            if (random_.below(5) > 0) a = random_.between(1, of_one_size ? size : power_of_ten());
            if (!of_one_sign && random_.below(2) == 0) a = -a;
        }
        return coefficients;
    }
    std::vector<Value> near(std::vector<Value> coefficients, Value sign) {
        for (Value& a : coefficients) a = sign * a + random_.between(-1, 1);
        return coefficients;
    }

    /// Half are nearly parallel to the last. Most pass close to one assignment, on either side.
    void add_row() {
        Row row;
        row.coefficients = !rows_.empty() && random_.below(2) == 0
                               ? near(rows_.back().coefficients, random_.below(2) == 0 ? 1 : -1)
                               : drawn_coefficients();
        row.equality = random_.below(8) == 0;
        const Value loose = std::abs(row.coefficients[random_.below(vars.size())]);
        const Value margin =
            random_.below(2) == 0 ? random_.between(-1, 3) : random_.between(0, loose);
        row.bound = dot(row.coefficients, planted_) + (row.equality ? 0 : margin);
        const Expr total = expression(row.coefficients);
        model.add(row.equality ? total == row.bound : total <= row.bound);
        rows_.push_back(std::move(row));
    }

    Random random_;
    std::vector<Interval> ranges_;
    std::vector<Value> planted_, costs_;
    std::vector<Row> rows_;
};

Result solve_relaxed(const Model& model, Goal goal) {
    const Options options;
    Collector collector(model, options, goal);
    Learner learner(collector, 0, nullptr, {.relaxation_throughout = true});
    return collector.finish(learner.run(unlimited_work) == Outcome::exhausted, {});
}

/// All solutions, by a search in which the relaxation runs at every change and is asked for
/// reasons.
std::set<Assignment> audited_solutions(const Model& model, int seed) {
    Audit audit(model, true, Inference::automatic, seed);
    if (lp::Relaxation* relaxation = relax(model, audit.engine(), seed % 4)) {
        for (int i = 0; i < model.variable_count(); ++i)
            audit.engine().wake_on(*relaxation, Var::numbered(i), On::domain);
    }
    return audit.run();
}

TEST(RelaxationSoak, FindsTheOptimumThatBruteForceDoes) {
    int solvable = 0;
    for (int seed = 0; seed < 300 * test_effort(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const LinearModel drawn(seed, 2000);
        const std::vector<Value> costs = drawn.costs_of_solutions();
        const Result best = solve_relaxed(drawn.model, Goal::one);
        ASSERT_EQ(best.status, costs.empty() ? Status::unsatisfiable : Status::optimal);
        if (costs.empty()) continue;
        ++solvable;
        ASSERT_EQ(best.objective, std::ranges::min(costs));
        if (costs.size() >= 50) continue;
        ASSERT_EQ(solve_relaxed(drawn.constraints_only, Goal::count).count, costs.size());
    }
    EXPECT_GT(solvable, 100);
}

TEST(RelaxationSoak, NeverContradictsLearningOnModelsTooLargeForBruteForce) {
    int compared = 0;
    for (int seed = 0; seed < 20 * test_effort(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const LinearModel drawn(seed, Value{1} << 40, 25);
        const auto search = [&](bool relaxed) {
            const Options options;
            Collector collector(drawn.model, options, Goal::one);
            Learner learner(collector, 0, nullptr,
                            {.relaxation = relaxed, .relaxation_throughout = true});
            return collector.finish(learner.run(300'000) == Outcome::exhausted, {});
        };
        const Result with = search(true);
        const Result without = search(false);
        if (!without.objective) continue;
        ++compared;
        ASSERT_TRUE(with.bound);
        ASSERT_LE(*with.bound, *without.objective);
    }
    EXPECT_GT(compared, 2);
}

TEST(RelaxationSoak, GivesSoundReasonsAndLosesNoSolution) {
    for (int seed = 0; seed < 100 * test_effort(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const LinearModel drawn(seed, 150);
        ASSERT_EQ(audited_solutions(drawn.model, seed).size(), drawn.costs_of_solutions().size());
        ASSERT_FALSE(HasFailure());
    }
}

TEST(RelaxationSoak, IsSoundOnIndicatorsAndLogic) {
    for (int seed = 0; seed < 100 * test_effort(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomModel drawn(seed, 4, 3, seed % 3 == 0 ? 3 : 1);
        Expr cost = drawn.expr() + max(drawn.expr(), drawn.expr());
        for (int k = -2; k <= 2; ++k)
            cost += k * Expr(drawn.view() == k) + (k + 3) * Expr(drawn.view() >= k);
        drawn.model.minimize(cost);
        const Result plain = solve(drawn.model, {Solver::store});
        const Result relaxed = solve_relaxed(drawn.model, Goal::one);
        ASSERT_EQ(relaxed.status, plain.status);
        ASSERT_EQ(relaxed.objective, plain.objective);
        ASSERT_EQ(audited_solutions(drawn.model, seed).size(),
                  count_solutions(drawn.model, {Solver::store}).count);
        ASSERT_FALSE(HasFailure());
    }
}

}  // namespace

}  // namespace bezzel::testing
