#pragma once

#include <bezzel/csp/constraints/expr.hpp>

namespace bezzel {

/// The constant, or the variable with a sign and an offset, that `expr` is, if it is no more.
inline std::optional<Var> as_view(const Expr& expr) {
    if (!expr.calls().empty() || expr.terms().size() > 1) return std::nullopt;
    if (expr.terms().empty()) return expr.constant();
    const auto [coefficient, x] = expr.terms()[0];
    if (std::abs(coefficient) != 1) return std::nullopt;
    return (coefficient > 0 ? x : -x) + expr.constant();
}

}  // namespace bezzel
