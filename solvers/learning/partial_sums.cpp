#include <array>
#include <numeric>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/learning/partial_sums.hpp>

namespace bezzel {

namespace {

constexpr std::size_t width = 4;      // the terms in a partial sum
constexpr std::size_t shortest = 10;  // of the sums that are split
// A tree takes longer to set up and to propagate than its sum, so a model gets only so many terms.
constexpr std::size_t most_terms = 200'000;

/// The least and the greatest that some terms can add up to.
struct Range {
    Range(const Model& model, std::span<const Term> terms) {
        for (const auto& [coefficient, x] : terms) {
            const Interval own = model.bounds(x);
            min += Wide{coefficient} * (coefficient > 0 ? own.min : own.max);
            max += Wide{coefficient} * (coefficient > 0 ? own.max : own.min);
            magnitude += Wide{std::abs(coefficient)} * std::max({own.max, -own.min, Value{1}});
        }
    }
    Wide min = 0, max = 0;
    Wide magnitude = 0;  // no sum of some of them is further from zero
};

Wide reach_of(const Model& model, const Term& term) {
    const Range range(model, {&term, 1});
    return range.max - range.min;
}

/// Takes out the term that can vary the most, which is the total if the sum defines one.
Term take_widest(const Model& model, std::vector<Term>& terms) {
    const auto widest = std::ranges::max_element(
        terms, {}, [&](const Term& term) { return reach_of(model, term); });
    const Term term = *widest;
    terms.erase(widest);
    return term;
}

/// Inequalities gain too seldom, and an equation such as "exactly two" can fail in too few ways.
bool is_worth_splitting(const Model& model, const Rule& rule) {
    const auto* sum = rule.get_if<LinearFields>();
    if (sum == nullptr || sum->relation != Relation::equal || sum->scope().size() < shortest)
        return false;
    std::vector<Term> terms = sum->terms();
    const Range all(model, terms);
    take_widest(model, terms);
    const Range rest(model, terms);
    constexpr int fewest_to_fail = 3;  // terms of the mean reach
    return rest.magnitude < max_value / 16 &&
           std::min(sum->bound - all.min, all.max - sum->bound) >
               fewest_to_fail * ((rest.max - rest.min) / std::ssize(terms));
}

/// Adds a variable for the sum of `terms`, less their common factor.
Term add_partial_sum(Model& model, std::vector<Term> terms) {
    if (terms.size() == 1) return terms[0];
    Value factor = 0;
    for (const Term& term : terms) factor = std::gcd(factor, term.coefficient);
    for (Term& term : terms) term.coefficient /= std::max<Value>(factor, 1);
    const Range range(model, terms);
    const Var sum = model.int_var(static_cast<Value>(range.min), static_cast<Value>(range.max));
    terms.push_back({-1, sum});
    model.add_unchecked(linear(terms, Relation::equal, 0));
    return {factor, sum};
}

/// Terms that the model lists together tend to belong together, so they share a partial sum.
void add_as_tree(Model& model, const LinearFields& sum) {
    std::vector<Term> terms = sum.terms();
    const Term widest = take_widest(model, terms);
    while (terms.size() > width) {
        std::vector<Term> above;
        for (std::span<const Term> rest = terms; !rest.empty();) {
            const auto part = rest.first(std::min(width, rest.size()));
            above.push_back(add_partial_sum(model, {part.begin(), part.end()}));
            rest = rest.subspan(part.size());
        }
        terms = std::move(above);
    }
    terms.push_back(widest);
    model.add_unchecked(linear(terms, sum.relation, sum.bound));
}

}  // namespace

std::optional<Model> with_partial_sums(const Model& model) {
    const std::vector<Constraint>& constraints = model.constraints();
    const int cost = model.objective() ? model.objective()->cost.index() : -1;
    std::vector<bool> is_split(constraints.size());
    std::array room{most_terms, most_terms};  // for sums without the cost, and for those with it
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (!is_worth_splitting(model, *constraints[i])) continue;
        const Vars& scope = constraints[i]->scope();
        std::size_t& left = room[std::ranges::count(scope, cost, &Var::index) > 0 ? 1 : 0];
        is_split[i] = scope.size() <= left;
        if (is_split[i]) left -= scope.size();
    }
    if (std::ranges::count(is_split, true) == 0) return std::nullopt;

    Model result = model.restricted([&](std::size_t i) { return !is_split[i]; });
    if (model.objective()) result.set_objective(*model.objective());
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (is_split[i]) add_as_tree(result, constraints[i]->as<LinearFields>());
    }
    return result;
}

}  // namespace bezzel
