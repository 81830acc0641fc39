#include <fmt/core.h>

#include <bezzel/csp/constraint.hpp>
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

class LambdaRule final : public Rule {
public:
    LambdaRule(Vars scope, std::function<bool(Tuple)> test)
        : Rule(std::move(scope)), test_(std::move(test)) {}
    [[nodiscard]] bool check(Tuple values) const override { return test_(values); }

private:
    std::function<bool(Tuple)> test_;
};

class AtomRule final : public Rule {
public:
    explicit AtomRule(Atom atom) : Rule({Var(atom.side, 0, atom.stamp)}), atom_(atom) {}

    [[nodiscard]] bool check(Tuple values) const override {
        if (atom_.is_bound()) return values[0] >= atom_.value;
        return (values[0] == atom_.value) == (atom_.op == Atom::Op::equal);
    }
    [[nodiscard]] std::string kind() const override { return "comparison"; }
    void post(Engine& engine) const override { engine.add_clause({atom_}); }
    [[nodiscard]] std::optional<Atom> as_atom() const override { return atom_; }
    [[nodiscard]] Constraint negation() const override { return !atom_; }

private:
    Atom atom_;
};

}  // namespace

bool Rule::propagate(Store& store) const {
    Var open;
    for (const Var x : scope_) {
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
        for (const Var x : scope_) {
            if (x.index() != open.index()) reason.add(x == store.value(x));
        }
    };
    std::vector<Value> values(scope_.size());
    int tried = 0;
    for (Value v = store.min(open); v <= store.max(open); v = store.next_value(open, v + 1)) {
        for (std::size_t i = 0; i < scope_.size(); ++i) {
            const Var x = scope_[i];
            values[i] = x.index() == open.index() ? x.from_raw(v) : store.value(x);
        }
        if (!check(values) && !store.remove(open, v, the_others)) return false;
        if (++tried % 256 == 0 && !store.keep_going()) return false;
    }
    return true;
}

void Rule::post(Engine& engine) const { engine.add<RulePropagator>(*this); }

void Rule::post_if(Engine& engine, Atom condition) const { engine.post_guarded(condition, *this); }

Constraint Rule::negation() const {
    return rule(scope_, [self = shared_from_this()](Tuple values) { return !self->check(values); });
}

Constraint::Constraint(Atom atom) : Constraint(make_constraint<AtomRule>(atom)) {}

Constraint rule(Vars scope, std::function<bool(Tuple)> test) {
    return make_constraint<LambdaRule>(std::move(scope), std::move(test));
}

}  // namespace bezzel
