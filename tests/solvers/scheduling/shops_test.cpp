#include <gtest/gtest.h>

#include <bezzel/problems/jobshop/model.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/scheduling/sequencing.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/errors.hpp"
#include "support/schedules.hpp"

namespace bezzel::jobshop {
namespace {

/// Jobs may come back to a machine, and some operations take no time.
Shop random_shop(Random& random, int jobs, int steps, int machines, int most_choices) {
    Shop shop{.machine_end = machines};
    for (int i = 0; i < jobs * steps; ++i) {
        Operation& operation = shop.operations.emplace_back(Operation{i / steps, {}});
        const int first = random.below(machines);
        for (int k = random.below(most_choices); k >= 0; --k)
            operation.choices.push_back({(first + k) % machines, random.between(0, 9)});
    }
    return shop;
}

/// Tries every order in which operations can be appended, with every choice.
Value shortest_by_trying_all(const Shop& shop, std::vector<int>& next, std::vector<Value>& job_free,
                             std::vector<Value>& machine_free) {
    Value shortest = max_value;
    for (int job = 0; job < std::ssize(next); ++job) {
        const int i = next[job];
        if (i == shop.size() || shop.operations[i].job != job) continue;
        ++next[job];
        for (const auto [machine, duration] : shop.operations[i].choices) {
            const std::pair before(job_free[job], machine_free[machine]);
            job_free[job] = machine_free[machine] =
                std::max(before.first, before.second) + duration;
            shortest =
                std::min(shortest, shortest_by_trying_all(shop, next, job_free, machine_free));
            std::tie(job_free[job], machine_free[machine]) = before;
        }
        --next[job];
    }
    return shortest == max_value ? std::ranges::max(job_free) : shortest;
}

TEST(Shops, EverySolverFindsTheTrueOptimum) {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        const int steps = round % 2 == 0 ? 3 : 2;
        const Shop shop = random_shop(random, 3, steps, 3, round % 2 == 0 ? 1 : 3);
        std::vector<int> next{0, steps, 2 * steps};
        std::vector<Value> job_free(3), machine_free(3);
        const Value optimum = shortest_by_trying_all(shop, next, job_free, machine_free);
        const ShopModel made = model_with_heuristic(shop);
        ASSERT_EQ(solve(make_model(shop).model).objective, optimum) << round;
        for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
            const Result result = solve(made.model, {.solver = solver});
            ASSERT_EQ(result.status, Status::optimal) << round;
            ASSERT_EQ(result.objective, optimum) << round;
            EXPECT_EQ(
                find_fault(shop, schedule_of(shop, made.variables, result.solution->values())),
                std::nullopt);
        }
        if (optimum > 0) {
            EXPECT_EQ(solve(model_with_heuristic(shop, optimum - 1).model).status,
                      Status::unsatisfiable);
        }
    }
}

