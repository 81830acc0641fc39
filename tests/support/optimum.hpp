// The optimum of a small problem by trying everything, and a test that the solvers agree.

#pragma once

#include <gtest/gtest.h>

#include <bezzel/solvers/solve.hpp>

namespace bezzel::testing {

using Price = std::function<std::optional<Value>(const std::vector<Value>&)>;

/// The least price of any `length` digits below `base`.
inline std::optional<Value> cheapest(int length, Value base, const Price& price) {
    std::optional<Value> best;
    std::vector<Value> digits(length);
    for (int carry = 0; carry < length;) {
        if (const auto cost = price(digits); cost && (!best || *cost < *best)) best = cost;
        for (carry = 0; carry < length && ++digits[carry] == base; ++carry) digits[carry] = 0;
    }
    return best;
}

/// With the portfolio, and with single searches.
inline void expect_optimum(const Model& model, std::optional<Value> optimum) {
    for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
        const Result result = solve(model, {.solver = solver});
        EXPECT_EQ(result.status, optimum ? Status::optimal : Status::unsatisfiable);
        EXPECT_EQ(result.objective, optimum);
    }
}

}  // namespace bezzel::testing
