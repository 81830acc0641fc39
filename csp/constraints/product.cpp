// A product is worked out on magnitudes, where it only grows with its factors; clauses settle the
// sign. Bounds are multiplied in 128 bits, so nothing overflows.

#include <cmath>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// `z == x * y`, where none of them can be negative.
class MagnitudeProduct final : public Propagator {
public:
    MagnitudeProduct(Engine& engine, Var z, Var x, Var y)
        : Propagator(Cost::constant), z_(z), x_(x), y_(y) {
        for (const Var v : {z, x, y}) engine.wake_on(*this, v, On::bounds);
    }

    bool propagate(Store& store) override {
        const auto minima = [&](Reason& why) { why.add(x_ >= store.min(x_), y_ >= store.min(y_)); };
        const auto maxima = [&](Reason& why) {
            if (store.max(y_) > 0) why.add(x_ <= store.max(x_));
            if (store.max(y_) == 0 || store.max(x_) > 0) why.add(y_ <= store.max(y_));
        };
        return store.set_min(z_, clamped(Wide{store.min(x_)} * store.min(y_)), minima) &&
               store.set_max(z_, clamped(Wide{store.max(x_)} * store.max(y_)), maxima) &&
               bound_factor(store, x_, y_) && bound_factor(store, y_, x_);
    }

private:
    bool bound_factor(Store& store, Var x, Var y) const {
        if (const Value low = store.min(y); Wide{store.max(x)} * low > store.max(z_)) {
            const Value most = store.max(z_) / low;
            const auto why = [&](Reason& reason) { reason.add(y >= low, z_ < (most + 1) * low); };
            if (!store.set_max(x, most, why)) return false;
        }
        if (const Value high = store.max(y);
            high > 0 && Wide{store.min(x)} * high < store.min(z_)) {
            const Value least = (store.min(z_) + high - 1) / high;
            return store.set_min(x, least,
                                 [&](Reason& why) { why.add(y <= high, z_ > (least - 1) * high); });
        }
        return true;
    }

    Var z_, x_, y_;
};

/// `z == x * x`, where neither can be negative.
class MagnitudeSquare final : public Propagator {
public:
    MagnitudeSquare(Engine& engine, Var z, Var x) : Propagator(Cost::constant), z_(z), x_(x) {
        for (const Var v : {z, x}) engine.wake_on(*this, v, On::bounds);
    }

    bool propagate(Store& store) override {
        if (square(store.min(x_)) < store.min(z_)) {
            const Value below = root(store.min(z_) - 1);
            if (!store.set_min(x_, below + 1, z_ > square(below))) return false;
        }
        if (square(store.max(x_)) > store.max(z_)) {
            const Value most = root(store.max(z_));
            if (!store.set_max(x_, most, z_ < square(most + 1))) return false;
        }
        const Value low = square(store.min(x_));
        const Value high = square(store.max(x_));
        if (!store.set_min(z_, low, x_ >= store.min(x_)) ||
            !store.set_max(z_, high, x_ <= store.max(x_)))
            return false;
        return store.min(z_) != low || store.max(z_) != high || z_.index() == x_.index() ||
               settle();
    }

private:
    static Value square(Value v) { return clamped(Wide{v} * v); }
    /// Rounded down.
    static Value root(Value v) {
        auto root = static_cast<Value>(std::sqrt(static_cast<double>(v))) + 1;
        while (square(root) > v) --root;
        return root;
    }

    Var z_, x_;
};

class Product final : public OperationFields {
public:
    using OperationFields::OperationFields;

    [[nodiscard]] bool check(Tuple values) const override {
        return values[0] == Wide{values[1]} * values[2];
    }
    [[nodiscard]] std::string kind() const override { return "product"; }
    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void validate(const Model& model) const override {
        for (const Var x : scope()) bounds_of(model, x);  // the magnitudes must fit
    }

    void post(Engine& engine) const override {
        const Store& store = engine.store();
        const Var z = scope()[0];
        Var x = scope()[1];
        Var y = scope()[2];
        if (store.size(x) > store.size(y)) std::swap(x, y);
        if (store.fixed(x)) return engine.post(z == store.value(x) * y);
        if (x.same_as(y)) {
            engine.add_clause({z >= 0});
            engine.add<MagnitudeSquare>(z, magnitude(engine, x));
            return;
        }
        if (is_boolean(store, x) && is_boolean(store, y)) {
            post_range(engine, z, 0, 1);
            engine.add_clause({z <= 0, x >= 1});
            engine.add_clause({z <= 0, y >= 1});
            return engine.add_clause({z >= 1, x <= 0, y <= 0});
        }
        post_sign_of_product(engine, z, x, y);
        const Vars sizes{magnitude(engine, z), magnitude(engine, x), magnitude(engine, y)};
        engine.add<MagnitudeProduct>(sizes[0], sizes[1], sizes[2]);
    }

private:
    static bool is_boolean(const Store& store, Var x) {
        return store.min(x) == 0 && store.max(x) == 1;
    }
};

}  // namespace

Constraint is_product(Var result, Var x, Var y) {
    return make_constraint<Product>(Vars{result, x, y}, RuleKind::product);
}

}  // namespace bezzel
