#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/local/evaluator.hpp>

namespace bezzel {

/// That a cell should change by about `change`, which is not 0.
struct Wish {
    int cell;
    Value change;
};

/// Follows a wish back through the cells that could grant it, choosing among them at random, until
/// it is about an input. Its cell is 0 if the trail goes cold. Adds the cells seen to `effort`.
[[nodiscard]] Wish blame_an_input(const Dataflow& flow, const Evaluator& evaluator, Wish wish,
                                  Random& random, std::uint64_t& effort);

}  // namespace bezzel
