// Counting how often values occur. Counts of fixed values over the same variables share a count;
// any other count is a sum of Booleans.

#include <map>

#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/counting/occurrences.hpp>

namespace bezzel {

namespace {

/// The scope is the variables, the value and the result.
class Occurrences final : public Rule {
public:
    using Rule::Rule;

    [[nodiscard]] bool check(Tuple values) const override {
        const std::size_t size = values.size() - 2;
        return values.back() == std::ranges::count(values.first(size), values[size]);
    }
    [[nodiscard]] std::string kind() const override { return "count"; }
    [[nodiscard]] Constraint negation() const override { return !as_sum(); }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        const Store& store = engine.store();
        const Var value = scope()[scope().size() - 2];
        if (!store.fixed(value) || !store.is_true(condition))
            return engine.post_if(condition, as_sum());
        post_shared_count(engine, counted(), {store.value(value), scope().back()});
    }

private:
    [[nodiscard]] Vars counted() const { return {scope().begin(), scope().end() - 2}; }
    [[nodiscard]] Constraint as_sum() const {
        return count(counted(), scope()[scope().size() - 2]) == scope().back();
    }
};

/// The scope is the variables and then a count for each value. A count is `counts[i]` plus
/// anything from 0 to `leeway[i]`.
class Cardinality final : public Rule {
public:
    Cardinality(Vars vars, std::vector<Value> values, const Vars& counts, std::vector<Value> leeway)
        : Rule(joined(std::move(vars), counts)),
          values_(std::move(values)),
          leeway_(std::move(leeway)) {
        if (values_.size() != counts.size())
            throw Error("a cardinality constraint needs one count for each value");
        for (const Value value : values_) checked(value);
    }

    [[nodiscard]] bool check(Tuple values) const override {
        std::vector<Value> sorted(values.begin(), values.begin() + size());
        std::ranges::sort(sorted);
        for (std::size_t k = 0; k < values_.size(); ++k) {
            const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), values_[k]);
            const Value extra = (last - first) - values[size() + k];
            if (extra < 0 || extra > leeway_[k]) return false;
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override { return "global_cardinality"; }

    [[nodiscard]] Constraint negation() const override {
        std::vector<Constraint> misses;
        for (std::size_t k = 0; k < values_.size(); ++k) {
            const Expr extra = count(counted(), values_[k]) - scope()[size() + k];
            misses.push_back(extra < 0 || extra > leeway_[k]);
        }
        return any_of(std::move(misses));
    }

    void post(Engine& engine) const override {
        if (std::ranges::any_of(leeway_, [](Value leeway) { return leeway < 0; }))
            return engine.add_clause({});
        std::map<Value, Var> count_of;
        for (std::size_t k = 0; k < values_.size(); ++k) {
            Var count = scope()[size() + k];
            if (leeway_[k] > 0) count = engine.new_var(0, leeway_[k]) + count.offset;
            const auto [entry, is_new] = count_of.try_emplace(values_[k], count);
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
    [[nodiscard]] Value size() const { return std::ssize(scope()) - std::ssize(values_); }
    [[nodiscard]] Vars counted() const { return {scope().begin(), scope().begin() + size()}; }

    std::vector<Value> values_, leeway_;
};

}  // namespace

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