TEST(Shops, TheTabuSearchAloneReachesTheOptimum) {
    Random random(2);
    for (int round = 0; round < 10; ++round) {
        const Shop shop = random_shop(random, 6, 5, 4, 1 + round % 3);
        const ShopModel made = model_with_heuristic(shop);
        const Options options;
        Collector collector(made.model, options, Goal::one);
        const auto search = make_schedule_search(collector, 1);
        for (int turn = 0; turn < 2; ++turn) search->run(400'000);
        const Schedule best = schedule_of(shop, made.variables, collector.best());
        EXPECT_EQ(find_fault(shop, best), std::nullopt);
        EXPECT_EQ(best.cost, solve(made.model, {.solver = Solver::learn}).objective) << round;
    }
}

TEST(Shops, AMoveThatIsCalledSafeLeavesAValidSchedule) {
    Random random(3);
    const Shop shop = random_shop(random, 6, 6, 3, 3);
    const scheduling::Instance instance = instance_of(shop);
    scheduling::Sequencing sequencing(instance.workload, instance.graph);
    sequencing.load(scheduling::greedy_schedule(instance.workload, instance.graph));
    int moves = 0;
    for (int round = 0; round < 3000; ++round) {
        const int moved = 1 + random.below(shop.size());
        const int before = 1 + random.below(shop.size());
        const std::vector<Choice>& choices = shop.operations[moved - 1].choices;
        const auto choice =
            std::ranges::find(choices, sequencing[before].machine, &Choice::machine);
        if (choice == choices.end() || before == moved || sequencing[before].after == moved ||
            sequencing.may_reach(sequencing[moved].job_after, before) ||
            sequencing.may_reach(sequencing[before].after, sequencing[moved].job_before))
            continue;
        sequencing.move(moved, static_cast<int>(choice - choices.begin()), before);
        Schedule schedule;
        sequencing.save(schedule);
        ASSERT_EQ(find_fault(shop, schedule), std::nullopt);
        ++moves;
    }
    EXPECT_GT(moves, 100);
}

TEST(Shops, AHorizonThatCannotBeMetIsNamed) {
    const Shop shop = read_classic({"shop", "1 2\n0 3 1 2\n"});
    const std::vector<std::string> conflict =
        explain(model_with_heuristic(shop, 0).model, {}).conflict;
    EXPECT_EQ(std::ranges::count(conflict, "everything ends by 0"), 1);
}

TEST(Shops, ThreadsAgreeWithOne) {
    Random random(4);
    const ShopModel made = model_with_heuristic(random_shop(random, 9, 9, 9, 1));
    const Result together = solve(made.model, {.threads = 3});
    EXPECT_EQ(together.status, Status::optimal);
    EXPECT_EQ(together.objective, solve(made.model).objective);
}

TEST(Shops, TheCheckerSeesEachKindOfFault) {
    const Shop shop = read_classic({"shop", "2 2\n0 3 1 2\n1 4 0 1\n"});
    const auto fault = [&](std::vector<Value> starts, Value cost) {
        return find_fault(shop, {std::move(starts), {0, 0, 0, 0}, cost}).value_or("none");
    };
    EXPECT_EQ(fault({0, 4, 0, 4}, 6), "none");
    EXPECT_EQ(fault({0, 4, 0, 4}, 5), "the makespan is 6, not 5");
    EXPECT_EQ(fault({0, 3, 0, 4}, 5), "machine 1 does two things at time 3");
    EXPECT_EQ(fault({0, 4, 0, 3}, 6), "an operation of job 2 starts too early");
}

TEST(Shops, ReadsFilesAsTheyArePublished) {
    const Shop titled =
        read_classic({"shop", "instance x\r\n2x2 shop\r\n 2 2\r\n1 3 2 2\r\n\r\n2 4 1 1"});
    ASSERT_EQ(titled.size(), 4);
    EXPECT_EQ(titled.operations[2].choices[0].machine, 2);
    const Shop flexible = read_flexible({"shop", "2\t2\t1.5\n1 2 1 3 2 5\n2 1 1 4\n1 2 6\n"});
    ASSERT_EQ(flexible.size(), 3);
    EXPECT_EQ(flexible.operations[0].choices[1].duration, 5);
    EXPECT_EQ(flexible.operations[2].choices[0].duration, 6);
}

TEST(Shops, BadFilesGetTheirLine) {
    const auto begins = [](const std::string& text, const std::string& start,
                           bool flexible = false) {
        const std::string error = test::error_of([&] {
            return flexible ? read_flexible({"f", text}) : read_classic({"f", text});
        });
        EXPECT_EQ(error.substr(0, start.size()), start);
    };
    begins("hello\n", "f:1: found no line");
    begins("2 2\n0 3 1 2\n", "f:2: the file ends after 1 of 2 jobs");
    begins("2 2\n0 3 1 2\n1 4\n", "f:3: expected 2 pairs");
    begins("1 2\n0 3 2 2\n", "f:2: there are 2 machines, but both 0 and 2 are used");
    begins("1 2\n0 3 1 -2\n", "f:2: ");
    begins("1 1\n0 3\n0 3\n", "f:3: ");
    begins("1 2\n1 2 1 3 1 4\n", "f:2: one operation lists machine 1 twice", true);
}

}  // namespace
}  // namespace bezzel::jobshop
