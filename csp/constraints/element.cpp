// An element of an array of variables. A position goes when its variable cannot equal the result,
// and the result keeps to what the remaining positions offer: value by value if it spans at most
// one machine word, and by bounds otherwise.

#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>
#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/tables/lookup.hpp>

namespace bezzel {

namespace {

class VariableElement final : public Propagator {
public:
    VariableElement(Engine& engine, Var result, Vars array, Var index)
        : result_(result),
          index_(index),
          array_(std::move(array)),
          base_(engine.store().min(result)) {
        const Value width = engine.store().max(result) - base_ + 1;
        by_value_ = width > 2 && width <= 64;
        const On change = by_value_ ? On::domain : On::bounds;
        engine.wake_on(*this, index, On::domain);
        engine.react_to(*this, result, On::domain, static_cast<int>(array_.size()));
        for (int i = 0; i < std::ssize(array_); ++i) {
            if (engine.store().contains(index, i)) engine.react_to(*this, array_[i], change, i);
        }
    }

    bool start(Store& store) override {
        result_changed_ = true;
        return propagate(store);
    }

    /// A change to the result can cost any position, and one in the array only its own.
    Reaction react(Store& store, const Event& /*event*/, int i) override {
        if (i == std::ssize(array_)) {
            result_changed_ = true;
            return Reaction::wake;
        }
        if (!store.contains(index_, i)) return Reaction::done;
        const bool later = result_changed_ || store.fixed(index_);
        return later || drop_if_apart(store, i) ? Reaction::wake : Reaction::failed;
    }

    bool propagate(Store& store) override {
        if (std::exchange(result_changed_, false) && !store.fixed(index_) &&
            !all_positions(store, [&](Value i) { return drop_if_apart(store, i); })) {
            return false;
        }
        if (!store.fixed(index_)) return narrow_result(store);
        const std::uint64_t first = first_link + 4 * store.value(index_);
        return copy(store, first) && copy(store, first + 2);
    }

    /// What was inferred about the result holds for every variable that could still be chosen.
    void explain(const Past& past, Atom wanted, std::uint64_t what, Reason& reason) override {
        if (what >= first_link) {
            const auto [from, to, chosen] = link(what);
            return reason.add(from >= wanted.value + to.offset, chosen);
        }
        const auto same_for = [&](Var x) {
            if (what == lower_bound) return x >= wanted.value + result_.offset;
            if (what == upper_bound) return x <= result_.offset - wanted.value;
            return x != base_ + static_cast<Value>(what);
        };
        const Value last = std::min(past.root_max(index_), std::ssize(array_) - 1);
        for (Value i = std::max<Value>(past.root_min(index_), 0); i <= last; ++i) {
            const Atom atom = same_for(array_[i]);
            if (atom.is_bound() && past.root_min(Var::of_side(atom.side)) >= atom.value) continue;
            reason.add(past.contains(index_, i) ? atom : index_ != i);
        }
    }

    /// Times that are looked up along successors may push each other round a cycle.
    void row_behind(std::uint64_t what, Inequality& row) const override {
        if (what < first_link) return;
        const auto [from, to, chosen] = link(what);
        row = {{{1, Var::of_side(from.side)}, {-1, Var::of_side(to.side)}},
               Wide{to.offset} - from.offset,
               {chosen}};
    }

private:
    // What a lazy reason is for. Below these it is a value's bit.
    static constexpr std::uint64_t lower_bound = 64, upper_bound = 65, first_link = 66;

    /// `to` is at least `from` if a position is `chosen`.
    struct Link {
        Var from, to;
        Atom chosen;
    };
    /// Each position has four: to the result and from it, each for minima and then for maxima.
    [[nodiscard]] Link link(std::uint64_t what) const {
        const std::uint64_t number = what - first_link;
        Link made{array_[number / 4], result_, index_ == static_cast<Value>(number / 4)};
        if (number % 4 >= 2) std::swap(made.from, made.to);
        return number % 2 == 0 ? made : Link{-made.from, -made.to, made.chosen};
    }

    /// Visits the positions that are left until `visit` returns false.
    bool all_positions(const Store& store, auto visit) const {
        for (Value from = store.min(index_); from <= store.max(index_); from += 64) {
            for (std::uint64_t rest = store.bits(index_, from); rest != 0; rest &= rest - 1) {
                if (!visit(from + std::countr_zero(rest))) return false;
            }
        }
        return true;
    }

    bool drop_if_apart(Store& store, Value i) const {
        const Var x = array_[i];
        return !apart(store, x) ||
               store.remove(index_, i, [&](Reason& why) { explain_apart(store, x, why); });
    }

