#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/solvers/presolve/working_model.hpp>

namespace bezzel::presolve {

bool Row::holds(std::span<const Value> values) const {
    Wide total = 0;
    for (const auto& [coefficient, x] : terms)
        total += Wide{coefficient} * x.from_raw(values[x.index()]);
    if (relation == Relation::at_most) return total <= bound;
    return (total == bound) == (relation == Relation::equal);
}

Constraint Row::constraint() const {
    return (condition.exact ? exactly_if : only_if)(condition.atom, linear(terms, relation, bound));
}

void Row::negate() {
    if (relation != Relation::at_most) {
        relation = relation == Relation::equal ? Relation::not_equal : Relation::equal;
        return;
    }
    for (Term& term : terms) term.coefficient = -term.coefficient;
    bound = -bound - 1;
}

std::optional<Edge> Row::as_difference() const {
    if (!is_unit_pair()) return std::nullopt;
    Var x = upright(terms[0]).var;
    Var y = upright(terms[1]).var;
    if (x.is_negated()) std::swap(x, y);
    const Wide shift = Wide{x.offset} + y.offset - bound;
    constexpr Value far = max_value >> 20;  // cliques add up a few of these
    if (x.is_negated() || !y.is_negated() || x.is_constant() || y.is_constant() ||
        x.index() == y.index() || shift > far || shift < -far) {
        return std::nullopt;
    }
    return Edge{plain(x) + static_cast<Value>(shift), plain(y)};
}

bool Gate::holds(std::span<const Value> values) const {
    return std::ranges::any_of(atoms, [&](Atom atom) {
        return holds_at(atom, subject_of(atom).from_raw(values[atom.index()]));
    });
}

Constraint Gate::constraint() && {
    return condition.exact ? or_gate(condition.atom, std::move(atoms))
                           : only_if(condition.atom, clause(std::move(atoms)));
}

std::span<const Var> different_variables(const Rule& rule) {
    if (rule.tag() == RuleKind::inverse) return rule.as<TwoListsFields>().first();
    if (rule.is_all_different() || CircuitFields::covers(rule.tag())) return rule.scope();
    return {};
}

Substitution WorkingModel::resolver() {
    return Substitution([this](Var x) {
        const Var root = variables.resolve(x);
        return root.same_as(x) ? x : root;  // with its stamp, so that nothing is copied for that
    });
}

void WorkingModel::resolve_all() {
    variables.resolve(visible);
    if (cost) cost = variables.resolve(*cost);
    for (Row& row : rows) {
        row.condition.atom = variables.resolve(row.condition.atom);
        for (Term& term : row.terms) term.var = variables.resolve(term.var);
    }
    for (Gate& gate : gates) {
        gate.condition.atom = variables.resolve(gate.condition.atom);
        for (Atom& atom : gate.atoms) atom = variables.resolve(atom);
    }
    Substitution resolve = resolver();
    for (Global& global : globals) {
        if (!global.as_written) global.constraint = resolve(global.constraint);
    }
}

}  // namespace bezzel::presolve
