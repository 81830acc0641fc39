// Counts that are multiplied can outgrow any type. These stick at a ceiling instead of wrapping
// round, and times zero is still zero.

#pragma once

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/count.hpp>

namespace bezzel {

inline constexpr Count uncountable = ~Count{0};

inline Count capped_sum(Count a, Count b) { return a > uncountable - b ? uncountable : a + b; }

inline Count capped_product(Count a, Count b) {
    Count product = 0;
    return __builtin_mul_overflow(a, b, &product) ? uncountable : product;
}

inline void require_countable(Count total) {
    if (total == uncountable)
        throw Error("there are 2^128 solutions or more, which is too many to count");
}

}  // namespace bezzel
