#include <gtest/gtest.h>

#include <bezzel/csp/constraints/expr.hpp>

#include "support/harness.hpp"

namespace bezzel::testing {
namespace {

TEST(Harness, SumOfTwoEqualsAThird) {
    test_constraint([](Draw& d) {
        const Vars x = d.vars(3, -4, 5);
        return x[0] + x[1] == x[2] + d.number(-2, 2);
    });
}

}  // namespace
}  // namespace bezzel::testing
