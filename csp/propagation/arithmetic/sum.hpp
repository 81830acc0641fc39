// The propagators for general sums. Models reach them through linear.hpp.

#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// Distinct variables without offsets, with positive coefficients, and what their sum is compared
/// with.
struct Sum {
    std::vector<Term> terms;
    Wide bound;

    [[nodiscard]] Sum negated() const;
};

void post_sum_at_most(Engine& engine, Atom condition, const Sum& sum);
void post_sum_equal(Engine& engine, Atom condition, const Sum& sum);
void post_sum_not_equal(Engine& engine, Atom condition, const Sum& sum);

}  // namespace bezzel
