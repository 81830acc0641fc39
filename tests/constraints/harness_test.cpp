// Every general constraint against brute force. See support/harness.hpp.

#include "support/harness.hpp"

#include <bezzel/csp/constraints/all.hpp>

namespace bezzel::testing {

namespace {

Expr drawn_sum(Draw& d, int longest) {
    return sum(d.size(0, longest), [&](int) { return d.number(-3, 3) * d.var(-1, 2); });
}

TEST(Harness, SumAtMost) {
    test_constraint([](Draw& d) { return drawn_sum(d, 7) <= d.number(-4, 4); });
}
TEST(Harness, SumEqual) {
    test_constraint([](Draw& d) { return drawn_sum(d, 6) == d.number(-4, 4); });
}
TEST(Harness, Precedences) {
    test_constraint([](Draw& d) {
        const Vars x = d.vars(3, -2, 3);
        return x[0] + d.number(-1, 2) <= x[1] && (x[1] < x[2] || x[2] + d.number(-1, 2) <= x[0]);
    });
}
TEST(Harness, Equality) {
    test_constraint([](Draw& d) { return d.var(-3, 3) == d.var(-2, 4); });
}
TEST(Harness, Logic) {
    test_constraint(
        [](Draw& d) { return iff(d.atom() || d.atom(), d.atom() && d.var(0, 2) < d.var(0, 2)); });
}
TEST(Harness, Lambda) {
    test_constraint([](Draw& d) {
        return rule(d.vars(3, -2, 2), [](Tuple v) { return (v[0] * v[1] + v[2]) % 3 != 0; });
    });
}
TEST(Harness, AllDifferent) {
    test_constraint([](Draw& d) { return all_different(d.vars(d.size(0, 5), -1, 3)); });
}

}  // namespace

}  // namespace bezzel::testing
