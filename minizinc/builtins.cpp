// The integer and Boolean builtins of FlatZinc. A Boolean is an integer that is 0 or 1, so most of
// the Boolean ones are the integer ones under another name.

#include <array>

#include <bezzel/csp/constraints/division.hpp>
#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/parity.hpp>
#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/minizinc/call.hpp>

namespace bezzel::flatzinc {

namespace builtin {

namespace {

/// `Sign * (a - b)` against `Bound`.
template <Relation Comparison, Value Bound = 0, Value Sign = 1>
void compare_two(const Call& call) {
    call.compare({{Sign, call.var(0)}, {-Sign, call.var(1)}}, Comparison, Bound);
}

template <Relation Comparison>
void weighted_sum(const Call& call) {
    const std::span<const Node> vars = call[1].array();
    const std::vector<Value> coefficients = call.integers(0, vars.size());
    std::vector<Term> terms(vars.size() + 1, {-1, call.var(2)});
    for (std::size_t i = 0; i < vars.size(); ++i) terms[i] = {coefficients[i], vars[i].var()};
    call.compare(std::move(terms), Comparison, 0);
}

void plus(const Call& call) {
    call.compare({{1, call.var(0)}, {1, call.var(1)}, {-1, call.var(2)}}, Relation::equal, 0);
}

template <Constraint (*Function)(Var, Var, Var)>
void operation(const Call& call) {
    call.add(Function(call.var(2), call.var(0), call.var(1)));
}

void absolute(const Call& call) { call.add(is_abs(call.var(1), call.var(0))); }

/// A minimum is the maximum of the negatives.
template <bool Largest>
void extreme(const Call& call, Var result, Vars operands) {
    call.add(Largest ? is_max(result, std::move(operands))
                     : is_max(-result, negated(std::move(operands))));
}

template <bool Largest>
void extreme_of_two(const Call& call) {
    extreme<Largest>(call, call.var(2), {call.var(0), call.var(1)});
}

template <bool Largest>
void extreme_of_array(const Call& call) {
    extreme<Largest>(call, call.var(0), call.vars(1));
}

/// Many constraints may share one large array, so each takes only the part that its index reaches.
void element(const Call& call) {
    const std::span<const Node> array = call[1].array();
    const Domain reach = call.domain(call.var(0));
    const Value begin = std::clamp<Value>(reach.min() - 1, 0, std::ssize(array));
    const Value end = std::clamp<Value>(reach.max(), begin, std::ssize(array));
    const Node part(Node::Kind::array, array.subspan(begin, end - begin));
    call.add(is_element(call.var(2), part.vars(), call.var(0) - (begin + 1)));
}

/// A look-up in constant Booleans asks whether the index is one of some values.
void constant_boolean_element(const Call& call) {
    if (call.is_conditional()) return element(call);
    const std::vector<Value> truths = call[1].integers();
    std::vector<Value> positions;
    for (Value i = 0; i < std::ssize(truths); ++i) {
        if (truths[i] != 0) positions.push_back(i + 1);
    }
    call.member(call.var(0), Domain(1, std::ssize(truths)));
    call.defining(call.atom(2)).member(call.var(0), Domain::of(positions));
}

void set_in(const Call& call) { call.member(call.var(0), call[1].set()); }

std::vector<Atom> opposites(std::vector<Atom> atoms) {
    for (Atom& atom : atoms) atom = !atom;
    return atoms;
}

void clause(const Call& call) {
    std::vector<Atom> atoms = call.atoms(0);
    for (const Atom atom : call.atoms(1)) atoms.push_back(!atom);
    call.any_of(std::move(atoms));
}

// In `array_bool_or(xs, r)` and its like, r is a result. In `array_bool_or_imp(xs, r)`, with as
// many arguments, it is a condition on the form that has no result.

std::vector<Atom> first_two(const Call& call) { return {call.atom(0), call.atom(1)}; }
std::vector<Atom> first_array(const Call& call) { return call.atoms(0); }

void all_hold(const Call& call, const std::vector<Atom>& atoms) {
    std::vector<Term> terms;
    terms.reserve(atoms.size());
    for (const Atom atom : atoms) terms.push_back({-1, as_number(atom)});
    call.compare(std::move(terms), Relation::at_most, -std::ssize(atoms));
}

void parity(const Call& call) { call.add(odd_parity(call.atoms(0))); }

void exclusive_or(const Call& call) {
    compare_two<Relation::not_equal>(call.defining(call.atom(2)));
}

template <std::vector<Atom> (*Operands)(const Call&), std::size_t Result>
void disjunction(const Call& call) {
    call.defining(call.atom(Result)).any_of(Operands(call));
}

template <std::vector<Atom> (*Operands)(const Call&), std::size_t Result>
void conjunction(const Call& call) {
    call.defining(!call.atom(Result)).any_of(opposites(Operands(call)));
}

constexpr Relation equal = Relation::equal;
constexpr Relation not_equal = Relation::not_equal;
constexpr Relation at_most = Relation::at_most;

constexpr auto table = std::to_array<Predicate>({
    {"int_eq", 2, compare_two<equal>},
    {"int_ne", 2, compare_two<not_equal>},
    {"int_le", 2, compare_two<at_most>},
    {"int_lt", 2, compare_two<at_most, -1>},
    {"int_ge", 2, compare_two<at_most, 0, -1>},
    {"int_gt", 2, compare_two<at_most, -1, -1>},
    {"int_lin_eq", 3, weighted_sum<equal>},
    {"int_lin_ne", 3, weighted_sum<not_equal>},
    {"int_lin_le", 3, weighted_sum<at_most>},
    {"int_plus", 3, plus},
    {"int_times", 3, operation<is_product>},
    {"int_div", 3, operation<is_quotient>},
    {"int_mod", 3, operation<is_remainder>},
    {"int_pow", 3, operation<is_power>},
    {"int_pow_fixed", 3, operation<is_power>},
    {"int_abs", 2, absolute},
    {"int_max", 3, extreme_of_two<true>},
    {"int_min", 3, extreme_of_two<false>},
    {"array_int_maximum", 2, extreme_of_array<true>},
    {"array_int_minimum", 2, extreme_of_array<false>},
    {"array_int_element", 3, element},
    {"array_var_int_element", 3, element},
    {"array_var_bool_element", 3, element},
    {"array_bool_element", 3, constant_boolean_element},
    {"set_in", 2, set_in},
    {"bool2int", 2, compare_two<equal>},
    {"bool_eq", 2, compare_two<equal>},
    {"bool_ne", 2, compare_two<not_equal>},
    {"bool_not", 2, compare_two<not_equal>},
    {"bool_xor", 2, compare_two<not_equal>},
    {"bool_le", 2, compare_two<at_most>},
    {"bool_lt", 2, compare_two<at_most, -1>},
    {"bool_lin_eq", 3, weighted_sum<equal>},
    {"bool_lin_ne", 3, weighted_sum<not_equal>},
    {"bool_lin_le", 3, weighted_sum<at_most>},
    {"bool_clause", 2, clause},
    {"bool_or", 2, [](const Call& c) { c.any_of(first_two(c)); }},
    {"bool_or", 3, disjunction<first_two, 2>},
    {"bool_and", 2, [](const Call& c) { all_hold(c, first_two(c)); }},
    {"bool_and", 3, conjunction<first_two, 2>},
    {"bool_xor", 3, exclusive_or},
    {"array_bool_or", 1, [](const Call& c) { c.any_of(c.atoms(0)); }},
    {"array_bool_or", 2, disjunction<first_array, 1>},
    {"array_bool_and", 1, [](const Call& c) { all_hold(c, c.atoms(0)); }},
    {"array_bool_and", 2, conjunction<first_array, 1>},
    {"array_bool_xor", 1, parity},

    // decimals.cpp has made the arguments of these whole, and the strict sum's bound inclusive.
    {"int2float", 2, compare_two<equal>},
    {"float_eq", 2, compare_two<equal>},
    {"float_ne", 2, compare_two<not_equal>},
    {"float_le", 2, compare_two<at_most>},
    {"float_lt", 2, compare_two<at_most, -1>},
    {"float_lin_eq", 3, weighted_sum<equal>},
    {"float_lin_ne", 3, weighted_sum<not_equal>},
    {"float_lin_le", 3, weighted_sum<at_most>},
    {"float_lin_lt", 3, weighted_sum<at_most>},
    {"float_plus", 3, plus},
    {"float_times", 3, operation<is_product>},
    {"float_abs", 2, absolute},
    {"float_max", 3, extreme_of_two<true>},
    {"float_min", 3, extreme_of_two<false>},
    {"array_float_maximum", 2, extreme_of_array<true>},
    {"array_float_minimum", 2, extreme_of_array<false>},
    {"array_float_element", 3, element},
    {"array_var_float_element", 3, element},
});

}  // namespace

}  // namespace builtin

std::span<const Predicate> builtin_predicates() { return builtin::table; }

}  // namespace bezzel::flatzinc
