// Lexicographic order (Frisch et al., 2002). Only the first pair that is not yet known to be equal
// is ever narrowed: it must be in order, and strictly so if the rest would come out wrong.

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/lex.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

using VarPairs = std::vector<std::pair<Var, Var>>;

class FirstDifference final : public Propagator {
public:
    FirstDifference(Engine& engine, VarPairs pairs, bool strict)
        : pairs_(std::move(pairs)), strict_(strict) {
        for (int i = 0; i < std::ssize(pairs_); ++i) {
            engine.react_to(*this, pairs_[i].first, On::min, i);
            engine.react_to(*this, pairs_[i].second, On::max, i);
        }
    }

    Reaction react(Store& /*store*/, const Event& /*event*/, int i) override {
        return static_cast<std::size_t>(i) <= horizon_ ? Reaction::wake : Reaction::done;
    }

    bool propagate(Store& store) override {
        std::size_t first = first_;
        for (; first < pairs_.size() && excess(store, first) == 0; ++first) {
            if (!narrow(store, first, 0)) return false;
        }
        if (first == pairs_.size()) return strict_ ? store.fail(Lazy{first << 1}) : retire(store);
        const auto [a, b] = pairs_[first];
        if (store.max(a) < store.min(b)) return retire(store);
        const std::size_t horizon = skip_ties(store, first + 1);
        if (first != first_) store.set(first_, first);
        if (horizon != horizon_) store.set(horizon_, horizon);

        const bool rest_is_wrong = horizon == pairs_.size() ? strict_ : excess(store, horizon) > 0;
        return narrow(store, first, rest_is_wrong ? horizon : 0);
    }

    /// `data` holds the arguments of `narrow`, and which variable of the pair has changed.
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const std::size_t wrong = data >> 32;
        const std::size_t first = (data & UINT32_MAX) >> 1;
        for (std::size_t i = 0; i < pairs_.size() && i <= std::max(first, wrong); ++i) {
            const auto [a, b] = pairs_[i];
            const Value gap = wrong > 0 && (i == first || i == wrong) ? 1 : 0;
            if (i != first) {
                reason.add(a >= past.max(b) + gap, b <= past.max(b));
            } else if (data % 2 == 0) {
                reason.add(b <= a.offset - wanted.value + gap);
            } else {
                reason.add(a >= b.offset + wanted.value - gap);
            }
        }
    }

private:
    /// Puts a pair in order; strictly, if the rest comes out wrong at position `wrong` (not 0).
    bool narrow(Store& store, std::size_t first, std::size_t wrong) const {
        const auto [a, b] = pairs_[first];
        const Value gap = wrong > 0 ? 1 : 0;
        const std::uint64_t data = wrong << 32 | first << 1;
        return store.set_max(a, store.max(b) - gap, Lazy{data}) &&
               store.set_min(b, store.min(a) + gap, Lazy{data | 1});
    }

    [[nodiscard]] Value excess(const Store& store, std::size_t i) const {
        return store.min(pairs_[i].first) - store.max(pairs_[i].second);
    }

    /// Passes the pairs that can at best be equal.
    [[nodiscard]] std::size_t skip_ties(const Store& store, std::size_t i) const {
        while (i < pairs_.size() && excess(store, i) == 0) ++i;
        return i;
    }

    VarPairs pairs_;
    bool strict_;
    std::size_t first_ = 0;
    std::size_t horizon_ = 0;  // no pair beyond this one matters yet
};

class Lexicographic final : public TwoListsFields {
public:
    Lexicographic(Vars a, const Vars& b, RuleKind tag)
        : TwoListsFields(joined(std::move(a), b), tag) {
        split = scope().size() - b.size();
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const Tuple a = values.first(split);
        const Tuple b = values.subspan(split);
        return is_strict() ? std::ranges::lexicographical_compare(a, b)
                           : !std::ranges::lexicographical_compare(b, a);
    }
    [[nodiscard]] std::string kind() const override {
        return is_strict() ? "lex_less" : "lex_less_equal";
    }

    [[nodiscard]] Constraint negation() const override {
        return (is_strict() ? lex_less_equal : lex_less)(copy_of(second()), copy_of(first()));
    }

    void post(Engine& engine) const override {
        const std::size_t other = scope().size() - split;
        bool strict = split == other ? is_strict() : split > other;
        VarPairs pairs;
        for (std::size_t i = 0; i < std::min(split, other); ++i) {
            const Var a = scope()[i];
            const Var b = scope()[split + i];
            if (a.same_as(b)) continue;
            if (a.side == b.side) {  // these two always differ, so the lists may as well end here
                strict = a.offset > b.offset;
                break;
            }
            pairs.emplace_back(a, b);
        }
        engine.add<FirstDifference>(std::move(pairs), strict);
    }

private:
    [[nodiscard]] bool is_strict() const { return tag() == RuleKind::lex_less; }
};

}  // namespace

Constraint lex_less(Vars a, const Vars& b) {
    return make_constraint<Lexicographic>(std::move(a), b, RuleKind::lex_less);
}
Constraint lex_less_equal(Vars a, const Vars& b) {
    return make_constraint<Lexicographic>(std::move(a), b, RuleKind::lex_less_equal);
}

}  // namespace bezzel
