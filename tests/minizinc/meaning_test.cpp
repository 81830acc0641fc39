// Translation and presolve must keep the solutions of any program, as brute force finds them.

#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include "random_program.hpp"
#include "reading.hpp"

namespace bezzel::test {
namespace {

using Printed = std::vector<Value>;

void extend(const RandomProgram& program, std::vector<Value>& values, std::set<Printed>& found) {
    const int next = static_cast<int>(values.size());
    if (next == std::ssize(program.domains)) {
        Printed printed;
        for (const int variable : program.outputs) printed.push_back(values[variable]);
        found.insert(printed);
        return;
    }
    for (const Value value : program.domains[next]) {
        values.push_back(value);
        const auto passes = [&](const auto& test) {
            return test.last != next || test.holds(values);
        };
        if (std::ranges::all_of(program.tests, passes)) extend(program, values, found);
        values.pop_back();
    }
}

std::vector<Printed> listed(const flatzinc::Instance& instance, Solver solver) {
    std::vector<Printed> found;
    const Result result = solve_all(instance.model, {.solver = solver}, [&](const Solution& s) {
        EXPECT_EQ(instance.violation(s), std::nullopt);
        found.emplace_back();
        for (const flatzinc::Output& output : instance.outputs)
            found.back().push_back(s[output.vars[0]]);
    });
    EXPECT_EQ(result.status, Status::complete);
    std::ranges::sort(found);
    return found;
}

void expect_same_solutions(const RandomProgram& program, bool maximize) {
    SCOPED_TRACE(program.text);
    std::set<Printed> found;
    std::vector<Value> values;
    extend(program, values, found);
    const std::vector<Printed> expected(found.begin(), found.end());

    const std::string text = program.text + "solve satisfy;";
    ASSERT_EQ(listed(read(text, presolve::Purpose::textbook), Solver::store), expected);
    ASSERT_EQ(listed(read(text), Solver::learn), expected);

    const std::string aim = maximize ? "solve maximize v0;" : "solve minimize v0;";
    const flatzinc::Instance instance = read(program.text + aim);
    const Result best = solve(instance.model, {.presolve = false});
    ASSERT_EQ(best.status, expected.empty() ? Status::unsatisfiable : Status::optimal);
    if (expected.empty()) return;
    ASSERT_EQ(instance.violation(*best.solution), std::nullopt);
    ASSERT_EQ(best.objective, (maximize ? expected.back() : expected.front())[0]);
}

void expect_for_seeds(RandomProgram (*make)(std::uint64_t), std::uint64_t seeds) {
    const char* effort = std::getenv("BEZZEL_TEST_EFFORT");
    if (effort != nullptr) seeds *= std::stoull(effort);
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        ASSERT_NO_FATAL_FAILURE(expect_same_solutions(make(seed), seed % 2 == 0));
    }
}

TEST(FlatZincMeaning, Builtins) { expect_for_seeds(random_builtins, 1000); }

TEST(FlatZincMeaning, Patterns) { expect_for_seeds(random_patterns, 200); }

}  // namespace
}  // namespace bezzel::test
