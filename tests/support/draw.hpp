// Seeded arguments for a constraint under test, with all that trips propagators up: negative
// values, holes, constants, views, empty lists and one variable in several places.

#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::testing {

class Draw {
public:
    /// With `wide`, most variables are declared two billion wide. The caller then narrows them to
    /// `domains`, but only after the constraint under test has been added.
    Draw(std::uint64_t seed, bool wide) : random_(seed), wide_(wide), tricky_(chance(2)) {}

    Value number(Value min, Value max) { return random_.between(min, max); }
    int size(int min, int max) { return static_cast<int>(number(min, max)); }
    /// True once in `times`.
    bool chance(int times) { return random_.below(times) == 0; }

    std::vector<Value> numbers(int count, Value min, Value max) {
        std::vector<Value> values(count);
        for (Value& value : values) value = number(min, max);
        return values;
    }

    /// A variable whose values lie from `min` to `max`. It is a constant once brute force would
    /// take too long otherwise.
    Var var(Value min, Value max) {
        if (tricky_ && chance(8)) return number(min, max);
        if (tricky_ && !drawn_.empty() && chance(4)) {
            const auto [old, range] = drawn_[random_.below(drawn_.size())];
            const Value room = (max - min) - (range.max - range.min);
            if (room >= 0 && chance(3)) return min + range.max - old;
            if (room >= 0) return old + (min - range.min + number(0, room));
        }
        std::vector<Value> values{number(min, max)};
        for (Value v = min; v <= max; ++v) {
            const bool fits = assignments_ * (std::ssize(values) + 1) <= most_assignments;
            if (v != values[0] && fits && !chance(5)) values.push_back(v);
        }
        assignments_ *= std::ssize(values);
        drawn_.push_back({view_with(Domain::of(values)), {min, max}});
        return drawn_.back().first;
    }

    Vars vars(int count, Value min, Value max) {
        return make_vars(count, [&](int) { return var(min, max); });
    }

    /// A statement about a new variable of two or three values.
    Atom atom() {
        const Var x = var(0, chance(2) ? 1 : 2);
        const Atom atom = chance(2) ? x == 1 : x >= 1;
        return chance(2) ? atom : !atom;
    }

    Model model;
    std::vector<Domain> domains{Domain(0, 0)};  ///< By variable number.

private:
    static constexpr Value most_assignments = 1500;
    static constexpr Value billion = 1'000'000'000;

    Var view_with(const Domain& values) {
        const bool flipped = tricky_ && chance(4);
        const Value shift = tricky_ && chance(3) ? number(-3, 3) : 0;
        const Var raw(flipped ? 1 : 0, flipped ? shift : -shift, 0);
        domains.push_back(values.seen_through(raw));
        const bool widened = !chance(4) && wide_;
        const Var x = model.int_var(widened ? Domain(-billion, billion) : domains.back());
        return (flipped ? -x : x) + shift;
    }

    Random random_;
    bool wide_;
    bool tricky_;
    Value assignments_ = 1;
    std::vector<std::pair<Var, Interval>> drawn_;
};

}  // namespace bezzel::testing
