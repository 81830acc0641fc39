// A sum can be at most its bound only if the terms' minima leave some slack, and no term may rise
// by more than that slack. Reasons are lazy, since they are as long as the sum and few are ever
// asked for, and they spend any slack that is left over on naming fewer and weaker bounds.

#include <bezzel/csp/constraints/sum.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

/// `Number` holds any partial sum. A `Running` sum keeps its slack up to date event by event,
/// which pays once it has more than a few terms.
template <class Number, bool Running>
class SumAtMost final : public Propagator {
public:
    SumAtMost(Engine& engine, BoolVar condition, const Sum& sum)
        : Propagator(Running ? Cost::linear : Cost::constant),
          condition_(condition),
          bound_(static_cast<Number>(sum.bound)) {
        const Store& store = engine.store();
        items_.reserve(sum.terms.size());
        for (const auto& [coefficient, x] : sum.terms) {
            items_.push_back(
                {Number{coefficient} * (store.max(x) - store.min(x)), coefficient, x.side});
        }
        std::ranges::sort(items_, {},
                          [](const Item& item) { return std::pair(-item.reach, item.side); });
        for (int i = 0; i < std::ssize(items_); ++i) {
            if (Running) {
                engine.react_to(*this, items_[i].var(), On::min, i);
            } else {
                engine.wake_on(*this, items_[i].var(), On::min);
            }
        }
        engine.wake_on(*this, condition, On::min);
    }

    bool start(Store& store) override {
        if constexpr (Running) store.set(slack_, slack_in(store));
        return propagate(store);
    }

    Reaction react(Store& store, const Event& event, int i) override {
        if constexpr (Running)
            store.set(slack_, slack_ - items_[i].coefficient * (event.value - event.old));
        const bool tight =
            slack_ < 0 || (slack_ < items_.front().reach && store.min(condition_) == 1);
        return tight ? Reaction::wake : Reaction::done;
    }

    bool propagate(Store& store) override {
        if (store.max(condition_) == 0) return retire(store);
        const Number slack = Running ? slack_ : slack_in(store);
        if (slack < 0) return store.set_max(condition_, 0, Lazy{items_.size()});
        if (store.min(condition_) == 0) return true;

        std::size_t i = first_open_;
        if (Running) {
            while (i < items_.size() && store.fixed(items_[i].var())) ++i;
            if (i != first_open_) store.set(first_open_, i);
        }
        for (; i < items_.size() && items_[i].reach > slack; ++i) {
            const Var x = items_[i].var();
            const Number coefficient = items_[i].coefficient;
            if (coefficient * (store.max(x) - store.min(x)) <= slack) continue;
            const auto rise = static_cast<Value>(coefficient == 1 ? slack : slack / coefficient);
            if (!store.set_max(x, store.min(x) + rise, Lazy{i})) return false;
        }
        return true;
    }

    /// `pruned` is the term whose maximum fell, or one past the last for the condition.
    void explain(const Past& past, Atom wanted, std::uint64_t pruned, Reason& reason) override {
        std::vector<Atom>& atoms = reason.atoms();
        const std::size_t first = atoms.size();
        Number spare = -bound_ - 1;  // by how much more than is needed the sum would be too large
        for (std::size_t i = items_.size(); i-- > 0;) {
            const Var x = items_[i].var();
            const Value min = i == pruned ? 1 - wanted.value : past.min(x);
            spare += Number{items_[i].coefficient} * min;
            // Until the next loop, an atom's `side` holds the number of its term.
            if (i != pruned && min > past.root_min(x)) atoms.push_back({min, static_cast<int>(i)});
        }
        std::size_t kept = first;
        for (std::size_t k = first; k < atoms.size(); ++k) {
            const Item& item = items_[atoms[k].side];
            const Number rise =
                Number{item.coefficient} * (atoms[k].value - past.root_min(item.var()));
            if (rise <= spare) {
                spare -= rise;
            } else {
                atoms[kept++] = atoms[k];
            }
        }
        atoms.resize(kept);
        for (Atom& atom : std::span(atoms).subspan(first)) {
            const Item& item = items_[atom.side];
            const Number steps = spare < item.coefficient ? 0 : spare / item.coefficient;
            spare -= steps * item.coefficient;
            atom = {atom.value - static_cast<Value>(steps), item.side};
        }
        if (pruned < items_.size()) reason.add(condition_);
    }

private:
    struct Item {
        Number reach;  // the most that this term can ever rise
        Value coefficient;
        int side;

