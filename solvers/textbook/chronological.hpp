// Chronological backtracking (Golomb and Baumert, "Backtrack Programming", 1965). A value is
// checked against the earlier variables, oldest first, and a dead end returns to the latest one.

#pragma once

#include <bezzel/solvers/textbook/algorithm.hpp>
#include <bezzel/solvers/textbook/batch_check.hpp>

namespace bezzel::textbook {

class Chronological : public Algorithm {
public:
    explicit Chronological(State& state) : Algorithm(state), batches_(state.network().size()) {}

    void enter(int x) { batches_[x].apply(state().tests(x), state().value_count(x)); }

    const Test* look_back(int x, int value) {
        // The checks that the batch check has made already count like any others.
        const std::size_t passed = batches_[x].passed(value);
        state().stats().checks += passed;
        for (const Test& test : std::span(state().tests(x)).subspan(passed)) {
            if (state().check(test, x, value)) continue;
            state().blame(test.edge);
            return &test;
        }
        return nullptr;
    }

private:
    std::vector<BatchCheck> batches_;  // by variable
};

}  // namespace bezzel::textbook
