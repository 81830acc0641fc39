// A sum of products of Booleans, as in block designs, cuts and quadratic assignments. Learning and
// the relaxation need a variable for each product to speak of. Plain search does not, and is spared
// that variable and its three clauses, which is most of the engine on such a model.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/quadratic_sum.hpp>

namespace bezzel {

namespace {

/// `coefficient` counts where both atoms hold. They may be the same.
struct Conjunction {
    Value coefficient;
    Atom a, b;
};

/// Keeps the range of the sum up to date event by event.
class QuadraticSum final : public Propagator {
public:
    QuadraticSum(Engine& engine, std::vector<Conjunction> terms, Interval allowed)
        : terms_(std::move(terms)), allowed_(allowed), open_((terms_.size() + 63) / 64) {
        for (int i = 0; i < std::ssize(terms_); ++i) {
            for (const Atom atom : {terms_[i].a, terms_[i].b})
                engine.react_to(*this, Var::of_side(atom.side), On::bounds, i);
            largest_ = std::max(largest_, std::abs(terms_[i].coefficient));
        }
    }

    bool start(Store& store) override {
        range_ = {0, 0};
        for (std::size_t i = 0; i < terms_.size(); ++i) {
            open_[i / 64] |= std::uint64_t{1} << i % 64;
            (terms_[i].coefficient > 0 ? range_.max : range_.min) += terms_[i].coefficient;
        }
        for (std::size_t i = 0; i < terms_.size(); ++i) close_if_known(store, i);
        return propagate(store);
    }

    Reaction react(Store& store, const Event& /*event*/, int i) override {
        if ((open_[i / 64] >> i % 64 & 1) == 0) return Reaction::done;
        const Interval before = range_;
        if (!close_if_known(store, i)) return narrow(store, i) ? Reaction::done : Reaction::failed;
        return (range_.min != before.min ? room_above() : room_below()) < largest_ ? Reaction::wake
                                                                                   : Reaction::done;
    }

    bool propagate(Store& store) override {
        if (room_above() < 0 || room_below() < 0) return store.fail();
        for (std::size_t word = 0; word < open_.size(); ++word) {
            for (std::uint64_t rest = open_[word]; rest != 0; rest &= rest - 1) {
                if (!narrow(store, 64 * word + std::countr_zero(rest))) return false;
            }
        }
        return true;
    }

private:
    /// How far the least sum may still rise, and the greatest fall.
    [[nodiscard]] Value room_above() const { return allowed_.max - range_.min; }
    [[nodiscard]] Value room_below() const { return range_.max - allowed_.min; }

    bool close_if_known(Store& store, std::size_t i) {
        const auto& [coefficient, a, b] = terms_[i];
        const bool holds = store.is_true(a) && store.is_true(b);
        if (!holds && !store.is_false(a) && !store.is_false(b)) return false;
        store.set(open_[i / 64], open_[i / 64] ^ std::uint64_t{1} << i % 64);
        Value& end = holds == (coefficient > 0) ? range_.min : range_.max;
        store.set(end, holds ? end + coefficient : end - coefficient);
        return true;
    }

    bool narrow(Store& store, std::size_t i) const {
        const auto& [coefficient, a, b] = terms_[i];
        const Value size = std::abs(coefficient);
        if (size > (coefficient > 0 ? room_below() : room_above()))
            return store.enforce(a) && store.enforce(b);
        if (size <= (coefficient > 0 ? room_above() : room_below())) return true;
        if (store.is_true(a) || a.same_as(b)) return store.enforce(!b);
        return !store.is_true(b) || store.enforce(!a);
    }

    std::vector<Conjunction> terms_;
    Interval allowed_;
    Value largest_ = 0;                // of the coefficients' sizes
    std::vector<std::uint64_t> open_;  // a bit for each term that `range_` takes as unknown
    Interval range_{};
};

/// For each step, the two atoms that make it 1; nothing if some step is of another kind.
std::vector<Conjunction> conjunctions_of(const Store& store, const Formula& formula) {
    std::vector<Conjunction> steps;
    steps.reserve(formula.steps().size());
    const auto is_variable = [&](const Formula::Form& form) {
        return form.constant == 0 && form.terms.size() == 1 && form.terms[0].first == 1 &&
               !formula.steps()[form.terms[0].second].call;
    };
    auto variable = formula.variables().begin();
    for (const auto& [call, factors] : formula.steps()) {
        if (!call) {
            const Var x = *variable++;
            if (store.min(x) < 0 || store.max(x) > 1) return {};
            steps.push_back({1, x >= 1, x >= 1});
        } else if (call->function == &function_of(RuleKind::product) &&
                   std::ranges::all_of(factors, is_variable)) {
            steps.push_back(
                {1, steps[factors[0].terms[0].second].a, steps[factors[1].terms[0].second].a});
        } else {
            return {};
        }
    }
    return steps;
}

}  // namespace

bool post_quadratic_sum(Engine& engine, const Formula& formula, Relation relation) {
    if (engine.store().learning() || relation == Relation::not_equal) return false;
    const std::vector<Conjunction> steps = conjunctions_of(engine.store(), formula);
    if (steps.empty()) return false;
    std::vector<Conjunction> terms;
    terms.reserve(formula.result().terms.size());
    for (const auto& [coefficient, step] : formula.result().terms) {
        if (coefficient != 0) terms.push_back({coefficient, steps[step].a, steps[step].b});
    }
    const Value bound = -formula.result().constant;
    engine.add<QuadraticSum>(std::move(terms),
                             Interval{relation == Relation::equal ? bound : -4 * max_value, bound});
    return true;
}

}  // namespace bezzel
