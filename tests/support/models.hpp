// Small standard models for the tests of the solvers.

#pragma once

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel::testing {

inline Model queens_model(int n) {
    Model model;
    const Vars q = model.int_vars(n, 0, n - 1, "q");
    model.add(all_different(q));
    model.add(all_different(n, [&](int row) { return q[row] + row; }));
    model.add(all_different(n, [&](int row) { return q[row] - row; }));
    return model;
}

}  // namespace bezzel::testing
