// What a newcomer may write by mistake must not compile into another model.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::testing {
namespace {

template <class A, class B>
concept Comparable = requires(A a, B b) {
    a <= b;
}
|| requires(A a, B b) { a < b; }
|| requires(A a, B b) { a >= b; }
|| requires(A a, B b) { a > b; }
|| requires(A a, B b) { a == b; }
|| requires(A a, B b) { a != b; };

template <class Number>
concept Coefficient = requires(Number c, Var x) {
    c* x;
}
|| requires(Number c, Var x) { x + c; };

template <class Number>
concept Lag = requires(Number lag, Task task) {
    precedes(task, task, lag);
};

TEST(Mistakes, AVariableIsNotMadeFromARangeWithoutAModel) {
    EXPECT_FALSE((std::is_constructible_v<Var, int, int>));
}

TEST(Mistakes, AFractionIsNotCutToAWholeNumber) {
    EXPECT_TRUE(Coefficient<int> && Lag<int>);
    EXPECT_FALSE(Coefficient<double>);
    EXPECT_FALSE(Lag<double>);
    EXPECT_FALSE((Comparable<Var, double>));
}

template <class Number>
concept Weight = requires(Number weight, Model model) {
    model.prefer(always, weight);
};
template <class Number>
concept Factor = requires(Number factor, Expr total) {
    total.add(factor, total);
};
static_assert(Weight<int> && !Weight<double> && Factor<int> && !Factor<double>);

TEST(Mistakes, BooleansGoWhereVariablesAreWanted) {
    Model model;
    const BoolVars on = model.bool_vars(3);
    model.add(count(on, 1) == 2);
    model.add(lex_less(on, {1, 1, 0}));
    model.add(max(on) == element(on, 2));
    model.branch_on(on);
    model.project_on(on);
    EXPECT_TRUE(count_solutions(model).count == 2);
}

TEST(Mistakes, ComparisonsDoNotChain) {
    EXPECT_FALSE((Comparable<Atom, int>));
    EXPECT_FALSE((Comparable<Atom, Var>));
    EXPECT_FALSE((Comparable<Constraint, Var>));
    EXPECT_FALSE((Comparable<Constraint, Expr>));
}

TEST(Mistakes, TheTruthOfAComparisonCanStillBeCompared) {
    Model model;
    const Var x = model.int_var(0, 3);
    const Var y = model.int_var(0, 3);
    const BoolVar b = model.bool_var();
    model.add((x == 2) == b);
    model.add(y == (x >= 2));
    model.add(y != (x == y));
    model.add(Expr(x == 3) <= b);
    model.add((x >= 1) <= (x >= 2));
    EXPECT_TRUE(count_solutions(model).count == 2);  // x is 0 or 2
}

}  // namespace
}  // namespace bezzel::testing
