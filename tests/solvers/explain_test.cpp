#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/brute_force.hpp"
#include "support/random_model.hpp"

namespace bezzel::testing {
namespace {

using NameList = std::vector<std::string>;

/// Asks brute force, or plain search where the model is large, about these names alone.
bool clash(const Model& model, const NameList& names) {
    const Model part = model.restricted([&](std::size_t i) {
        const std::string& name = model.constraint_names()[i];
        return name.empty() || std::ranges::count(names, name) > 0;
    });
    if (part.variable_count() < 10) return brute_force(part).empty();
    return solve(part, {.solver = Solver::store}).status == Status::unsatisfiable;
}

void expect_minimal_conflict(const Model& model, const Explanation& why) {
    EXPECT_EQ(why.status, Status::unsatisfiable);
    EXPECT_TRUE(why.minimal);
    EXPECT_TRUE(clash(model, why.conflict));
    for (const std::string& name : why.conflict) {
        NameList others = why.conflict;
        std::erase(others, name);
        EXPECT_FALSE(clash(model, others)) << name << " is not needed";
    }
}

TEST(Explain, FindsAMinimalConflictInRandomModels) {
    int long_conflicts = 0;
    for (std::uint64_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomModel random(seed, 4, static_cast<int>(seed % 3));
        const int count = 10 + static_cast<int>(seed % 50);
        for (int i = 0; i < count; ++i) {
            random.model.add(random.constraint(1) || random.constraint(0),
                             fmt::format("rule {}", i % 45));
        }
        const Explanation why = explain(random.model);
        if (!clash(random.model, random.model.constraint_names())) {
            EXPECT_EQ(why.status, Status::solved);
            continue;
        }
        expect_minimal_conflict(random.model, why);
        long_conflicts += why.conflict.size() > 2 ? 1 : 0;
    }
    EXPECT_GT(long_conflicts, 50);
}

TEST(Explain, TakesOneNameAsOneRuleAndKeepsUnnamedOnes) {
    Model model;
    const Vars x = model.int_vars(3, 0, 9);
    model.add(x[0] >= 4, "late start");
    model.add(x[1] != 7, "harmless");
    model.add(x[0] < x[1], "order");
    model.add(x[1] < x[2], "order");
    model.add(x[2] <= 5);
    model.minimize(x[2]);
    EXPECT_EQ(explain(model).conflict, (NameList{"late start", "order"}));

    model.add(x[2] >= 6);
    const Explanation why = explain(model);
    EXPECT_EQ(why.status, Status::unsatisfiable);
    EXPECT_TRUE(why.conflict.empty() && why.minimal);
}

/// A chain that is one step too long for its horizon, among many rules that do no harm.
Model long_chain(int length, int others) {
    Model model;
    const Vars x = model.int_vars(length + 1, 0, length - 1);
    const Vars y = model.int_vars(others + 1, 0, 100);
    for (int i = 0; i < others; ++i) model.add(y[i] != y[i + 1], fmt::format("other {}", i));
    for (int i = 0; i < length; ++i) model.add(x[i] < x[i + 1], fmt::format("step {}", i));
    return model;
}

TEST(Explain, FindsALongConflictAmongThousandsOfNames) {
    const Explanation why = explain(long_chain(200, 5000));
    EXPECT_TRUE(why.minimal);
    ASSERT_EQ(why.conflict.size(), 200U);
    EXPECT_EQ(why.conflict.front(), "step 0");
}

TEST(Explain, TakesLittleMoreThanLinearWorkOnAChain) {
    constexpr int length = 5000;
    const Explanation why = explain(long_chain(length, 0));
    EXPECT_TRUE(why.minimal);
    EXPECT_EQ(std::ssize(why.conflict), length);
    EXPECT_LT(why.stats.propagations, 500U * length);
}

TEST(Explain, DropsManyRulesAtOnceWhenAProofBlamesThemAll) {
    // Any 21 of the items overfill the two places. The third place stands for having none.
    constexpr int items = 400;
    Model model;
    const Vars place_of = model.int_vars(items, 0, 2);
    const Vars loads{model.int_var(0, 10), model.int_var(0, 10), model.int_var(0, items)};
    model.add(assignment(place_of, Placements(items, {{0, 1}, {1, 2}, {2, 2}}), loads,
                         model.int_var(0, Value{2} * items)));
    for (int i = 0; i < items; ++i) model.add(place_of[i] != 2, fmt::format("item {}", i));
    const Explanation why = explain(model);
    EXPECT_TRUE(why.minimal);
    EXPECT_EQ(why.conflict.size(), 21U);
    EXPECT_LT(why.stats.nodes, 50U * items);
}

TEST(Explain, DropsSpareRulesFromALongConflict) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        // An odd ring cannot have two colours, and each short cut makes a shorter odd ring.
        Model model;
        constexpr int ring = 201;
        const Vars x = model.int_vars(ring, 0, 1);
        Random random(seed);
        for (int i = 0; i < ring; ++i) {
            model.add(x[i] != x[(i + 1) % ring], fmt::format("edge {}", i));
            if (i < 10 || random.below(12) != 0) continue;
            model.add(x[i] != x[(i + 1) % ring] && x[i] != x[i - 3], fmt::format("cut {}", i));
        }
        expect_minimal_conflict(model, explain(model));
    }
}

TEST(Explain, DoesNotClaimMoreThanItHasProved) {
    const Explanation none = explain(long_chain(50, 50), {.time_limit = 0});
    EXPECT_EQ(none.status, Status::unknown);
    EXPECT_TRUE(none.conflict.empty());

    // The stop comes with the first solution that is found without "first".
    std::stop_source source;
    Model model;
    const Vars x = model.int_vars(2, 0, 9);
    model.add(x[0] >= 5, "first");
    model.add(x[0] <= x[1], "second");
    model.add(x[1] <= 4, "third");
    model.add(
        rule([&](Value a, Value) { return a > 4 || source.request_stop() || true; }, x[0], x[1]));
    const Explanation cut = explain(model, {.stop = source.get_token()});
    EXPECT_EQ(cut.status, Status::unsatisfiable);
    EXPECT_EQ(cut.conflict.size(), 3U);
    EXPECT_FALSE(cut.minimal);
}

}  // namespace
}  // namespace bezzel::testing
