#include <fmt/core.h>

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

Vars Call::vars(std::size_t i, std::size_t length) const {
    require_length((*this)[i], length);
    return vars(i);
}

std::vector<Value> Call::integers(std::size_t i, std::size_t length) const {
    require_length((*this)[i], length);
    return (*this)[i].integers();
}

Atom Call::truth_of(Var x) const {
    const Interval range = variables().bounds(x);
    if (!variables().failed() && (range.min < 0 || range.max > 1)) {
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
    draft_.rows.push_back({std::move(terms), relation, bound, condition_, &item_});
}

void Call::any_of(std::vector<Atom> atoms) const {
    draft_.gates.push_back({std::move(atoms), condition_});
}

Call Call::defining(Atom result) const {
    if (!is_conditional()) return under({result, true});
    const Atom outcome = new_atom();
    compare({{1, as_number(outcome)}, {-1, as_number(result)}}, Relation::equal, 0);
    return under({outcome, true});
}

void Call::member(Var x, const Domain& values) const {
    if (condition_.is_none()) return variables().restrict(x, values);
    const Domain domain = variables().domain(x);
    const Domain inside = intersection(domain, values);
    const Domain outside = intersection(domain, complement(values));
    if (const auto atom = membership_atom(x, inside, outside)) return any_of({*atom});
    constexpr Value few = 32;
    if (domain.size() <= std::max(few, 4 * std::ssize(inside.gaps()))) {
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

void Call::global(Lists lists, std::function<Constraint(const Lists&)> make,
                  Global::Kind kind) const {
    draft_.globals.push_back({std::move(lists), std::move(make),
                              condition_.is_none() ? kind : Global::Kind::other, condition_,
                              &item_});
}

}  // namespace bezzel::flatzinc
