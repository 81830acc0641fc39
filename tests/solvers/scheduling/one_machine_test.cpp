// What is special to set-ups on one machine, and to jobs that cannot wait.

#include <numeric>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>
#include <bezzel/solvers/scheduling/line.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/scheduling/setup_bound.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::scheduling {
namespace {

Table random_gaps(Random& random, int families, Value least) {
    Table gaps(families, std::vector<Value>(families));
    for (int from = 0; from < families; ++from) {
        for (int to = 0; to < families; ++to)
            gaps[from][to] = from == to ? 0 : std::max<Value>(random.between(least, 12), 0);
    }
    return gaps;
}

TEST(OneMachine, NoOrderNeedsLessThanTheLeastSetupTime) {
    Random random(1);
    int exact = 0;
    for (int round = 0; round < 200; ++round) {
        const Table gaps = random_gaps(random, 4, round % 2 == 0 ? 6 : -6);
        std::vector<int> families(6);
        for (int& family : families) family = random.below(4);
        const Value bound = least_setup_time(gaps, families);
        std::ranges::sort(families);
        Value least = far;
        do {
            Value total = 0;
            for (int i = 1; i < 6; ++i) total += gaps[families[i - 1]][families[i]];
            least = std::min(least, total);
        } while (std::next_permutation(families.begin(), families.end()));
        ASSERT_LE(bound, least) << round;
        exact += bound == least ? 1 : 0;
    }
    EXPECT_GE(exact, 100) << "it is exact under the triangle inequality";

    std::vector<int> many(12);
    std::iota(many.begin(), many.end(), 0);
    EXPECT_EQ(least_setup_time(Table(12, std::vector<Value>(12, 3)), many), 33);
}

TEST(OneMachine, TheBoundFromSetupsNeverPassesTheOptimum) {
    Random random(2);
    for (int round = 0; round < 90; ++round) {
        Model model;
        const Table gaps = random_gaps(random, 3, -3);
        Tasks tasks;
        std::vector<int> families;
        std::vector<Expr> ends;
        for (int i = 0; i < 4; ++i) {
            const BoolVar present = round % 5 == 0 && i == 0 ? model.bool_var() : BoolVar(1);
            tasks.push_back({model.int_var(random.below(4), 70), random.between(1, 5), present});
            families.push_back(random.below(3));
            if (i > 0 || round % 7 > 0) ends.push_back(tasks[i].end() + random.between(-2, 3));
        }
        model.add(round % 3 == 0 ? no_overlap_with_setups(tasks, SetupTimes(gaps), families)
                                 : no_overlap(tasks));
        for (int a = 0; a < 4 && round % 3 > 0; ++a) {
            for (int b = 0; b < a; ++b) {
                const Value back = gaps[families[b]][families[a]] - (round % 3 == 2 ? 12 : 0);
                model.add(precedes(tasks[a], tasks[b], gaps[families[a]][families[b]]) ||
                          precedes(tasks[b], tasks[a], back));
            }
        }
        model.minimize(max(ends));
        const Options options;
        Collector collector(model, options, Goal::one);
        ASSERT_NE(make_schedule_search(collector, 1), nullptr);
        EXPECT_LE(collector.bound(), solve(model, {.solver = Solver::learn}).objective) << round;
    }
}

TEST(OneMachine, FamiliesAreOrderedAndProvedWithoutATree) {
    Random random(3);
    const Table gaps = random_gaps(random, 5, 6);
    Model model;
    Tasks tasks;
    std::vector<Expr> ends;
    for (int i = 0; i < 20; ++i) {
        tasks.push_back({model.int_var(0, 999), random.between(5, 30)});
        ends.push_back(tasks[i].end());
        for (int j = 0; j < i; ++j)
            model.add(precedes(tasks[i], tasks[j], gaps[i % 5][j % 5]) ||
                      precedes(tasks[j], tasks[i], gaps[j % 5][i % 5]));
    }
    model.add(no_overlap(tasks));
    model.minimize(max(ends));
    const Options options;
    Collector collector(model, options, Goal::one);
    make_schedule_search(collector, 1)->run(2'000'000);
    EXPECT_EQ(collector.finish(false, {}).status, Status::optimal);
}

TEST(OneMachine, AMoveOfTheLineIsNeverWorseThanAllowed) {
    Random random(4);
    Model model;
    Tasks tasks;
    Expr lateness;
    for (int i = 0; i < 15; ++i) {
        tasks.push_back({model.int_var(0, 999), random.between(1, 9)});
        lateness += random.between(1, 5) * max(tasks[i].end() - random.between(10, 90), 0);
    }
    model.add(no_overlap_with_setups(tasks, SetupTimes(random_gaps(random, 15, 0))));
    model.minimize(lateness);
    const Options options;
    const Collector collector(model, options, Goal::one);
    Interpreter interpreter(collector);
    ASSERT_TRUE(interpreter.read());
    Timeline timeline(interpreter.problem());
    timeline.update();
    timeline.keep();
    std::optional<Line> line = Line::of(interpreter.problem(), timeline);
    ASSERT_TRUE(line && line->is_exact());
    int moves = 0;
    for (int round = 0; round < 500; ++round) {
        const double before = timeline.score().cost, allowed = random.below(60);
        if (!line->move(random, {}, allowed)) continue;
        timeline.update();
        ASSERT_LE(timeline.score().cost, before + allowed);
        timeline.keep();
        line->forget();
        ++moves;
    }
    EXPECT_GT(moves, 50);
}

TEST(Chains, JobsThatCannotWaitAreFittedWhole) {
    Random random(5);
    constexpr int jobs = 12, steps = 6;
    for (const Value slack : {0, 1}) {
        Workload shop{.capacities = std::vector<Value>(steps, 1), .cost_terms = {{}}};
        for (int i = 0; i < jobs * steps; ++i) {
            shop.tasks.push_back({{{random.between(1, 20), {{random.below(steps), 1}}}}});
            shop.cost_terms[0].ends.push_back({i});
            if (i % steps == 0) continue;
            Work &before = shop.tasks[i - 1], &after = shop.tasks[i];
            after.after.push_back({i - 1});
            before.after.push_back({i, -before.shortest() - after.shortest() - slack});
        }
        const PrecedenceGraph graph(shop);
        Builder builder(shop, graph);
        EXPECT_TRUE(builder.has_tight_chains());
        std::vector<Value> keys(shop.size());
        std::iota(keys.begin(), keys.end(), 0);
        const Schedule built = builder.build(keys);
        for (const Schedule& schedule : {built, builder.justify(built)}) {
            EXPECT_EQ(schedule.overrun, 0);
            for (int i = 1; i < jobs * steps; ++i) {
                const Value wait = schedule.starts[i] - shop.end_of(schedule, i - 1);
                EXPECT_TRUE(i % steps == 0 || (wait >= 0 && wait <= slack)) << i;
            }
        }
    }
}

}  // namespace
}  // namespace bezzel::scheduling
