// Linear comparisons. Posting one first brings it to its simplest form, because many turn out to
// be something cheaper: an atom, a clause, a precedence, or two variables that are equal.

#include <numeric>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/arithmetic/addition.hpp>
#include <bezzel/csp/propagation/arithmetic/equality.hpp>
#include <bezzel/csp/propagation/arithmetic/precedence.hpp>
#include <bezzel/csp/propagation/arithmetic/subtotals.hpp>
#include <bezzel/csp/propagation/arithmetic/sum.hpp>

namespace bezzel {

namespace {

/// Folds constants into the bound, and leaves each variable once, with a positive coefficient.
void merge_terms(const Store& store, Sum& sum) {
    for (Term& term : sum.terms) {
        const Var x = term.var;
        sum.bound -= Wide{term.coefficient} * (store.fixed(x) ? store.value(x) : x.offset);
        if (store.fixed(x)) term.coefficient = 0;
        term = {x.is_negated() ? -term.coefficient : term.coefficient, Var::numbered(x.index())};
    }
    const auto number = [](const Term& term) { return term.var.side; };
    if (!std::ranges::is_sorted(sum.terms, {}, number)) std::ranges::sort(sum.terms, {}, number);
    for (std::size_t i = 1; i < sum.terms.size(); ++i) {
        if (sum.terms[i].var.side != sum.terms[i - 1].var.side) continue;
        sum.terms[i].coefficient += std::exchange(sum.terms[i - 1].coefficient, 0);
    }
    std::erase_if(sum.terms, [](const Term& term) { return term.coefficient == 0; });
    for (Term& term : sum.terms) {
        if (term.coefficient < 0) term = {-term.coefficient, -term.var};
    }
}

/// Divides by the coefficients' common factor, rounding the bound down. False if that rounded.
bool divide_out(Sum& sum) {
    Value factor = 0;
    for (const Term& term : sum.terms) factor = std::gcd(factor, term.coefficient);
    if (factor <= 1) return true;
    for (Term& term : sum.terms) term.coefficient /= factor;
    const Wide remainder = sum.bound % factor;
    sum.bound = sum.bound / factor - (remainder < 0 ? 1 : 0);
    return remainder == 0;
}

bool is_unit_pair(const Sum& sum) {
    return sum.terms.size() == 2 && sum.terms[0].coefficient == 1 &&
           sum.terms[1].coefficient == 1 && sum.bound >= -max_value && sum.bound <= max_value;
}

/// Sums with a Boolean in them are left to become clauses and conditional precedences.
bool is_unit_triple(const Store& store, const Sum& sum) {
    const auto is_plain = [&](const Term& term) {
        return term.coefficient == 1 && !store.two_valued(term.var.index());
    };
    return sum.terms.size() == 3 && std::ranges::all_of(sum.terms, is_plain) &&
           sum.bound >= -max_value && sum.bound <= max_value;
}

/// Of a unit pair `x + y ~ bound`: the view `bound - y`, with which `x` is compared.
Var other_side(const Sum& pair) { return static_cast<Value>(pair.bound) - pair.terms[1].var; }

/// How far the largest sum is above the bound.
Wide excess_of(const Store& store, const Sum& sum) {
    Wide excess = -sum.bound;
    for (const auto& [coefficient, x] : sum.terms) excess += Wide{coefficient} * store.max(x);
    return excess;
}

void post_at_most(Engine& engine, Atom condition, Sum sum) {
    const Store& store = engine.store();
    const Wide excess = excess_of(store, sum);
    if (excess <= 0) return;

    // A term that settles the matter by being below its maximum is a way out, as in a clause.
    const auto is_way_out = [&](const Term& term) { return term.coefficient >= excess; };
    if (std::ranges::all_of(sum.terms, is_way_out)) {
        std::vector<Atom> ways_out{!condition};
        for (const Term& term : sum.terms) ways_out.push_back(term.var < store.max(term.var));
        return engine.add_clause(std::move(ways_out));
    }
    const auto way_out = std::ranges::find_if(sum.terms, is_way_out);
    if (way_out != sum.terms.end() && store.is_true(condition)) {  // a "big M"
        condition = way_out->var >= store.max(way_out->var);
        sum.bound -= Wide{way_out->coefficient} * store.max(way_out->var);
        sum.terms.erase(way_out);
    }
    divide_out(sum);
    if (sum.terms.size() == 1)
        return engine.add_clause({!condition, sum.terms[0].var <= clamped(sum.bound)});
    if (is_unit_pair(sum))
        return post_precedence(engine, condition, sum.terms[0].var, other_side(sum));
    post_sum_at_most(engine, condition, sum);
}

void post_equality(Engine& engine, Atom condition, Sum sum, bool equal) {
    if (!divide_out(sum)) return engine.add_clause({!condition, equal ? never : always});
    if (sum.terms.size() <= 1) {
        const Atom is_equal = (sum.terms.empty() ? Var() : sum.terms[0].var) == clamped(sum.bound);
        return engine.add_clause({!condition, equal ? is_equal : !is_equal});
    }
    if (!equal) {
        if (is_unit_pair(sum))
            return post_different(engine, condition, sum.terms[0].var, other_side(sum));
        return post_sum_not_equal(engine, condition, sum);
    }
    if (is_unit_triple(engine.store(), sum) && engine.store().is_true(condition)) {
        const Var last = sum.terms[2].var - static_cast<Value>(sum.bound);
        return post_addition(engine, {sum.terms[0].var, sum.terms[1].var, last});
    }
    Sum other_way = sum.negated();
    const Value largest = std::ranges::max(sum.terms, {}, &Term::coefficient).coefficient;
    const bool has_way_out =
        largest >= std::min(excess_of(engine.store(), sum), excess_of(engine.store(), other_way));
    if (is_unit_pair(sum)) {
        post_same_holes(engine, condition, sum.terms[0].var, other_side(sum));
    } else if (!has_way_out) {
        return post_sum_equal(engine, condition, sum);
    }
    post_at_most(engine, condition, std::move(sum));
    post_at_most(engine, condition, std::move(other_way));
}

Vars variables_of(std::span<const Term> terms) {
    Vars vars(terms.size());
    std::ranges::transform(terms, vars.begin(), &Term::var);
    return vars;
}

class Linear final : public LinearFields {
public:
    Linear(std::span<const Term> given, Relation comparison, Value limit, bool on_domains)
        : LinearFields(variables_of(given)) {
        coefficients.reserve(given.size());
        for (const Term& term : given) coefficients.push_back(checked(term.coefficient));
        relation = comparison;
        bound = checked(limit);
        domain_consistent = on_domains;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        Wide total = 0;
        for (std::size_t i = 0; i < values.size(); ++i) total += Wide{coefficients[i]} * values[i];
        if (relation == Relation::at_most) return total <= bound;
        return (total == bound) == (relation == Relation::equal);
    }
    [[nodiscard]] std::string kind() const override { return "linear"; }