    /// Looks only as far as it takes to find all of the result on offer.
    bool narrow_result(Store& store) const {
        const Interval wanted{store.min(result_), store.max(result_)};
        Interval offered{4 * max_value, -4 * max_value};
        std::uint64_t unsupported = by_value_ ? store.bits(result_, base_) : 0;
        all_positions(store, [&](Value i) {
            const Var x = array_[i];
            if (by_value_) unsupported &= ~store.bits(x, base_);
            offered = {std::min(offered.min, store.min(x)), std::max(offered.max, store.max(x))};
            return unsupported != 0 || offered.min > wanted.min || offered.max < wanted.max;
        });
        if (!store.set_min(result_, offered.min, Lazy{lower_bound}) ||
            !store.set_max(result_, offered.max, Lazy{upper_bound})) {
            return false;
        }
        for (; unsupported != 0; unsupported &= unsupported - 1) {
            const std::uint64_t bit = std::countr_zero(unsupported);
            if (!store.remove(result_, base_ + static_cast<Value>(bit), Lazy{bit})) return false;
        }
        return true;
    }

    [[nodiscard]] bool apart(const Store& store, Var x) const {
        if (store.fixed(x)) return !store.contains(result_, store.value(x));
        if (store.fixed(result_)) return !store.contains(x, store.value(result_));
        if (by_value_) return (store.bits(x, base_) & store.bits(result_, base_)) == 0;
        return store.max(x) < store.min(result_) || store.min(x) > store.max(result_);
    }

    void explain_apart(const Store& store, Var x, Reason& reason) const {
        for (const auto& [a, b] : {std::pair(x, result_), std::pair(result_, x)}) {
            if (store.max(a) >= store.min(b)) continue;
            const Value cut =
                store.fixed(x) && b.same_as(result_) ? store.max(a) + 1 : store.min(b);
            return reason.add(a < cut, b >= cut);
        }
        for (const auto& [a, b] : {std::pair(x, result_), std::pair(result_, x)}) {
            if (store.fixed(a)) return reason.add(a == store.value(a), b != store.value(a));
        }
        reason.add(result_ >= store.min(result_), result_ <= store.max(result_));
        for (Value v = store.min(result_); v <= store.max(result_); ++v) {
            reason.add(store.contains(x, v) ? result_ != v : x != v);
        }
    }

    /// Once the index is known, the link's `to` keeps only what its `from` has.
    bool copy(Store& store, std::uint64_t what) const {
        const Link along = link(what);
        const Var from = along.from, to = along.to;
        if (!store.set_min(to, store.min(from), Lazy{what}) ||
            !store.set_max(to, store.max(from), Lazy{what + 1}))
            return false;
        std::uint64_t extra = by_value_ ? store.bits(to, base_) & ~store.bits(from, base_) : 0;
        for (; extra != 0; extra &= extra - 1) {
            const Value v = base_ + std::countr_zero(extra);
            if (!store.remove(to, v, [&](Reason& why) { why.add(from != v, along.chosen); }))
                return false;
        }
        return true;
    }

    Var result_, index_;
    Vars array_;
    Value base_;  // the value that bit 0 stands for
    bool by_value_;
    bool result_changed_ = true;  // since the positions were last checked
};

class Element final : public ElementFields {
public:
    using ElementFields::ElementFields;

    [[nodiscard]] bool check(Tuple values) const override {
        const Value index = values[size()];
        return index >= 0 && index < size() && values[index] == values.back();
    }
    [[nodiscard]] std::string kind() const override { return "element"; }
    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override {
        const Store& store = engine.store();
        const Var index = scope()[size()];
        const Var result = scope().back();
        post_range(engine, index, 0, size() - 1);
        std::vector<Value> constants;
        bool all_constant = true;
        for (int i = 0; i < size(); ++i) {
            if (store.is_true(index == i)) return engine.post(result == scope()[i]);
            all_constant = all_constant && (store.fixed(scope()[i]) || !store.contains(index, i));
            constants.push_back(store.min(scope()[i]));
        }
        if (all_constant) return post_lookup(engine, result, constants, index);
        engine.add<VariableElement>(result, copy_of(array()), index);
    }

private:
    [[nodiscard]] Value size() const { return std::ssize(scope()) - 2; }
};

}  // namespace

Constraint is_element(Var result, Vars array, Var index) {
    return make_constraint<Element>(joined(std::move(array), {index, result}));
}

}  // namespace bezzel
