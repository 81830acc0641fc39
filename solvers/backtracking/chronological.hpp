// Chronological backtracking (Golomb and Baumert, "Backtrack Programming", 1965). A value is
// checked against the earlier variables, oldest first, and a dead end returns to the latest one.

#pragma once

#include <bezzel/solvers/backtracking/algorithm.hpp>

namespace bezzel::textbook {

class Chronological : public Algorithm {
public:
    using Algorithm::Algorithm;

    const Test* look_back(int x, int value) {
        for (const Test& test : state().tests(x)) {
            if (state().check(test, x, value)) continue;
            state().blame(test.edge);
            return &test;
        }
        return nullptr;
    }
};

}  // namespace bezzel::textbook
