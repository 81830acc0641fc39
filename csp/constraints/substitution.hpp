#pragma once

#include <unordered_map>

#include <bezzel/csp/constraints/functions.hpp>

namespace bezzel {

/// The view `x`, with `meaning` in the place of its variable.
constexpr Var substituted(Var x, Var meaning) {
    return (x.is_negated() ? -meaning : meaning) + x.offset;
}

constexpr Atom substituted(Atom atom, Var meaning) {
    const Var x = substituted(Var::of_side(atom.side), meaning);
    if (atom.is_bound()) return x >= atom.value;
    return atom.op == Atom::Op::equal ? x == atom.value : x != atom.value;
}

/// Restates constraints over other variables. What does not change is not copied, and calls that
/// several constraints share stay shared.
class Substitution {
public:
    /// `image` is given any view, and returns the view or the constant that replaces it.
    explicit Substitution(std::function<Var(Var)> image) : image_(std::move(image)) {}

    /// An opaque rule that changes keeps only its definition.
    [[nodiscard]] Constraint operator()(const Constraint& constraint);
    [[nodiscard]] Atom operator()(Atom atom);
    [[nodiscard]] Vars operator()(std::span<const Var> vars);

private:
    [[nodiscard]] bool changes(Var x) const;
    [[nodiscard]] std::vector<Atom> atoms(std::span<const Atom> given);
    [[nodiscard]] Constraint rebuilt(const Rule& rule);
    [[nodiscard]] Constraint rebuilt_formula(const Rule& rule);

    std::function<Var(Var)> image_;
    std::unordered_map<std::shared_ptr<const Call>, Expr> calls_;
};

}  // namespace bezzel
