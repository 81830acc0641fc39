// The variables of a working model. Presolve narrows their domains and merges those that
// are equal but for a sign and an offset, with a union-find whose links are views.

#pragma once

#include <vector>

#include <bezzel/solvers/presolve/postsolve.hpp>

namespace bezzel::presolve {

/// A bound at or past `max_value` stands for none.
constexpr bool is_infinite(Wide bound) { return bound >= max_value || bound <= -max_value; }

[[nodiscard]] Domain intersection(const Domain& a, const Domain& b);
[[nodiscard]] Domain complement(const Domain& domain);
/// The values of the variable under `atom` that make it true.
[[nodiscard]] Domain values_where(Atom atom);

/// When a statement holds: if `atom` does and, where `exact`, only then.
struct Condition {
    Atom atom = always;
    bool exact = false;

    [[nodiscard]] bool is_none() const { return atom.same_as(always); }
};

class Variables {
public:
    /// The first must be the constant zero.
    Var add(Domain domain);
    [[nodiscard]] int count() const { return static_cast<int>(links_.size()); }

    /// A pinned variable stays in the model, even if it is fixed, and is merged into no other.
    void pin(int index) { pinned_[index] = true; }
    [[nodiscard]] bool is_pinned(Var x) const { return pinned_[x.index()]; }

    /// A constant, or a view of the *root* into which `x` has been merged.
    [[nodiscard]] Var resolve(Var x) {
        if (links_[x.index()].index() != x.index()) return follow_links(x);
        return {x.is_constant() ? 0 : x.side, x.offset, 0};
    }
    void resolve(Vars& list) {
        for (Var& x : list) x = resolve(x);
    }
    /// `always`, `never`, or one standard spelling on a root: a bound wherever that can say it.
    [[nodiscard]] Atom resolve(Atom atom);

    [[nodiscard]] Interval bounds(Var x);
    /// How far from zero `x` can be.
    [[nodiscard]] Value magnitude(Var x) {
        const Interval range = bounds(x);
        return std::max(range.max, -range.min);
    }
    [[nodiscard]] Domain domain(Var x);
    /// Whether `x` has just two values, and they are adjacent.
    [[nodiscard]] bool is_boolean(Var x);
    [[nodiscard]] bool is_on_boolean(Atom atom) { return is_boolean(Var::numbered(atom.index())); }

    void restrict(Var x, const Domain& allowed);
    void enforce(Atom atom);
    /// Makes `x == y`. False if it could not, and that is left to a constraint.
    bool merge(Var x, Var y);
    /// The same for "`a` exactly when `b`".
    bool merge(Atom a, Atom b);

    /// Some domain has run empty, so there is no solution.
    [[nodiscard]] bool failed() const { return failed_; }
    /// Counts the narrowings and merges so far.
    [[nodiscard]] std::size_t changes() const { return changes_; }
    /// Counts the infinite bounds that have become finite.
    [[nodiscard]] std::size_t bounds_found() const { return bounds_found_; }
    /// Each fixing and each merge, in order.
    [[nodiscard]] const std::vector<Link>& links() const { return history_; }

private:
    [[nodiscard]] Var follow_links(Var x);
    void narrow_root(int root, Domain domain);
    void link(int root, Var meaning);

    std::vector<Var> links_;       // a root links to itself
    std::vector<Domain> domains_;  // of the roots
    std::vector<bool> pinned_;
    std::vector<Link> history_;
    std::vector<Var> path_;
    std::size_t changes_ = 0, bounds_found_ = 0;
    bool failed_ = false;
};

/// The variable under a view or an atom, with neither sign nor offset.
constexpr Var plain(Var x) { return Var::numbered(x.index()); }
constexpr Var plain(Atom atom) { return Var::numbered(atom.index()); }

/// For a bound that splits a Boolean: the view that is 1 when it holds, and otherwise 0.
constexpr Var as_number(Atom atom) { return {atom.side, 1 - atom.value, 0}; }

}  // namespace bezzel::presolve
