#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/equality.hpp>

namespace bezzel {

namespace {

class SameHoles final : public Propagator {
public:
    SameHoles(Engine& engine, BoolVar condition, Var x, Var y)
        : Propagator(Cost::constant), condition_(condition), vars_{x, y} {
        for (int i = 0; i < 2; ++i) {
            engine.react_to(*this, vars_[i], On::hole, i);
            if (!condition.is_constant()) engine.wake_on(*this, vars_[i], On::fixed);
        }
        engine.wake_on(*this, condition, On::min);
    }

    Reaction react(Store& store, const Event& event, int i) override {
        if (store.min(condition_) == 1) {
            return copy_hole(store, i, vars_[i].from_raw(event.value)) ? Reaction::done
                                                                       : Reaction::failed;
        }
        return store.fixed(vars_[1 - i]) ? Reaction::wake : Reaction::done;
    }

    bool propagate(Store& store) override {
        if (store.max(condition_) == 0) return retire(store);
        for (int i = 0; i < 2; ++i) {
            const Var x = vars_[i];
            const Var y = vars_[1 - i];
            const Value v = store.min(x);
            if (store.fixed(x) && !store.contains(y, v)) {
                return store.set_max(condition_, 0, [&](Reason& why) { why.add(x == v, y != v); });
            }
            if (store.min(condition_) == 1 && !copy_holes(store, i)) return false;
        }
        return true;
    }

private:
    bool copy_hole(Store& store, int from, Value v) {
        return store.remove(vars_[1 - from], v,
                            [&](Reason& why) { why.add(vars_[from] != v, condition_); });
    }

    /// Over a wide range the bounds alone do the work, and stay right: they skip holes.
    bool copy_holes(Store& store, int from) {
        constexpr Value widest = 4096;
        const Value max = std::min(store.max(vars_[0]), store.max(vars_[1]));
        Value v = std::max(store.min(vars_[0]), store.min(vars_[1]));
        for (const bool narrow = max - v <= widest; narrow && v <= max; v += 64) {
            std::uint64_t extra = store.bits(vars_[1 - from], v) & ~store.bits(vars_[from], v);
            for (; extra != 0; extra &= extra - 1) {
                if (!copy_hole(store, from, v + std::countr_zero(extra))) return false;
            }
        }
        return true;
    }

    BoolVar condition_;
    std::array<Var, 2> vars_;
};

class Different final : public Propagator {
public:
    Different(Engine& engine, BoolVar condition, Var x, Var y)
        : Propagator(Cost::constant), x_(x), y_(y), condition_(condition) {
        engine.react_to(*this, x, On::fixed, 0);
        engine.react_to(*this, y, On::fixed, 0);
        engine.react_to(*this, condition, On::min, 0);
    }

    Reaction react(Store& store, const Event& /*event*/, int /*tag*/) override {
        return propagate(store) ? Reaction::done : Reaction::failed;
    }

    bool propagate(Store& store) override {
        const auto [known, other] = store.fixed(x_) ? std::pair(x_, y_) : std::pair(y_, x_);
        if (!store.fixed(known)) return true;
        const Atom taken = known == store.value(known);
        const Atom clash = other == store.value(known);
        if (store.min(condition_) == 1) {
            return store.enforce(!clash, [&](Reason& why) { why.add(taken, condition_); });
        }
        return !store.is_true(clash) ||
               store.set_max(condition_, 0, [&](Reason& why) { why.add(taken, clash); });
    }

private:
    Var x_, y_;
    BoolVar condition_;
};

/// For two Booleans the clauses say it all, and say it faster.
bool both_two_valued(const Store& store, Var x, Var y) {
    return store.two_valued(x.index()) && store.two_valued(y.index());
}

}  // namespace

void post_same_holes(Engine& engine, Atom condition, Var x, Var y) {
    if (!both_two_valued(engine.store(), x, y))
        engine.add<SameHoles>(engine.indicator(condition), x, y);
}

void post_different(Engine& engine, Atom condition, Var x, Var y) {
    if (!both_two_valued(engine.store(), x, y)) {
        engine.add<Different>(engine.indicator(condition), x, y);
        return;
    }
    for (const Value v : {engine.store().min(x), engine.store().max(x)})
        engine.add_clause({!condition, x != v, y != v});
}

}  // namespace bezzel
