// All values differ. Removing each taken value from the others is enough for correctness, and the
// stronger inferences in every_value.cpp, hall_intervals.cpp and hall_sets.cpp come on top.

#include <bitset>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/counting/every_value.hpp>
#include <bezzel/csp/propagation/counting/hall_intervals.hpp>
#include <bezzel/csp/propagation/counting/hall_sets.hpp>

namespace bezzel {

namespace {

/// Forward checking: a value that one variable takes is removed from the others.
class TakenValues final : public Propagator {
public:
    TakenValues(Engine& engine, Vars vars, std::optional<Value> shared)
        : Propagator(Cost::constant), vars_(std::move(vars)), shared_(shared), open_(vars_.size()) {
        for (int i = 0; i < std::ssize(vars_); ++i) {
            engine.react_to(*this, vars_[i], On::fixed, i);
            order_.push_back(i);
        }
        place_ = holders_ = order_;
    }

    bool propagate(Store& store) override {
        for (int i = 0; i < std::ssize(vars_); ++i) {
            if (store.fixed(vars_[i]) && !(take(store, i) && store.keep_going())) return false;
        }
        return true;
    }

    Reaction react(Store& store, const Event& /*event*/, int i) override {
        return take(store, i) ? Reaction::done : Reaction::failed;
    }

    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Var taker = vars_[data % at_minimum];
        reason.add(taker == past.min(taker));
        const Var moved = Var::of_side(wanted.side);
        if (data >= at_minimum) reason.add(moved >= past.min(moved));
    }

private:
    static constexpr std::uint64_t at_minimum = std::uint64_t{1} << 32;

    bool take(Store& store, int i) {
        if (static_cast<std::size_t>(place_[i]) >= open_) return true;
        store.set(open_, open_ - 1);
        const int last = order_[open_];
        std::swap(order_[place_[i]], order_[open_]);
        std::swap(place_[i], place_[last]);

        const Value taken = store.value(vars_[i]);
        if (taken == shared_) return true;
        std::size_t count = 0;  // a first pass without branches finds who has the value
        for (const int other : std::span(order_).first(open_)) {
            holders_[count] = other;
            count += store.contains(vars_[other], taken) ? 1 : 0;
        }
        for (const int other : std::span(holders_).first(count)) {
            if (!keep_off(store, vars_[other], taken, i)) return false;
        }
        return true;
    }

    /// Under learning a removal leaves a hole even at a bound, which a wide variable cannot afford.
    bool keep_off(Store& store, Var x, Value taken, int taker) const {
        constexpr Value wide = 256;
        if (store.max(x) - store.min(x) < wide || taken != store.min(x))
            return store.remove(x, taken, Lazy{static_cast<std::uint64_t>(taker)});
        return store.set_min(x, taken + 1, Lazy{static_cast<std::uint64_t>(taker) | at_minimum});
    }

    Vars vars_;
    std::optional<Value> shared_;
    std::vector<int> order_, place_;  // the first `open_` in this order have not taken a value yet
    std::size_t open_;
    std::vector<int> holders_;
};

bool lists_one_twice(Vars vars) {
    std::ranges::sort(vars, {}, [](Var x) { return std::pair(x.side, x.offset); });
    return std::ranges::adjacent_find(vars, &Var::same_as) != vars.end();
}

class AllDifferent final : public AllDifferentFields {
public:
    AllDifferent(Vars vars, Strength asked, std::optional<Value> shared)
        : AllDifferentFields(std::move(vars)) {
        strength = asked;
        except = shared;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        std::bitset<1024> seen;  // mostly the last ten bits are enough to tell the values apart
        bool alike = false;
        for (const Value v : values) {
            alike = alike || seen[v & 1023];
            seen[v & 1023] = true;
        }
        if (!alike) return true;
        std::vector<Value> sorted(values.begin(), values.end());
        if (except) std::erase(sorted, *except);
        std::ranges::sort(sorted);
        return std::ranges::adjacent_find(sorted) == sorted.end();
    }
    [[nodiscard]] std::string kind() const override {
        return except ? "all_different_except" : "all_different";
    }
    [[nodiscard]] bool is_all_different() const override { return !except; }

    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override {
        if (!except && lists_one_twice(scope())) return engine.add_clause({});
        engine.add<TakenValues>(scope(), except);
        const Strength chosen = strength_under(engine.inference());
        if (chosen == Strength::value) return;
        if (chosen == Strength::domain) return post_hall_sets(engine, scope());
        if (chosen == Strength::automatic) post_every_value_taken(engine, scope());
        post_hall_intervals(engine, scope(), chosen == Strength::automatic);
    }

private:
    [[nodiscard]] Strength strength_under(Inference inference) const {
        if (strength != Strength::automatic || inference == Inference::automatic) return strength;
        return inference == Inference::forward_checking ? Strength::value : Strength::domain;
    }
};

}  // namespace

Constraint all_different(Vars vars, Strength strength) {
    return make_constraint<AllDifferent>(std::move(vars), strength, std::nullopt);
}

Constraint all_different_except(Vars vars, Value shared) {
    return make_constraint<AllDifferent>(std::move(vars), Strength::value, shared);
}

}  // namespace bezzel
