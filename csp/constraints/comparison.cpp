#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>

namespace bezzel {

namespace {

Constraint decomposed(const MembershipFields& rule) {
    const Var x = rule.scope()[0];
    std::vector<Constraint> parts{x >= rule.values.min(), x <= rule.values.max()};
    for (const auto [first, last] : rule.values.gaps())
        parts.push_back(first == last ? Constraint(x != first) : clause({(x < first), (x > last)}));
    return all_of(std::move(parts));
}

std::optional<Constraint> decomposed(const AllDifferentFields& rule) {
    constexpr std::size_t most_paired = 64;
    const Vars& vars = rule.scope();
    if (vars.size() > most_paired) return std::nullopt;
    std::vector<Constraint> pairs;
    for (auto x = vars.begin(); x != vars.end(); ++x) {
        for (auto y = vars.begin(); y != x; ++y)
            pairs.push_back(rule.except ? *x != *y || *x == *rule.except : *x != *y);
    }
    return all_of(std::move(pairs));
}

Constraint decomposed(const CardinalityFields& rule) {
    const Vars counted = copy_of(rule.counted());
    std::vector<Constraint> parts;
    for (std::size_t k = 0; k < rule.values.size(); ++k) {
        const Expr extra = count(counted, rule.values[k]) - rule.counts()[k];
        parts.push_back(extra >= 0 && extra <= rule.leeway[k]);
    }
    return all_of(std::move(parts));
}

std::optional<Constraint> decomposed(const AssignmentFields& rule) {
    std::size_t room = 200'000;  // placements
    std::vector<Constraint> parts;
    std::vector<Expr> loads(rule.loads().size());
    Expr cost;
    for (std::size_t item = 0; item < rule.place_of().size(); ++item) {
        Expr placed;
        for (const Placement& placement : (*rule.placements)[item]) {
            if (--room == 0 || placement.place < 0 || placement.place >= std::ssize(loads))
                return std::nullopt;
            const Expr there = rule.place_of()[item] == placement.place;
            placed += there;
            loads[placement.place].add(placement.size, there);
            cost.add(placement.cost, there);
        }
        parts.push_back(placed >= 1);
    }
    for (std::size_t place = 0; place < loads.size(); ++place)
        parts.push_back(loads[place] == rule.loads()[place]);
    parts.push_back(cost == rule.cost());
    return all_of(std::move(parts));
}

Comparison compared(const ClauseFields& rule) {
    const std::span<const Atom> operands = rule.operands();
    if (!rule.is_gate()) return {1 - sum(operands), Relation::at_most};
    const Expr any = clause({operands.begin(), operands.end()});
    return {any - Expr(rule.result()), Relation::equal};
}

Comparison compared(const NonlinearFields& rule) {
    const Formula& formula = *rule.formula;
    std::vector<Expr> steps;
    auto variable = formula.variables().begin();
    for (const Formula::Step& step : formula.steps())
        steps.push_back(step.call ? Expr(CallTerm{1, step.call}) : Expr(*variable++));
    Expr total = expression_of(formula.result(), steps);
    if (rule.holds) return {std::move(total), rule.relation};
    if (rule.relation == Relation::at_most) return {1 - total, rule.relation};
    return {total, rule.relation == Relation::equal ? Relation::not_equal : Relation::equal};
}

}  // namespace

std::optional<Constraint> decomposition(const Rule& rule) {
    const Vars& x = rule.scope();
    switch (rule.tag()) {
        case RuleKind::membership: return decomposed(rule.as<MembershipFields>());
        case RuleKind::maximum:
            if (x.size() == 1) return never;
            return x[0] == max(copy_of(rule.as<OperationFields>().operands()));
        case RuleKind::absolute: return x[0] == abs(x[1]);
        case RuleKind::product: return x[0] == x[1] * x[2];
        case RuleKind::quotient: return x[0] == x[1] / x[2];
        case RuleKind::remainder: return x[0] == x[1] % x[2];
        case RuleKind::element: {
            const auto& lookup = rule.as<ElementFields>();
            return lookup.result() == element(copy_of(lookup.array()), lookup.index());
        }
        case RuleKind::all_different: return decomposed(rule.as<AllDifferentFields>());
        case RuleKind::count: {
            const auto& counting = rule.as<CountFields>();
            return count(copy_of(counting.counted()), counting.value()) == counting.result();
        }
        case RuleKind::cardinality: return decomposed(rule.as<CardinalityFields>());
        case RuleKind::assignment: return decomposed(rule.as<AssignmentFields>());
        default: return std::nullopt;
    }
}

Constraint decomposed_negation(const Rule& rule) {
    const std::optional<Constraint> parts = decomposition(rule);
    return parts ? !*parts : rule.Rule::negation();
}

std::optional<Comparison> as_comparison(const Rule& rule) {
    switch (rule.tag()) {
        case RuleKind::atom: {
            const Atom atom = rule.as<AtomFields>().atom;
            const Relation relation = atom.is_bound()              ? Relation::at_most
                                      : atom.op == Atom::Op::equal ? Relation::equal
                                                                   : Relation::not_equal;
            return Comparison{atom.value - Expr(subject_of(atom)), relation};
        }
        case RuleKind::clause:
        case RuleKind::or_gate: return compared(rule.as<ClauseFields>());
        case RuleKind::conditional: {
            const auto& switched = rule.as<ConditionalFields>();
            return Comparison{Expr(switched.condition) - Expr(switched.inner),
                              switched.exact ? Relation::equal : Relation::at_most};
        }
        case RuleKind::any_of:
        case RuleKind::all_of: {
            const std::vector<Constraint>& parts = rule.as<JunctionFields>().parts();
            const Value needed = rule.tag() == RuleKind::all_of ? std::ssize(parts) : 1;
            return Comparison{needed - sum(parts), Relation::at_most};
        }
        case RuleKind::linear: {
            const auto& row = rule.as<LinearFields>();
            Expr total = -row.bound;
            for (const auto& [coefficient, x] : row.terms()) total.add(coefficient, x);
            return Comparison{std::move(total), row.relation};
        }
        case RuleKind::nonlinear: return compared(rule.as<NonlinearFields>());
        default: {
            const std::optional<Constraint> parts = decomposition(rule);
            return parts ? as_comparison(**parts) : std::nullopt;
        }
    }
}

}  // namespace bezzel
