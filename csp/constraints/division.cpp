// Division rounds towards zero, so it can be worked out on magnitudes while clauses settle the
// sign. A remainder is what is left of the dividend after quotient times divisor.

#include <bezzel/csp/constraints/division.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// `q == x / y`, where none of them can be negative and a clause keeps `y` above 0.
class MagnitudeQuotient final : public Propagator {
public:
    MagnitudeQuotient(Engine& engine, Var q, Var x, Var y)
        : Propagator(Cost::constant), q_(q), x_(x), y_(y) {
        for (const Var v : {q, x, y}) engine.wake_on(*this, v, On::bounds);
    }

    bool propagate(Store& store) override { return not_above(store) && not_below(store); }

private:
    /// `q * y <= x`
    bool not_above(Store& store) const {
        const Value q = store.min(q_);
        const Value y = store.min(y_);
        const Value x = store.max(x_);
        return store.set_min(x_, clamped(Wide{q} * y), [&](Reason& why) {
            why.add(q_ >= q, y_ >= y);
        }) && store.set_max(q_, x / y, [&](Reason& why) {
            why.add(x_ < (x / y + 1) * y, y_ >= y);
        }) && (q == 0 || store.set_max(y_, x / q, [&](Reason& why) {
                   why.add(x_ < (x / q + 1) * q, q_ >= q);
               }));
    }

    /// `x < (q + 1) * y`
    bool not_below(Store& store) const {
        const Value q = store.max(q_) + 1;
        const Value y = store.max(y_);
        const Value x = store.min(x_);
        return store.set_max(x_, clamped(Wide{q} * y - 1),
                             [&](Reason& why) { why.add(q_ < q, y_ <= y); }) &&
               store.set_min(q_, x / y, [&](Reason& why) { why.add(x_ >= x / y * y, y_ <= y); }) &&
               store.set_min(y_, x / q + 1, [&](Reason& why) { why.add(x_ >= x / q * q, q_ < q); });
    }

    Var q_, x_, y_;
};

void post_magnitude_quotient(Engine& engine, Var q, Var x, Var y) {
    engine.add_clause({y >= 1});
    engine.add<MagnitudeQuotient>(q, x, y);
}

void post_magnitude_remainder(Engine& engine, Var rest, Var x, Var y) {
    const Store& store = engine.store();
    engine.post(rest < y);
    const Var q = engine.new_var(0, store.max(x) / std::max<Value>(store.min(y), 1));
    post_magnitude_quotient(engine, q, x, y);
    if (store.fixed(y)) return engine.post(x == store.value(y) * q + rest);
    const Var multiple = engine.new_var(0, store.max(x));
    engine.post(is_product(multiple, q, y));
    engine.post(x == multiple + rest);
}

class Division final : public OperationFields {
public:
    using OperationFields::OperationFields;

    [[nodiscard]] bool check(Tuple values) const override {
        return values[2] != 0 &&
               values[0] == (is_modulo() ? values[1] % values[2] : values[1] / values[2]);
    }
    [[nodiscard]] std::string kind() const override {
        return is_modulo() ? "remainder" : "quotient";
    }

    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void validate(const Model& model) const override {
        for (const Var x : scope()) bounds_of(model, x);  // the magnitudes must fit
    }

    void post(Engine& engine) const override {
        constexpr Value most_mapped = 256;
        const Store& store = engine.store();
        const Var result = scope()[0];
        const Var x = scope()[1];
        const Var y = scope()[2];
        if (store.is_true(y == 0) || (is_modulo() && result.same_as(y)))
            return engine.add_clause({});
        if (is_modulo() && store.fixed(y) && store.size(x) <= most_mapped) {
            return post_mapping(engine, result, x,
                                [by = store.value(y)](Value v) { return v % by; });
        }
        engine.add_clause({y != 0});
        post_sign_of_product(engine, result, x, is_modulo() ? Var(1) : y);
        const Vars sizes{magnitude(engine, result), magnitude(engine, x), magnitude(engine, y)};
        (is_modulo() ? post_magnitude_remainder : post_magnitude_quotient)(engine, sizes[0],
                                                                           sizes[1], sizes[2]);
    }

private:
    [[nodiscard]] bool is_modulo() const { return tag() == RuleKind::remainder; }
};

}  // namespace

Constraint is_quotient(Var result, Var x, Var y) {
    return make_constraint<Division>(Vars{result, x, y}, RuleKind::quotient);
}
Constraint is_remainder(Var result, Var x, Var y) {
    return make_constraint<Division>(Vars{result, x, y}, RuleKind::remainder);
}

}  // namespace bezzel
