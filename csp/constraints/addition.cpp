// x + y + z = 0, the commonest equation after x = y. As two inequalities it would be woken twice
// for each change, and each would wake the other. Here one pass settles all six bounds.

#include <bezzel/csp/constraints/addition.hpp>

namespace bezzel {

namespace {

class Addition final : public Propagator {
public:
    Addition(Engine& engine, const std::array<Var, 3>& terms)
        : Propagator(Cost::constant), terms_(terms) {
        for (const Var x : terms) engine.wake_on(*this, x, On::bounds);
    }

    bool propagate(Store& store) override {
        const auto [x, y, z] = terms_;
        const Value widest = std::max({store.max(x) - store.min(x), store.max(y) - store.min(y),
                                       store.max(z) - store.min(z)});
        const Value room_above = -(store.min(x) + store.min(y) + store.min(z));
        if (widest == 0 && room_above == 0) return retire(store);
        bool exact = true;
        if (widest > room_above && !narrow(store, {x, y, z}, room_above, 0, exact)) return false;
        const Value room_below = store.max(x) + store.max(y) + store.max(z);
        if (widest > room_below && !narrow(store, {-x, -y, -z}, room_below, 3, exact)) return false;
        return !exact || settle();
    }

    /// `data` is the term whose maximum fell, plus 3 if the terms were negated.
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const auto view = [&](std::uint64_t i) {
            return data < 3 ? terms_.at(i % 3) : -terms_.at(i % 3);
        };
        const Var pruned = view(data);
        const Var a = view(data + 1);
        const Var b = view(data + 2);
        const Value most = pruned.offset - wanted.value;  // `wanted` says pruned <= most
        const Value least_a = std::max(past.root_min(a), -most - past.min(b));
        reason.add(a >= least_a, b >= -most - least_a);
    }

private:
    /// No view may rise by more than `room`. A bound that skips a hole is not `exact`.
    static bool narrow(Store& store, const std::array<Var, 3>& views, Value room,
                       std::uint64_t data, bool& exact) {
        for (const Var x : views) {
            const Value most = store.min(x) + room;
            if (most < store.max(x)) {
                if (!store.set_max(x, most, Lazy{data})) return false;
                exact = exact && store.max(x) == most;
            }
            ++data;
        }
        return true;
    }

    std::array<Var, 3> terms_;
};

}  // namespace

void post_addition(Engine& engine, const std::array<Var, 3>& terms) { engine.add<Addition>(terms); }

}  // namespace bezzel
