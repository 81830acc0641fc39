#pragma once

#include <initializer_list>
#include <span>

#include <bezzel/csp/model.hpp>

namespace bezzel {

enum class Relation { at_most, equal, not_equal };

/// Compares the sum of `terms` with `bound`. The operators in expr.hpp come to this.
/// The sizes of the coefficients may add up to 2^60; the sum itself never overflows.
/// `domain_consistent` asks presolve to have an equation of two or three variables remove every
/// value that has no support, where it would otherwise only narrow the bounds.
Constraint linear(std::span<const Term> terms, Relation relation, Value bound,
                  bool domain_consistent = false);
inline Constraint linear(std::initializer_list<Term> terms, Relation relation, Value bound,
                         bool domain_consistent = false) {
    return linear(std::span(terms), relation, bound, domain_consistent);
}

}  // namespace bezzel
