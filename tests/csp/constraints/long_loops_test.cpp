// Sums and junctions that grow by one part at a time. In quadratic time these would take minutes.

#include <future>

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>

namespace bezzel::testing {
namespace {

constexpr int length = 100'000;

TEST(LongLoops, ASumGrowsAtEitherEnd) {
    Model model;
    const Vars x = model.int_vars(length, 0, 1);
    Expr e;
    for (int i = 0; i < length; ++i) e = i % 3 == 0 ? e + x[i] : i % 3 == 1 ? x[i] + e : e - -x[i];
    EXPECT_EQ(e.terms().size(), length);
    EXPECT_EQ(bounds_of(model, e).max, length);
}

TEST(LongLoops, CopiesOfASumGoTheirOwnWaysOnAnyThread) {
    Model model;
    const Vars x = model.int_vars(100, 0, 1);
    const Expr common = sum(x);
    const auto extended = [&](int weight) {
        Expr e = common;
        for (const Var y : x) e = e + weight * y;
        return bounds_of(model, e += e).max;
    };
    auto other = std::async(std::launch::async, extended, 2);
    EXPECT_EQ(extended(5), 1200);
    EXPECT_EQ(other.get(), 600);
    EXPECT_EQ(bounds_of(model, common).max, 100);
}

TEST(LongLoops, ASumThatTakesInAFunctionOfItselfIsFreed) {
    std::weak_ptr<const Call> first;
    {
        Model model;
        Expr e = count(model.int_vars(100, 0, 5), 3);
        e = e + max(e, 7);
        first = e.calls()[0].call;
    }
    EXPECT_TRUE(first.expired());
}

TEST(LongLoops, AJunctionKeepsItsPartsInOrder) {
    Model model;
    const Vars x = model.int_vars(length, 0, 9);
    Constraint any = x[0] == 3;
    Constraint half = any;
    for (int i = 1; i < length; ++i) {
        any = any || x[i] == 3;
        if (i + 1 == length / 2) half = any;
    }
    any = x[0] == 4 || any;
    ASSERT_EQ(any->as<JunctionFields>().parts().size(), length + 1);
    EXPECT_TRUE(std::ranges::equal(std::span(any->scope()).subspan(1), x, &Var::same_as));

    std::vector<Value> values(length / 2);
    EXPECT_FALSE(half->check(values));
    EXPECT_TRUE((!half)->check(values));
    values.back() = 3;
    EXPECT_TRUE(half->check(values));
}

}  // namespace
}  // namespace bezzel::testing
