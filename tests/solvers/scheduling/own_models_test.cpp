// The scheduling heuristics on models that bring none of their own.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>
#include <bezzel/solvers/scheduling/plain.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::scheduling {
namespace {

enum class Twist { none, lags, waits, modes, changeovers, crews, lateness, releases, count };

/// Four jobs of three steps on three resources, with the ends written in several styles.
class RandomModel {
public:
    RandomModel(Random& random, Twist twist) : random_(random), twist_(twist) {
        std::vector<Expr> ends;
        for (int job = 0; job < 4; ++job) ends.push_back(add_job());
        for (const Tasks& tasks : users_) add_resource(tasks);
        if (twist == Twist::lateness) {
            model.minimize(sum(4, [&](int job) {
                return random.between(1, 3) * max(ends[job] - random.between(5, 20), 0);
            }));
        } else if (random.below(2) == 0) {
            model.maximize(7 - 2 * max(ends));
        } else {
            const Var makespan = model.int_var(0, 999);
            for (const Expr& end : ends) model.add(end <= makespan);
            model.minimize(makespan);
        }
    }

    Model model;

private:
    Expr add_job() {
        Expr ready = twist_ == Twist::releases ? random_.between(0, 9) : 0;
        for (int step = 0; step < 3; ++step) {
            const Var start = model.int_var(step, 500 + step);  // as a presolver leaves it
            model.add(ready + (twist_ == Twist::lags ? random_.between(0, 4) : 0) <= start);
            if (twist_ == Twist::waits && step > 0)
                model.add(start <= ready + random_.between(0, 2));
            const int resource = random_.below(3);
            const BoolVar first = twist_ == Twist::modes ? model.bool_var() : BoolVar(1);
            const Value duration = random_.between(1, 7);
            users_[resource].push_back({start, duration, first});
            ready = start + duration;
            if (twist_ == Twist::modes) {
                users_[(resource + 1) % 3].push_back({start, duration + 2, !first});
                ready += 2 * Expr(Var(!first));
            }
            if (random_.below(2) == 0) ready = model.define(ready, "end");
        }
        return ready;
    }

    void add_resource(const Tasks& tasks) {
        const auto demand = [&](int) { return Var(random_.between(1, 3)); };
        model.add(twist_ == Twist::crews
                      ? cumulative(tasks, make_vars(static_cast<int>(tasks.size()), demand), 4)
                      : no_overlap(tasks));
        for (std::size_t a = 0; twist_ == Twist::changeovers && a < tasks.size(); ++a) {
            for (std::size_t b = a % 2 == 0 ? 1 : 0; b < a; b += 2)
                model.add(precedes(tasks[a], tasks[b], 3) || precedes(tasks[b], tasks[a], 2));
        }
    }

    Random& random_;
    Twist twist_;
    std::array<Tasks, 3> users_;
};

TEST(OwnSchedules, TheHeuristicsAloneMostlyReachTheOptimumAndNeverOverstateTheBound) {
    Random random(1);
    for (int twist = 0; twist < static_cast<int>(Twist::count); ++twist) {
        constexpr int rounds = 8;
        int reached = 0;
        for (int round = 0; round < rounds; ++round) {
            const Model model = RandomModel(random, static_cast<Twist>(twist)).model;
            const Result exact = solve(model, {.solver = Solver::learn});
            const Options options;
            Collector collector(model, options, Goal::one);
            const auto search = make_schedule_search(collector, 1);
            ASSERT_NE(search, nullptr) << twist;
            for (int turn = 0; turn < 2; ++turn) search->run(200'000);
            const Result found = collector.finish(false, {});
            ASSERT_TRUE(found.solution) << twist;
            const Objective& objective = *model.objective();
            EXPECT_LE(objective.shown(*found.bound), objective.shown(*exact.objective)) << twist;
            reached += found.objective == exact.objective ? 1 : 0;
        }
        EXPECT_GE(reached, rounds - 2) << twist;
    }
}

TEST(OwnSchedules, AShopIsSeenForWhatItIs) {
    Random random(2);
    for (const Twist twist : {Twist::none, Twist::lags, Twist::modes, Twist::changeovers}) {
        const Model model = RandomModel(random, twist).model;
        const Options options;
        const Collector collector(model, options, Goal::one);
        Interpreter interpreter(collector);
        ASSERT_TRUE(interpreter.read());
        const PlainProblem plain = plain_form_of(interpreter.problem()).value();
        EXPECT_TRUE(plain.is_whole);
        EXPECT_EQ(plain.workload.size(), 12);
        EXPECT_TRUE(is_shop(plain.workload, PrecedenceGraph(plain.workload)));
        EXPECT_TRUE(plain.workload.aims_at_makespan());
        EXPECT_TRUE(interpreter.problem().is_certain);
    }
}

TEST(OwnSchedules, ATaskThatMayBeLeftOutIsNoPartOfTheBound) {
    Model model;
    const Tasks tasks{{model.int_var(0, 99), 5}, {model.int_var(0, 99), 5, model.bool_var()}};
    model.add(no_overlap(tasks));
    model.minimize(max(tasks[0].end(), tasks[1].end()));
    EXPECT_EQ(solve(model).objective, 5);
}

TEST(OwnSchedules, ARuleThatIsNotReadIsLeftToPropagation) {
    Random random(3);
    Model model = RandomModel(random, Twist::none).model;
    model.add(rule([](Value start) { return start == 400; }, model.var(1)));
    const Options options;
    Collector collector(model, options, Goal::one);
    make_schedule_search(collector, 1)->run(200'000);
    ASSERT_TRUE(collector.has_solution());
    EXPECT_EQ(collector.best()[1], 400);
    EXPECT_EQ(solve(model).status, Status::optimal);
}

}  // namespace
}  // namespace bezzel::scheduling
