// Counting how often values occur. Counts of fixed values over the same variables share a count;
// any other count is a sum of Booleans.

#include <map>

#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/counting/occurrences.hpp>

namespace bezzel {

namespace {

class Occurrences final : public CountFields {
public:
    using CountFields::CountFields;

    [[nodiscard]] bool check(Tuple values) const override {
        const std::size_t size = values.size() - 2;
        return values.back() == std::ranges::count(values.first(size), values[size]);
    }
    [[nodiscard]] std::string kind() const override { return "count"; }
    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        const Store& store = engine.store();
        if (!store.fixed(value()) || !store.is_true(condition))
            return engine.post_if(condition, *decomposition(*this));
        post_shared_count(engine, copy_of(counted()), {store.value(value()), result()});
    }
};

class Cardinality final : public CardinalityFields {
public:
    Cardinality(Vars vars, std::vector<Value> given, const Vars& amounts, std::vector<Value> room)
        : CardinalityFields(joined(std::move(vars), amounts)) {
        values = std::move(given);
        leeway = std::move(room);
        if (values.size() != amounts.size())
            throw Error("a cardinality constraint needs one count for each value");
        for (const Value value : values) checked(value);
    }

    [[nodiscard]] bool check(Tuple tuple) const override {
        std::vector<Value> sorted(tuple.begin(), tuple.begin() + size());
        std::ranges::sort(sorted);
        for (std::size_t k = 0; k < values.size(); ++k) {
            const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), values[k]);
            const Value extra = (last - first) - tuple[size() + k];
            if (extra < 0 || extra > leeway[k]) return false;
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override { return "global_cardinality"; }

    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override {
        if (std::ranges::any_of(leeway, [](Value room) { return room < 0; }))
            return engine.add_clause({});
        std::map<Value, Var> count_of;
        for (std::size_t k = 0; k < values.size(); ++k) {
            Var count = scope()[size() + k];
            if (leeway[k] > 0) count = engine.new_var(0, leeway[k]) + count.offset;
            const auto [entry, is_new] = count_of.try_emplace(values[k], count);
            if (!is_new) engine.post(entry->second == count);
        }
        std::vector<Total> totals;
        Expr all_counts;
        for (const auto& [value, count] : count_of) {
            totals.push_back({value, count});
            all_counts += count;
        }
        std::vector<Term> items;
        Value covered = 0;  // the variables that have no other values than ours
        for (const Var x : counted()) {
            items.push_back({1, x});
            const auto has = [&](const Total& total) {
                return engine.store().contains(x, total.value);
            };
            if (std::ranges::count_if(totals, has) == engine.store().size(x)) ++covered;
        }
        post_occurrences(engine, std::move(items), totals);
        engine.post(all_counts <= size());
        engine.post(all_counts >= covered);
    }

private:
    [[nodiscard]] Value size() const { return std::ssize(counted()); }
};

}  // namespace

std::vector<Interval> CardinalityFields::ranges() const {
    std::vector<Interval> all;
    for (std::size_t k = 0; k < values.size(); ++k)
        all.push_back({counts()[k].offset, counts()[k].offset + leeway[k]});
    return all;
}

Constraint is_count(Var result, const Vars& vars, Var value) {
    return make_constraint<Occurrences>(joined(vars, {value, result}));
}

Constraint global_cardinality(Vars vars, std::vector<Value> values, const Vars& counts) {
    return make_constraint<Cardinality>(std::move(vars), std::move(values), counts,
                                        std::vector<Value>(counts.size()));
}

Constraint cardinality_within(Vars vars, std::vector<Value> values,
                              const std::vector<Interval>& counts) {
    Vars least;
    std::vector<Value> leeway;
    for (const Interval range : counts) {
        least.emplace_back(std::clamp<Value>(range.min, 0, std::ssize(vars) + 1));
        leeway.push_back(std::clamp<Value>(range.max, -1, std::ssize(vars)) - least.back().offset);
    }
    return make_constraint<Cardinality>(std::move(vars), std::move(values), least,
                                        std::move(leeway));
}

}  // namespace bezzel