    void validate(const Model& /*model*/) const override {
        Wide total = 0;
        for (const Value coefficient : coefficients) total += std::abs(coefficient);
        if (total > max_value)
            throw Error("its coefficients add up to more than 2^60, so the sum could overflow");
    }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        Sum sum{terms(), bound};
        merge_terms(engine.store(), sum);
        share_subtotals(engine, sum);
        if (relation == Relation::at_most) return post_at_most(engine, condition, std::move(sum));
        post_equality(engine, condition, std::move(sum), relation == Relation::equal);
    }

    [[nodiscard]] Constraint negation() const override {
        if (relation == Relation::at_most) return linear(terms(-1), relation, -bound - 1);
        return linear(terms(), relation == Relation::equal ? Relation::not_equal : Relation::equal,
                      bound);
    }

    [[nodiscard]] bool is_all_different() const override {
        return relation == Relation::not_equal && bound == 0 && coefficients.size() == 2 &&
               coefficients[0] == -coefficients[1] && coefficients[0] != 0;
    }
};

}  // namespace

std::vector<Term> LinearFields::terms(Value sign) const {
    std::vector<Term> all(coefficients.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = {sign * coefficients[i], scope()[i]};
    return all;
}

Constraint linear(std::span<const Term> terms, Relation relation, Value bound,
                  bool domain_consistent) {
    return make_constraint<Linear>(terms, relation, bound, domain_consistent);
}

}  // namespace bezzel
