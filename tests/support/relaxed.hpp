// Puts a model's linear relaxation to work outside the learning search.

#pragma once

#include <gtest/gtest.h>

#include <bezzel/solvers/lp/linearise.hpp>
#include <bezzel/solvers/lp/relaxation.hpp>

#include "support/brute_force.hpp"

namespace bezzel::testing {

/// Adds the relaxation and some rounds of cuts. Null if the root turns out to have no solution.
inline lp::Relaxation* relax(const Model& model, Engine& engine, int rounds_of_cuts) {
    if (!engine.propagate()) return nullptr;
    auto& relaxation =
        engine.add<lp::Relaxation>(lp::linearise(model, engine, model.objective().has_value()));
    do {
        relaxation.simplify();
        while (relaxation.is_stale()) {
            engine.schedule(relaxation);
            if (!engine.propagate()) return nullptr;
        }
    } while (rounds_of_cuts-- > 0 && relaxation.is_solved() && relaxation.cut());
    return &relaxation;
}

/// Tries a spread of the solutions against the rows and the cuts.
inline void expect_relaxation_allows(const Model& model, const std::set<Assignment>& solutions) {
    if (solutions.empty()) return;
    Engine engine(model, true);
    lp::Relaxation* relaxation = relax(model, engine, 2);
    ASSERT_NE(relaxation, nullptr) << "the relaxation rules out every solution";
    constexpr std::size_t most_tried = 12;
    for (std::size_t k = 0; const Assignment& values : solutions) {
        if (k++ % (1 + solutions.size() / most_tried) != 0) continue;
        engine.store().push_level();
        for (int i = 0; i < std::ssize(values); ++i)
            ASSERT_TRUE(engine.store().enforce(Var::numbered(i) == values[i], Cause{}));
        engine.schedule(*relaxation);
        ASSERT_TRUE(engine.propagate()) << "the relaxation rules out a solution";
        engine.store().backtrack_to(0);
    }
}

}  // namespace bezzel::testing
