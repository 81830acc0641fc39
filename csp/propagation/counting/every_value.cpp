// With as many values as variables, a value that only one variable can still take goes to it: the
// "hidden single" of Sudoku. That is a clause for each value, which suits learning. Plain search
// would spend more on the clauses than they save, so there one word holds all the values.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/backoff.hpp>
#include <bezzel/csp/propagation/counting/every_value.hpp>

namespace bezzel {

namespace {

class HiddenSingles final : public Propagator {
public:
    /// `values` are sorted, and lie within 64 of each other.
    HiddenSingles(Engine& engine, Vars vars, const std::vector<Value>& values)
        : vars_(std::move(vars)), domains_(vars_.size()), base_(values.front()) {
        for (const Value v : values) values_ |= std::uint64_t{1} << (v - base_);
        for (const Var x : vars_) engine.wake_on(*this, x, On::domain);
    }

    bool propagate(Store& store) override {
        return backoff_.run(store, [&] { return assign_singles(store); });
    }

private:
    bool assign_singles(Store& store) {
        std::uint64_t once = 0, twice = 0, taken = 0;
        for (std::size_t i = 0; i < vars_.size(); ++i) {
            const std::uint64_t domain = domains_[i] = store.bits(vars_[i], base_);
            twice |= once & domain;
            once |= domain;
            taken |= (domain & (domain - 1)) == 0 ? domain : 0;
        }
        if (once != values_) return store.fail();
        std::uint64_t singles = once & ~twice & ~taken;
        for (std::size_t i = 0; singles != 0; singles &= ~domains_[i++]) {
            const std::uint64_t mine = domains_[i] & singles;
            if (mine != 0 && !store.assign(vars_[i], base_ + std::countr_zero(mine))) return false;
        }
        return true;
    }

    Vars vars_;
    std::vector<std::uint64_t> domains_;
    Value base_;
    std::uint64_t values_ = 0;
    Backoff backoff_;
};

}  // namespace

void post_every_value_taken(Engine& engine, const Vars& vars) {
    const Store& store = engine.store();
    constexpr std::size_t most_variables = 256;  // the clauses take quadratic room
    if (vars.empty() || vars.size() > most_variables) return;
    std::vector<Value> values, own, both;
    for (const Var x : vars) {
        if (store.size(x) > std::ssize(vars)) return;
        own.clear();
        both.clear();
        store.for_each_value(x, [&](Value v) { own.push_back(v); });
        std::ranges::set_union(values, own, std::back_inserter(both));
        values.swap(both);
        if (values.size() > vars.size()) return;
    }
    if (values.size() < vars.size()) return engine.add_clause({});
    if (!store.learning() && values.back() - values.front() < 64) {
        engine.add<HiddenSingles>(vars, values);
        return;
    }
    for (const Value v : values) {
        std::vector<Atom> takers;
        for (const Var x : vars) takers.push_back(x == v);
        engine.add_clause(std::move(takers));
    }
}

}  // namespace bezzel
