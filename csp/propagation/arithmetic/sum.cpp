// A sum can be at most its bound only if the terms' minima leave some slack, and no term may rise
// by more than that slack. Reasons are lazy, since they are as long as the sum and few are ever
// asked for, and they spend any slack that is left over on naming fewer and weaker bounds.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>
#include <bezzel/csp/propagation/arithmetic/sum.hpp>

namespace bezzel {

namespace {

/// Adding up this many terms anew is quicker than keeping any books on them.
constexpr std::size_t few_terms = 4;

/// The terms of a sum, and what follows from its being at most a bound. An equation is that in two
/// *ways*: way 0 is the sum as it stands, and way 1 has every term and the bound negated.
/// `Number` holds any partial sum.
template <class Number>
class SumBounds : public Propagator {
public:
    SumBounds(Cost cost, const Store& store, BoolVar condition, const Sum& sum)
        : Propagator(cost), condition_(condition), bound_(static_cast<Number>(sum.bound)) {
        items_.reserve(sum.terms.size());
        for (const auto& [coefficient, x] : sum.terms) {
            items_.push_back(
                {Number{coefficient} * (store.max(x) - store.min(x)), coefficient, x.side});
        }
        std::ranges::sort(items_, {},
                          [](const Item& item) { return std::pair(-item.reach, item.side); });
    }

    /// `data` holds the way, and the term whose maximum fell, or one past the last for the
    /// condition.
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const int way = static_cast<int>(data % 2);
        const std::size_t pruned = data / 2;
        std::vector<Atom>& atoms = reason.atoms();
        const std::size_t first = atoms.size();
        Number spare = -bound(way) - 1;  // by how much more than is needed the sum is too large
        for (std::size_t i = items_.size(); i-- > 0;) {
            const Var x = items_[i].var(way);
            const Value min = i == pruned ? 1 - wanted.value : past.min(x);
            spare += Number{items_[i].coefficient} * min;
            // Until the next loop, an atom's `side` holds the number of its term.
            if (i != pruned && min > past.root_min(x)) atoms.push_back({min, static_cast<int>(i)});
        }
        std::size_t kept = first;
        for (std::size_t k = first; k < atoms.size(); ++k) {
            const Item& item = items_[atoms[k].side];
            const Number rise =
                Number{item.coefficient} * (atoms[k].value - past.root_min(item.var(way)));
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
            atom = {atom.value - static_cast<Value>(steps), item.side ^ way};
        }
        if (pruned < items_.size()) reason.add(condition_);
    }

    void row_behind(std::uint64_t data, Inequality& row) const override {
        const int way = static_cast<int>(data % 2);
        row = {.bound = bound(way), .conditions = {condition_}};
        for (const Item& item : items_) row.terms.push_back({item.coefficient, item.var(way)});
    }

protected:
    struct Item {
        Number reach;  // the most that this term can ever rise
        Value coefficient;
        int side;

        [[nodiscard]] Var var(int way) const { return Var::of_side(side ^ way); }
        [[nodiscard]] Number width(const Store& store) const {
            return Number{coefficient} * (store.max(var(0)) - store.min(var(0)));
        }
    };

    [[nodiscard]] Number bound(int way) const { return way == 0 ? bound_ : -bound_; }

    [[nodiscard]] Number slack_in(const Store& store, int way) const {
        Number slack = bound(way);
        for (const Item& item : items_)
            slack -= Number{item.coefficient} * store.min(item.var(way));
        return slack;
    }

    bool switch_off(Store& store, int way) const {
        return store.set_max(condition_, 0, Lazy{2 * items_.size() + way});
    }

    /// Lets term `i` rise by no more than `slack`.
    bool cap(Store& store, std::size_t i, int way, Number slack) const {
        const Var x = items_[i].var(way);
        const Number coefficient = items_[i].coefficient;
        const auto rise = static_cast<Value>(coefficient == 1 ? slack : slack / coefficient);
        return store.set_max(x, store.min(x) + rise, Lazy{2 * i + way});
    }

    std::vector<Item> items_;  // by falling reach
    BoolVar condition_;
    Number bound_;
};

/// Adds up its few terms anew each time. As an equation, it goes to and fro between the two ways
/// until both are content, so that the others hear only of the outcome.
template <class Number, int Ways>
class ShortSum final : public SumBounds<Number> {
public:
    ShortSum(Engine& engine, BoolVar condition, const Sum& sum)
        : SumBounds<Number>(Cost::constant, engine.store(), condition, sum) {
        for (const auto& item : this->items_)
            engine.wake_on(*this, item.var(0), Ways == 2 ? On::bounds : On::min);
        engine.wake_on(*this, condition, On::min);
    }

