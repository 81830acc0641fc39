#include <fmt/core.h>

#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/call.hpp>

namespace bezzel::flatzinc {

namespace {

void require_length(const Node& array, std::size_t length) {
    if (array.array().size() == length) return;
    throw Error(fmt::format("expected an array of {} elements, but found one of {}", length,
                            array.array().size()));
}

/// The one atom that says that `x` is `inside` and not `outside`, if there is one.
std::optional<Atom> membership_atom(Var x, const Domain& inside, const Domain& outside) {
    if (inside.empty() || outside.empty()) return outside.empty() ? always : never;
    if (inside.max() < outside.min()) return x <= inside.max();
    if (inside.min() > outside.max()) return x >= inside.min();
    if (inside.size() == 1) return x == inside.min();
    if (outside.size() == 1) return x != outside.min();
    return std::nullopt;
}

std::vector<Atom> equalities(Var x, const Domain& values) {
    std::vector<Atom> atoms;
    for (const Value value : values.values()) atoms.push_back(x == value);
    return atoms;
}

}  // namespace

Domain Translation::domain(Var x) const {
    return x.is_constant() ? Domain(x.offset, x.offset) : variables[x.index()].domain;
}

void Translation::restrict(Var x, const Domain& values, std::string_view origin) {
    Domain left = presolve::intersection(domain(x), values);
    if (left.empty()) return add(never, origin);
    if (!x.is_constant()) variables[x.index()].domain = std::move(left);
}

void Translation::add(Constraint constraint, std::string_view origin) {
    model.add_unchecked(std::move(constraint));
    origins.push_back(origin);
}

Atom Call::new_atom() const {
    made_.variables.push_back({Domain(0, 1)});
    return Var::numbered(static_cast<int>(made_.variables.size()) - 1) >= 1;
}

Vars Call::vars(std::size_t i, std::size_t length) const {
    require_length((*this)[i], length);
    return vars(i);
}

std::vector<Value> Call::integers(std::size_t i, std::size_t length) const {
    require_length((*this)[i], length);
    return (*this)[i].integers();
}

Atom Call::truth_of(Var x) const {
    const Domain values = domain(x);
    if (!values.empty() && (values.min() < 0 || values.max() > 1)) {
        throw Error("expected a Boolean, but found an integer");
    }
    return x >= 1;
}

std::vector<Atom> Call::atoms(std::size_t i) const {
    std::vector<Atom> atoms;
    atoms.reserve((*this)[i].array().size());
    for (const Node& item : (*this)[i].array()) atoms.push_back(truth_of(item.var()));
    return atoms;
}

void Call::compare(std::vector<Term> terms, Relation relation, Value bound) const {
    Wide total = 0;
    for (const Term& term : terms) total += std::abs(term.coefficient);
    if (total > max_value) throw Error("its coefficients add up to more than 2^60");
    if (!terms.empty() && terms.back().var.is_constant()) {  // mostly the right-hand side
        const Wide moved = bound - Wide{terms.back().coefficient} * terms.back().var.offset;
        if (!presolve::is_infinite(moved)) {
            bound = static_cast<Value>(moved);
            terms.pop_back();
        }
    }
    add(linear(terms, relation, bound, domain_consistent()));
}

void Call::any_of(std::vector<Atom> atoms) const {
    if (condition_.exact) return made_.add(or_gate(condition_.atom, std::move(atoms)), item_.name);
    if (is_conditional()) atoms.push_back(!condition_.atom);
    made_.add(clause(std::move(atoms)), item_.name);
}

Call Call::defining(Atom result) const {
    if (!is_conditional()) return under({result, true});
    const Atom outcome = new_atom();
    compare({{1, as_number(outcome)}, {-1, as_number(result)}}, Relation::equal, 0);
    return under({outcome, true});
}

void Call::member(Var x, const Domain& values) const {
    if (condition_.is_none()) return made_.restrict(x, values, item_.name);
    const Domain all = domain(x);
    const Domain inside = presolve::intersection(all, values);
    const Domain outside = presolve::intersection(all, presolve::complement(values));
    if (const auto atom = membership_atom(x, inside, outside)) return any_of({*atom});
    constexpr Value few = 32;
    if (all.size() <= std::max(few, 4 * std::ssize(inside.gaps()))) {
        return member_by_values(x, inside, outside);
    }
    member_by_intervals(x, inside);
}

/// Domain consistent, at a price in proportion to the domain.
void Call::member_by_values(Var x, const Domain& inside, const Domain& outside) const {
    any_of(equalities(x, inside));
    if (condition_.exact) return under({!condition_.atom, true}).any_of(equalities(x, outside));
    for (const Atom excluded : equalities(x, outside)) any_of({!excluded});
}

void Call::member_by_intervals(Var x, const Domain& inside) const {
    std::vector<Atom> ways_out{x<inside.min(), x> inside.max()};
    for (const Interval gap : inside.gaps()) {
        ways_out.push_back(gap.min == gap.max ? x == gap.min : new_atom());
        if (gap.min != gap.max) under({!ways_out.back(), true}).any_of({x<gap.min, x> gap.max});
    }
    if (condition_.exact) return under({!condition_.atom, true}).any_of(std::move(ways_out));
    for (const Atom way_out : ways_out) any_of({!way_out});
}

void Call::add(Constraint constraint) const {
    made_.add((condition_.exact ? exactly_if : only_if)(condition_.atom, std::move(constraint)),
              item_.name);
}

}  // namespace bezzel::flatzinc
