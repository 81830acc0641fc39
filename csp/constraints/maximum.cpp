// A maximum is at least each of its arguments, which precedences see to, and at most one of them.
// A minimum is the maximum of the negatives, and an absolute value that of x and -x.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// `result` is at most one of the variables.
class ReachedByOne final : public Propagator {
public:
    ReachedByOne(Engine& engine, Var result, Vars vars)
        : Propagator(vars.size() <= 3 ? Cost::constant : Cost::linear),
          result_(result),
          vars_(std::move(vars)) {
        engine.wake_on(*this, result, On::min);
        for (const Var x : vars_) engine.wake_on(*this, x, On::max);
    }

    bool propagate(Store& store) override {
        if (store.max(vars_[top_]) >= store.max(result_) &&
            store.max(vars_[second_]) >= store.min(result_)) {
            return true;
        }
        find_top_two(store);
        if (!store.set_max(result_, store.max(vars_[top_]), Lazy{vars_.size()})) return false;
        if (store.max(vars_[second_]) >= store.min(result_)) return true;
        return store.set_min(vars_[top_], store.min(result_), Lazy{top_});
    }

    /// `raised` is the variable that had to reach the result, or one past the last.
    void explain(const Past& past, Atom wanted, std::uint64_t raised, Reason& reason) override {
        Value out_of_reach = 1 - (wanted.value - result_.offset);
        if (raised < vars_.size()) {
            out_of_reach = wanted.value + vars_[raised].offset;
            for (std::size_t i = 0; i < vars_.size(); ++i) {
                if (i != raised) out_of_reach = std::max(out_of_reach, past.max(vars_[i]) + 1);
            }
            reason.add(result_ >= out_of_reach);
        }
        for (std::size_t i = 0; i < vars_.size(); ++i) {
            if (i != raised) reason.add(vars_[i] < out_of_reach);
        }
    }

private:
    void find_top_two(const Store& store) {
        top_ = store.max(vars_[0]) >= store.max(vars_[1]) ? 0 : 1;
        second_ = 1 - top_;
        for (std::size_t i = 2; i < vars_.size(); ++i) {
            if (store.max(vars_[i]) <= store.max(vars_[second_])) continue;
            second_ = store.max(vars_[i]) > store.max(vars_[top_]) ? std::exchange(top_, i) : i;
        }
    }

    Var result_;
    Vars vars_;                         // two or more
    std::size_t top_ = 0, second_ = 1;  // those that last had the largest maxima
};

void post_maximum(Engine& engine, Var result, Vars vars) {
    const Store& store = engine.store();
    for (const Var x : vars) engine.post(x <= result);
    if (std::ranges::any_of(vars, [&](Var x) { return x.same_as(result); })) return;
    std::erase_if(vars,
                  [&](Var x) { return x.side == result.side || store.max(x) < store.min(result); });
    if (vars.empty()) return engine.add_clause({});
    if (vars.size() == 1) return engine.post(result == vars[0]);
    if (store.max(result) - store.min(result) > 1) {
        engine.add<ReachedByOne>(result, std::move(vars));
        return;
    }
    for (Value v = store.min(result); v <= store.max(result); ++v) {
        std::vector<Atom> clause{result < v};
        for (const Var x : vars) clause.push_back(x >= v);
        engine.add_clause(std::move(clause));
    }
}

/// The scope is the result and then the arguments, all negated for a minimum.
class Maximum final : public OperationFields {
public:
    Maximum(Vars scope, const char* kind)
        : OperationFields(std::move(scope), RuleKind::maximum), kind_(kind) {}

    [[nodiscard]] bool check(Tuple values) const override {
        return values.size() > 1 && values[0] == std::ranges::max(values.subspan(1));
    }
    [[nodiscard]] std::string kind() const override { return kind_; }
    void post(Engine& engine) const override {
        post_maximum(engine, result(), copy_of(operands()));
    }
    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

private:
    const char* kind_;
};

class AbsoluteValue final : public OperationFields {
public:
    using OperationFields::OperationFields;

    [[nodiscard]] bool check(Tuple values) const override {
        return values[0] == std::abs(values[1]);
    }
    [[nodiscard]] std::string kind() const override { return "abs"; }
    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override {
        constexpr Value most_mapped = 1024;
        const Var result = scope()[0];
        const Var x = scope()[1];
        const Store& store = engine.store();
        if (store.min(x) >= 0) return engine.post(result == x);
        if (store.max(x) <= 0) return engine.post(result == -x);
        if (engine.inference() == Inference::arc_consistency && store.size(x) <= most_mapped) {
            return post_mapping(engine, result, x, [](Value v) { return std::abs(v); });
        }
        engine.add_clause({result >= 0});
        engine.add_clause({x == 0, result > 0});
        post_maximum(engine, result, {x, -x});
    }
};

}  // namespace

Constraint is_max(Var result, Vars vars) {
    vars.insert(vars.begin(), result);
    return make_constraint<Maximum>(std::move(vars), "max");
}
Constraint is_min(Var result, Vars vars) {
    vars.insert(vars.begin(), result);
    return make_constraint<Maximum>(negated(std::move(vars)), "min");
}
Constraint is_abs(Var result, Var x) {
    return make_constraint<AbsoluteValue>(Vars{result, x}, RuleKind::absolute);
}

}  // namespace bezzel
