// Forward checking (Haralick and Elliott, "Increasing Tree Search Efficiency for Constraint
// Satisfaction Problems", 1980). Each assignment removes the values that clash with it from the
// later variables. A value that is still there needs no check against the past, and an empty
// domain shows a dead end long before the search would reach it.

#pragma once

#include <bezzel/csp/backtracking.hpp>

namespace bezzel::kernel {

class ForwardChecking : public Backtracking {
public:
    using Backtracking::Backtracking;

    static const Test* look_back(int /*x*/, int /*value*/) { return nullptr; }

    bool look_ahead(int x) {
        for (const Link& link : state().network().links(x)) {
            const int y = state().last_open(link);
            if (y != nobody && !filter(y, state().test_on(link, x))) return false;
        }
        return true;
    }

private:
    bool filter(int y, const Test& test) {
        for (int value = 0; value < state().value_count(y); ++value) {
            if (!state().has(y, value) || state().check(test, y, value)) continue;
            if (!state().remove(y, value, test.edge)) return false;
        }
        state().poll().tick(state().value_count(y));
        return true;
    }
};

}  // namespace bezzel::kernel
