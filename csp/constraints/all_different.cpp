#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

/// Forward checking: a value that one variable takes is removed from the others.
class TakenValues final : public Propagator {
public:
    TakenValues(Engine& engine, Vars vars) : Propagator(Cost::constant), vars_(std::move(vars)) {
        for (int i = 0; i < std::ssize(vars_); ++i) engine.react_to(*this, vars_[i], On::fixed, i);
    }

    bool propagate(Store& store) override {
        for (int i = 0; i < std::ssize(vars_); ++i) {
            if (store.fixed(vars_[i]) && !take(store, i)) return false;
        }
        return true;
    }

    Reaction react(Store& store, const Event& /*event*/, int i) override {
        return take(store, i) ? Reaction::done : Reaction::failed;
    }

    void explain(const Past& past, Atom /*wanted*/, std::uint64_t i, Reason& reason) override {
        reason.add(vars_[i] == past.min(vars_[i]));
    }

private:
    bool take(Store& store, std::size_t i) {
        const Value taken = store.value(vars_[i]);
        for (std::size_t other = 0; other < vars_.size(); ++other) {
            if (other != i && !store.remove(vars_[other], taken, Lazy{i})) return false;
        }
        return true;
    }

    Vars vars_;
};

/// With no more values than variables, every value must go to somebody.
void require_every_value(Engine& engine, const Vars& vars) {
    const Store& store = engine.store();
    constexpr std::size_t most_variables = 256;  // the clauses take quadratic room
    if (vars.empty() || vars.size() > most_variables) return;
    std::vector<Value> values;
    for (const Var x : vars) {
        if (store.size(x) > std::ssize(vars)) return;
        store.for_each_value(x, [&](Value v) { values.push_back(v); });
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() < vars.size()) return engine.add_clause({});
    if (values.size() > vars.size()) return;
    for (const Value v : values) {
        std::vector<Atom> takers;
        for (const Var x : vars) takers.push_back(x == v);
        engine.add_clause(std::move(takers));
    }
}

class AllDifferent final : public Rule {
public:
    using Rule::Rule;

    [[nodiscard]] bool check(Tuple values) const override {
        std::vector<Value> sorted(values.begin(), values.end());
        std::ranges::sort(sorted);
        return std::ranges::adjacent_find(sorted) == sorted.end();
    }
    [[nodiscard]] std::string kind() const override { return "all_different"; }
    [[nodiscard]] bool is_all_different() const override { return true; }

    void post(Engine& engine) const override {
        engine.add<TakenValues>(scope());
        if (engine.inference() != Inference::forward_checking) require_every_value(engine, scope());
    }
};

}  // namespace

Constraint all_different(Vars vars, Strength) {
    return make_constraint<AllDifferent>(std::move(vars));
}

}  // namespace bezzel
