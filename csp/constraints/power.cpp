// The magnitude of a power grows with both base and exponent, so bisection finds their bounds.
// Clauses see to the sign and to the odd cases: a base of 0 or 1, and exponents up to 0.

#include <bezzel/csp/constraints/division.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// For arguments that are not negative. What is too large comes out above every domain.
Value capped_power(Value base, Value exponent) {
    return power_of(base, exponent).value_or(2 * max_value);
}

/// The first number from `low` to `high` that passes the rising test, or `high + 1`.
Value first_to_pass(Value low, Value high, auto test) {
    if (test(low)) return low;
    if (!test(high)) return high + 1;
    while (high - low > 1) {
        const Value middle = low + (high - low) / 2;
        (test(middle) ? high : low) = middle;
    }
    return high;
}

/// `z == base ^ exponent` for a base that is not negative and an exponent above 0.
class MagnitudePower final : public Propagator {
public:
    MagnitudePower(Engine& engine, Var z, Var base, Var exponent)
        : Propagator(Cost::constant), z_(z), base_(base), exponent_(exponent) {
        for (const Var x : {z, base, exponent}) engine.wake_on(*this, x, On::bounds);
    }

    bool propagate(Store& store) override {
        const Interval b{store.min(base_), store.max(base_)};
        const Interval e{store.min(exponent_), store.max(exponent_)};
        const Interval z{store.min(z_), store.max(z_)};
        if (e.min < 0 || (e.min == 0 && b.min == 0)) {  // not yet rising, but still bounded
            return store.set_max(z_,
                                 capped_power(std::max<Value>(b.max, 1), std::max<Value>(e.max, 0)),
                                 [&](Reason& why) { why.add(base_ <= b.max, exponent_ <= e.max); });
        }
        const Atom rising = e.min > 0 ? exponent_ > 0 : base_ > 0;
        const auto because = [&](Atom first, Atom second) {
            return [=, this](Reason& why) { why.add(first, second, rising, exponent_ >= 0); };
        };
        const auto base_reaches = [&](Value v) { return capped_power(v, e.max) >= z.min; };
        const auto base_exceeds = [&](Value v) { return capped_power(v, e.min) > z.max; };
        const auto exponent_reaches = [&](Value v) { return capped_power(b.max, v) >= z.min; };
        const auto exponent_exceeds = [&](Value v) { return capped_power(b.min, v) > z.max; };
        return store.set_min(z_, capped_power(b.min, e.min),
                             because(base_ >= b.min, exponent_ >= e.min)) &&
               store.set_max(z_, capped_power(b.max, e.max),
                             because(base_ <= b.max, exponent_ <= e.max)) &&
               store.set_min(base_, first_to_pass(b.min, b.max, base_reaches),
                             because(z_ >= z.min, exponent_ <= e.max)) &&
               store.set_max(base_, first_to_pass(b.min, b.max, base_exceeds) - 1,
                             because(z_ <= z.max, exponent_ >= e.min)) &&
               store.set_min(exponent_, first_to_pass(e.min, e.max, exponent_reaches),
                             because(z_ >= z.min, base_ <= b.max)) &&
               store.set_max(exponent_, first_to_pass(e.min, e.max, exponent_exceeds) - 1,
                             because(z_ <= z.max, base_ >= b.min));
    }

private:
    Var z_, base_, exponent_;
};

/// An atom that holds exactly when `x` is odd.
Atom oddness(Engine& engine, Var x) {
    if (engine.store().fixed(x)) return engine.store().value(x) % 2 == 0 ? never : always;
    const BoolVar odd = engine.new_bool();
    engine.post(is_remainder(odd, magnitude(engine, x), 2));
    return odd;
}

class Power final : public OperationFields {
public:
    using OperationFields::OperationFields;

    [[nodiscard]] bool check(Tuple values) const override {
        return values[0] == power_of(values[1], values[2]);
    }
    [[nodiscard]] std::string kind() const override { return "power"; }

    void validate(const Model& model) const override {
        for (const Var x : scope()) bounds_of(model, x);  // the magnitudes must fit
    }

    void post(Engine& engine) const override {
        const Var result = scope()[0];
        const Var base = scope()[1];
        const Var exponent = scope()[2];
        if (engine.store().is_true(exponent == 2))
            return engine.post(is_product(result, base, base));
        engine.add_clause({base < 0, result >= 0});
        if (engine.store().min(base) < 0) {
            const Atom odd = oddness(engine, exponent);
            engine.add_clause({odd, result >= 0});
            engine.add_clause({!odd, base > 0, result <= 0});
        }
        const Var result_size = magnitude(engine, result);
        const Var base_size = magnitude(engine, base);
        engine.add_clause({exponent != 0, result == 1});
        engine.add_clause({exponent >= 0, base != 0});
        engine.add_clause({exponent >= 0, base_size <= 1, result == 0});
        engine.add_clause({exponent >= 0, base_size != 1, result_size == 1});
        engine.add<MagnitudePower>(result_size, base_size, exponent);
    }
};

}  // namespace

std::optional<Value> power_of(Value base, Value exponent) {
    if (base == 0 && exponent < 0) return std::nullopt;
    if (base == 0) return exponent == 0 ? 1 : 0;
    if (base == 1 || base == -1) return exponent % 2 == 0 ? 1 : base;
    Wide power = exponent < 0 ? 0 : 1;
    for (; exponent > 0; --exponent) {
        power *= base;
        if (power > max_value || power < -max_value) return std::nullopt;
    }
    return static_cast<Value>(power);
}

Constraint is_power(Var result, Var base, Var exponent) {
    return make_constraint<Power>(Vars{result, base, exponent}, RuleKind::power);
}

}  // namespace bezzel