        [[nodiscard]] Var var() const { return {side, 0}; }
    };

    [[nodiscard]] Number slack_in(const Store& store) const {
        Number slack = bound_;
        for (const Item& item : items_) slack -= Number{item.coefficient} * store.lower(item.side);
        return slack;
    }

    std::vector<Item> items_;  // by falling reach
    BoolVar condition_;
    Number bound_;
    Number slack_ = 0;
    std::size_t first_open_ = 0;
};

/// Waits until one variable is left, and removes the value that would make the sum equal.
class SumNotEqual final : public Propagator {
public:
    SumNotEqual(Engine& engine, BoolVar condition, Sum sum)
        : condition_(condition), sum_(std::move(sum)) {
        for (const Term& term : sum_.terms) engine.wake_on(*this, term.var, On::fixed);
        engine.wake_on(*this, condition, On::min);
    }

    bool propagate(Store& store) override {
        const Term* open = nullptr;
        Wide rest = sum_.bound;
        for (const Term& term : sum_.terms) {
            if (store.fixed(term.var)) {
                rest -= Wide{term.coefficient} * store.value(term.var);
            } else if (std::exchange(open, &term) != nullptr) {
                return true;
            }
        }
        const auto why = [&](Reason& reason) {
            for (const Term& term : sum_.terms) {
                if (&term != open) reason.add(term.var == store.value(term.var));
            }
            if (open != nullptr) reason.add(condition_);
        };
        if (open == nullptr) return rest != 0 || store.set_max(condition_, 0, why);
        if (store.min(condition_) == 0 || rest % open->coefficient != 0) return true;
        return store.remove(open->var, clamped(rest / open->coefficient), why);
    }

private:
    BoolVar condition_;
    Sum sum_;
};

/// What is narrowed as the sum is posted, the constraints after it start from. Left for later, each
/// such change would set off a wave of its own through all of them.
void narrow_at_once(Engine& engine, const Sum& sum) {
    const Store& store = engine.store();
    Wide slack = sum.bound;
    for (const auto& [coefficient, x] : sum.terms) slack -= Wide{coefficient} * store.min(x);
    for (const auto& [coefficient, x] : sum.terms) {
        if (slack < 0 || Wide{coefficient} * (store.max(x) - store.min(x)) <= slack) continue;
        engine.add_clause({x <= store.min(x) + static_cast<Value>(slack / coefficient)});
    }
}

}  // namespace

void post_sum_at_most(Engine& engine, Atom condition, const Sum& sum) {
    const Store& store = engine.store();
    if (store.is_true(condition)) narrow_at_once(engine, sum);
    const BoolVar on = engine.indicator(condition);
    Wide largest = sum.bound < 0 ? -sum.bound : sum.bound;
    for (const auto& [coefficient, x] : sum.terms) {
        largest += Wide{coefficient} * (1 + std::max(store.max(x), -store.min(x)));
    }
    constexpr std::size_t longest_recomputed = 4;
    if (largest > 2 * max_value) {
        engine.add<SumAtMost<Wide, false>>(on, sum);
    } else if (sum.terms.size() > longest_recomputed) {
        engine.add<SumAtMost<Value, true>>(on, sum);
    } else {
        engine.add<SumAtMost<Value, false>>(on, sum);
    }
}

void post_sum_not_equal(Engine& engine, Atom condition, const Sum& sum) {
    engine.add<SumNotEqual>(engine.indicator(condition), sum);
}

}  // namespace bezzel