    bool propagate(Store& store) override {
        if (store.max(this->condition_) == 0) return this->retire(store);
        if (std::is_same_v<Number, Value>) pass_fixed_terms(store);
        Number slack = this->bound(0) - passed_;
        Number width = 0;
        Number widest = 0;
        for (const auto& item : std::span(this->items_).subspan(first_open_)) {
            slack -= Number{item.coefficient} * store.min(item.var(0));
            width += item.width(store);
            widest = std::max(widest, item.width(store));
        }
        if (Ways == 1 && width <= slack) return this->retire(store);

        int way = 0;
        constexpr int most_rounds = 8;  // bounds that creep must let the engine look at the clock
        for (int round = 0; round < most_rounds; ++round) {
            if (Ways == 2) {  // the two slacks add up to the width; the smaller one goes next
                way ^= width - slack < slack ? 1 : 0;
                slack = std::min(slack, width - slack);
            }
            if (widest <= slack) return !this->condition_.is_constant() || this->settle();
            if (slack < 0) return this->switch_off(store, way);
            if (store.min(this->condition_) == 0) return true;
            width = widest = 0;
            for (std::size_t i = first_open_; i < this->items_.size(); ++i) {
                const auto& item = this->items_[i];
                if (item.width(store) > slack && !this->cap(store, i, way, slack)) return false;
                width += item.width(store);
                widest = std::max(widest, item.width(store));
            }
        }
        return true;
    }

private:
    void pass_fixed_terms(Store& store) {
        if (this->items_.size() <= few_terms) return;
        std::size_t i = first_open_;
        Value passed = passed_;
        for (; i < this->items_.size() && store.fixed(this->items_[i].var(0)); ++i)
            passed += this->items_[i].coefficient * store.value(this->items_[i].var(0));
        if (i == first_open_) return;
        store.set(first_open_, i);
        store.set(passed_, passed);
    }

    std::size_t first_open_ = 0;
    Value passed_ = 0;  // the sum of the terms before that one
};

/// Keeps its slack up to date event by event, which pays once it has more than a few terms.
class LongSum final : public SumBounds<Value> {
public:
    LongSum(Engine& engine, BoolVar condition, const Sum& sum)
        : SumBounds(Cost::linear, engine.store(), condition, sum) {
        for (int i = 0; i < std::ssize(items_); ++i)
            engine.react_to(*this, items_[i].var(0), On::min, i);
        engine.wake_on(*this, condition, On::min);
    }

    bool start(Store& store) override {
        store.set(slack_, slack_in(store, 0));
        return propagate(store);
    }

    Reaction react(Store& store, const Event& event, int i) override {
        store.set(slack_, slack_ - items_[i].coefficient * (event.value - event.old));
        const bool tight =
            slack_ < 0 || (slack_ < items_.front().reach && store.min(condition_) == 1);
        return tight ? Reaction::wake : Reaction::done;
    }

    bool propagate(Store& store) override {
        if (store.max(condition_) == 0) return retire(store);
        if (slack_ < 0) return switch_off(store, 0);
        if (store.min(condition_) == 0) return true;

        std::size_t i = first_open_;
        while (i < items_.size() && store.fixed(items_[i].var(0))) ++i;
        if (i != first_open_) store.set(first_open_, i);
        for (; i < items_.size() && items_[i].reach > slack_; ++i) {
            if (items_[i].width(store) > slack_ && !cap(store, i, 0, slack_)) return false;
        }
        return true;
    }

private:
    Value slack_ = 0;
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

bool needs_128_bits(const Store& store, const Sum& sum) {
    Wide largest = sum.bound < 0 ? -sum.bound : sum.bound;
    for (const auto& [coefficient, x] : sum.terms)
        largest += Wide{coefficient} * (1 + std::max(store.max(x), -store.min(x)));
    return largest > 2 * max_value;
}

}  // namespace

Sum Sum::negated() const {
    Sum other{terms, -bound};
    for (Term& term : other.terms) term.var = -term.var;
    return other;
}

void post_sum_at_most(Engine& engine, Atom condition, const Sum& sum) {
    if (engine.store().is_true(condition)) narrow_at_once(engine, sum);
    const BoolVar on = engine.indicator(condition);
    if (needs_128_bits(engine.store(), sum)) {
        engine.add<ShortSum<Wide, 1>>(on, sum);
    } else if (sum.terms.size() > few_terms) {
        engine.add<LongSum>(on, sum);
    } else {
        engine.add<ShortSum<Value, 1>>(on, sum);
    }
}

void post_sum_equal(Engine& engine, Atom condition, const Sum& sum) {
    constexpr std::size_t longest_short = 16;
    if (sum.terms.size() > longest_short || needs_128_bits(engine.store(), sum)) {
        for (const Sum& way : {sum, sum.negated()}) post_sum_at_most(engine, condition, way);
        return;
    }
    if (engine.store().is_true(condition)) {
        for (const Sum& way : {sum, sum.negated()}) narrow_at_once(engine, way);
    }
    engine.add<ShortSum<Value, 2>>(engine.indicator(condition), sum);
}

void post_sum_not_equal(Engine& engine, Atom condition, const Sum& sum) {
    engine.add<SumNotEqual>(engine.indicator(condition), sum);
}

}  // namespace bezzel
