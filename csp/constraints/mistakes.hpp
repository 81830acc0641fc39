// Slips that C++ would quietly turn into a model that says something else. Each is deleted here, so
// the compiler stops at it and shows the line, with its advice.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// What a comparison gives.
template <class T>
concept Statement = std::same_as<T, Atom> || std::same_as<T, Constraint>;

/// What is compared. A BoolVar is left out, because `(x == y) == b` means what it says.
template <class T>
concept Amount = std::integral<T> || std::same_as<T, Var> || std::same_as<T, Expr>;

// `1 <= x <= 5` compares the truth of `1 <= x` with 5, and so always holds. Where the truth is
// meant as 0 or 1, write `Expr(x >= 1) <= y`.
void operator<=(const Statement auto&, const Amount auto&) = delete;  // write a <= b && b <= c
void operator<(const Statement auto&, const Amount auto&) = delete;   // write a < b && b < c
void operator>=(const Statement auto&, const Amount auto&) = delete;  // write a >= b && b >= c
void operator>(const Statement auto&, const Amount auto&) = delete;   // write a > b && b > c
bool operator==(const Statement auto&, const Amount auto&) = delete;  // write a == b && b == c
bool operator!=(const Statement auto&, const Amount auto&) = delete;  // write all_different

// `c == (a == b)` is no chain, but C++ would also try it the other way round.
Constraint operator==(const Amount auto& a, const Statement auto& b) { return Expr(a) == Expr(b); }
Constraint operator!=(const Amount auto& a, const Statement auto& b) { return Expr(a) != Expr(b); }

void precedes(const Task&, const Task&, std::floating_point auto lag) = delete;  // whole units only

}  // namespace bezzel
