#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/project/waits.hpp>

namespace bezzel::project {
namespace {

bool is_valid(const Plan& plan, const std::vector<Value>& starts) {
    Value end = 0;
    for (int i = 0; i < plan.size(); ++i) end = std::max(end, starts[i] + plan.tasks[i].duration);
    return !find_fault(plan, {.starts = starts, .cost = end});
}

TEST(Waits, ATaskWaitsForSomethingExactlyIfItCannotStartSooner) {
    Random random(1);
    const auto below = [&](int end) { return static_cast<int>(random.next() % end); };
    for (int round = 0; round < 200; ++round) {
        Plan plan{.resources = {{"crew", 3}}};
        std::vector<Value> starts;
        for (int i = 0; i < 6; ++i) {
            plan.tasks.push_back(
                {.duration = below(4), .uses = {{0, below(4)}}, .release = below(3)});
            if (i > 0 && below(2) == 0) plan.tasks[i].after = {below(i)};
            starts.push_back(below(5));
            while (!is_valid(plan, starts)) ++starts[i];
        }
        const std::vector<Wait> waits = find_waits(plan, {starts});
        const auto end_of = [&](int i) { return starts[i] + plan.tasks[i].duration; };
        const std::vector<int> chain = critical_chain(plan, {starts}, waits);
        for (int i = 0; i < plan.size(); ++i) {
            std::vector<Value> sooner = starts;
            --sooner[i];
            ASSERT_EQ(waits[i].kind == Wait::Kind::nothing, is_valid(plan, sooner)) << round;
            ASSERT_TRUE(!waits[i].task || end_of(*waits[i].task) == starts[i]) << round;
            ASSERT_LE(end_of(i), end_of(chain.back())) << round;
        }
    }
}

}  // namespace
}  // namespace bezzel::project
