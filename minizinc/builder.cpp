#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/minizinc/builder.hpp>
#include <bezzel/minizinc/unbounded.hpp>

namespace bezzel::flatzinc {

namespace {

Domain made_finite(const Domain& domain) {
    if (!is_infinite(domain.min()) && !is_infinite(domain.max())) return domain;
    const auto beyond = [](Value bound) { return std::min(max_value, bound + assumed_bound); };
    const std::vector<Interval>& gaps = domain.gaps();
    Value lowest = 0;
    Value highest = 0;  // of the numbers that the domain mentions
    for (const Value bound : {domain.min(), domain.max(), gaps.empty() ? 0 : gaps.front().min,
                              gaps.empty() ? 0 : gaps.back().max}) {
        if (is_infinite(bound)) continue;
        lowest = std::min(lowest, bound);
        highest = std::max(highest, bound);
    }
    return intersection(domain, Domain(-beyond(-lowest), beyond(highest)));
}

}  // namespace

void Builder::add_variable(Model& model, Var root, std::string name) {
    images_[root.index()] = model.int_var(made_finite(variables_.domain(root)), std::move(name));
}

void Builder::add(Model& model, Gate gate) const {
    for (Atom& atom : gate.atoms) atom = image(atom);
    model.add(gate.condition.exact ? or_gate(image(gate.condition.atom), std::move(gate.atoms))
                                   : clause(std::move(gate.atoms)));
}

void Builder::add(Model& model, Row row) const {
    row.terms = image(std::move(row.terms));
    add(model, row.origin, row.condition,
        [&] { return linear(row.terms, row.relation, row.bound); });
}

void Builder::add(Model& model, Global global) const {
    for (Vars& list : global.lists) list = image(std::move(list));
    add(model, global.origin, global.condition, [&] { return global.make(global.lists); });
}

void Builder::add(Model& model, const ConstraintItem* origin, Condition condition,
                  const std::function<Constraint()>& make) const {
    try {
        const Atom atom = image(condition.atom);
        model.add(condition.exact ? exactly_if(atom, make()) : only_if(atom, make()));
    } catch (const Error& error) {
        blame(program_, origin, error);
    }
}

Var Builder::image(Var x) const {
    x = variables_.resolve(x);
    return substituted(x, images_[x.index()]);
}

Vars Builder::image(Vars vars) const {
    for (Var& x : vars) x = image(x);
    return vars;
}

std::vector<Term> Builder::image(std::vector<Term> terms) const {
    for (Term& term : terms) term.var = image(term.var);
    return terms;
}

}  // namespace bezzel::flatzinc
