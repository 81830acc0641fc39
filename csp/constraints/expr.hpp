// Arithmetic with the usual operators: `model.add(2 * x + y <= z - 3)`.

#pragma once

#include <vector>

#include <bezzel/csp/constraints/shared_list.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel {

struct Call;

/// A multiple of something that is not linear, such as `3 * abs(x)`.
struct CallTerm {
    Value coefficient;
    std::shared_ptr<const Call> call;
};

/// A sum of variables and function calls with whole coefficients, plus a constant.
class Expr {
public:
    Expr() = default;
    Expr(Var x) { terms_.push_back({1, x}); }                            // NOLINT(*explicit*)
    Expr(std::integral auto constant) : constant_(checked(constant)) {}  // NOLINT(*explicit*)
    /// 1 where the statement holds, and 0 where it does not.
    Expr(const Constraint& statement);                     // NOLINT(*explicit*)
    Expr(Atom statement) : Expr(Constraint(statement)) {}  // NOLINT(*explicit*)
    explicit Expr(CallTerm term) { calls_.push_back(std::move(term)); }

    [[nodiscard]] ListView<Term> terms() const { return terms_.items(); }
    [[nodiscard]] ListView<CallTerm> calls() const { return calls_.items(); }
    [[nodiscard]] Value constant() const { return constant_; }

    Expr& operator+=(const Expr& other) { return add(1, other); }
    Expr& operator-=(const Expr& other) { return add(-1, other); }
    /// Adds `factor * other`.
    Expr& add(Value factor, const Expr& other);
    void add(std::floating_point auto factor, const Expr&) = delete;  // whole factors only

private:
    friend struct Call;

    SharedList<Term, 2> terms_;
    SharedList<CallTerm, 1> calls_;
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

// Functions. Where one has no value, as on division by zero or for an index out of range, the
// comparison around it is false, and so the negation of that comparison is true.

Expr operator*(const Expr& a, const Expr& b);
/// As in C++: the quotient is rounded towards zero, and the remainder has the sign of `a`.
Expr operator/(const Expr& a, const Expr& b);
Expr operator%(const Expr& a, const Expr& b);
/// See power.hpp for exponents up to 0.
Expr pow(const Expr& base, const Expr& exponent);
Expr abs(const Expr& a);

/// Of a list of variables, expressions or numbers. Throws an Error if it is empty.
Expr max(std::vector<Expr> items);
Expr min(std::vector<Expr> items);
template <std::convertible_to<Expr> Item>
Expr max(const std::vector<Item>& items) {
    return max(std::vector<Expr>(items.begin(), items.end()));
}
template <std::convertible_to<Expr> Item>
Expr min(const std::vector<Item>& items) {
    return min(std::vector<Expr>(items.begin(), items.end()));
}
Expr max(const Expr& a, const Expr& b);
Expr min(const Expr& a, const Expr& b);

/// `array[index]`, counted from 0, for a list of variables, expressions or numbers.
Expr element(std::vector<Expr> array, const Expr& index);
template <std::convertible_to<Expr> Item>
Expr element(const std::vector<Item>& array, const Expr& index) {
    return element(std::vector<Expr>(array.begin(), array.end()), index);
}

/// How many of the variables equal `value`.
Expr count(const Vars& vars, Var value);

/// A range that holds every value of `expr`. Throws an Error if it could leave +-max_value.
Interval bounds_of(const Model& model, const Expr& expr);

Constraint operator<=(Expr a, const Expr& b);
Constraint operator>=(const Expr& a, Expr b);
Constraint operator<(Expr a, const Expr& b);
Constraint operator>(const Expr& a, Expr b);
Constraint operator==(Expr a, const Expr& b);
Constraint operator!=(Expr a, const Expr& b);

// Slips that C++ would quietly turn into a model that says something else are deleted, so the
// compiler stops at them and shows the line, with its advice.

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

}  // namespace bezzel
