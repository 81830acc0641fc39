// How a rule takes part in propagation if it says nothing but its definition.

#include <fmt/core.h>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

/// Runs a rule's own `propagate` after any change in its scope.
class RulePropagator final : public Propagator {
public:
    RulePropagator(Engine& engine, const Rule& rule) : rule_(rule.shared_from_this()) {
        for (const Var x : rule.scope()) engine.wake_on(*this, x, On::domain);
    }

    bool propagate(Store& store) override {
        if (!rule_->propagate(store)) return false;
        // A rule's own propagate need not be complete: the definition has the last word.
        store.spend(values_.size() / 8);  // as far as it read last time
        values_.clear();
        for (const Var x : rule_->scope()) {
            if (!store.fixed(x)) return true;
            values_.push_back(store.value(x));
        }
        return rule_->check(values_) ? retire(store) : store.fail();
    }

private:
    std::shared_ptr<const Rule> rule_;
    std::vector<Value> values_;
};

}  // namespace

bool Rule::propagate(Store& store) const {
    Var open;
    for (const Var x : scope()) {
        if (store.fixed(x) || x.index() == open.index()) continue;
        if (!open.is_constant()) return true;  // two variables are still open
        open = Var::numbered(x.index());
    }
    if (open.is_constant()) return true;
    if (store.size(open) > Domain::max_listed) {
        throw Error(
            fmt::format("the constraint '{}' must try every value of a variable, and {} is over "
                        "the limit of {}",
                        kind(), store.size(open), Domain::max_listed));
    }
    const auto the_others = [&](Reason& reason) {
        for (const Var x : scope()) {
            if (x.index() != open.index()) reason.add(x == store.value(x));
        }
    };
    std::vector<Value> values(scope().size());
    int tried = 0;
    for (Value v = store.min(open); v <= store.max(open); v = store.next_value(open, v + 1)) {
        for (std::size_t i = 0; i < scope().size(); ++i) {
            const Var x = scope()[i];
            values[i] = x.index() == open.index() ? x.from_raw(v) : store.value(x);
        }
        store.spend(1 + values.size() / 8);
        if (!check(values) && !store.remove(open, v, the_others)) return false;
        if (++tried % 256 == 0 && !store.keep_going()) return false;
    }
    return true;
}

void Rule::post(Engine& engine) const { engine.add<RulePropagator>(*this); }

void Rule::post_if(Engine& engine, Atom condition) const { engine.post_guarded(condition, *this); }

}  // namespace bezzel
