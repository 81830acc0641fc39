// Arithmetic with the usual operators: `model.add(2 * x + y <= z - 3)`.

#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// A sum of variables with whole coefficients, plus a constant.
class Expr {
public:
    Expr() = default;
    Expr(Var x) : terms_{{1, x}} {}                                      // NOLINT(*explicit*)
    Expr(std::integral auto constant) : constant_(checked(constant)) {}  // NOLINT(*explicit*)

    [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
    [[nodiscard]] Value constant() const { return constant_; }

    Expr& operator+=(const Expr& other) { return add(1, other); }
    Expr& operator-=(const Expr& other) { return add(-1, other); }
    /// Adds `factor * other`.
    Expr& add(Value factor, const Expr& other);

private:
    std::vector<Term> terms_;
    Value constant_ = 0;
};

Expr operator+(Expr a, const Expr& b);
Expr operator-(Expr a, const Expr& b);
Expr operator-(const Expr& a);
Expr operator*(std::integral auto factor, const Expr& a) { return Expr().add(checked(factor), a); }
Expr operator*(const Expr& a, std::integral auto factor) { return factor * a; }

/// The sum of a list of variables or expressions.
template <class List>
Expr sum(const List& items) {
    Expr total;
    for (const auto& item : items) total += item;
    return total;
}

/// `item(0) + ... + item(count - 1)`.
template <std::invocable<int> Item>
Expr sum(int count, Item item) {
    Expr total;
    for (int i = 0; i < count; ++i) total += item(i);
    return total;
}

Constraint operator<=(Expr a, const Expr& b);
Constraint operator>=(const Expr& a, Expr b);
Constraint operator<(Expr a, const Expr& b);
Constraint operator>(const Expr& a, Expr b);
Constraint operator==(Expr a, const Expr& b);
Constraint operator!=(Expr a, const Expr& b);

}  // namespace bezzel
