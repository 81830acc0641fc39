#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/nonlinear.hpp>
#include <bezzel/csp/constraints/substitution.hpp>

namespace bezzel {

bool Substitution::changes(Var x) const {
    if (x.is_constant()) return false;
    const Var y = image_(x);
    return !y.same_as(x) || y.stamp != x.stamp;
}

Atom Substitution::operator()(Atom atom) {
    return substituted(atom, image_(Var(atom.side & ~1, 0, atom.stamp)));
}

Vars Substitution::operator()(std::span<const Var> vars) {
    Vars images(vars.size());
    std::ranges::transform(vars, images.begin(), std::cref(image_));
    return images;
}

std::vector<Atom> Substitution::atoms(std::span<const Atom> given) {
    std::vector<Atom> images(given.size());
    std::ranges::transform(given, images.begin(), [&](Atom atom) { return (*this)(atom); });
    return images;
}

Constraint Substitution::operator()(const Constraint& constraint) {
    const bool same = std::ranges::none_of(constraint->scope(), [&](Var x) { return changes(x); });
    return same ? constraint : rebuilt(*constraint);
}

Constraint Substitution::rebuilt_formula(const Rule& rule) {
    const auto& comparison = rule.as<NonlinearFields>();
    std::vector<Expr> steps;
    std::vector<bool> changed;  // by step
    const auto has_changed = [&](const Formula::Form& form) {
        return std::ranges::any_of(form.terms,
                                   [&](const auto& term) -> bool { return changed[term.second]; });
    };
    const auto new_call = [&](const Formula::Step& step) {
        if (step.call->statement) return Expr((*this)(*step.call->statement));
        std::vector<Expr> arguments;
        for (const Formula::Form& form : step.arguments)
            arguments.push_back(expression_of(form, steps));
        return call_of(*step.call->function, std::move(arguments));
    };
    auto variable = rule.scope().begin();
    for (const Formula::Step& step : comparison.formula->steps()) {
        changed.push_back(step.call ? std::ranges::any_of(step.arguments, has_changed)
                                    : changes(*variable));
        if (!step.call) {
            steps.emplace_back(image_(*variable++));
        } else if (!changed.back()) {
            steps.emplace_back(CallTerm{1, step.call});
        } else {
            if (!calls_.contains(step.call)) calls_.emplace(step.call, new_call(step));
            steps.push_back(calls_.at(step.call));
        }
    }
    const Constraint same =
        nonlinear(expression_of(comparison.formula->result(), steps), comparison.relation);
    return comparison.holds ? same : !same;
}

Constraint Substitution::rebuilt(const Rule& rule) {
    Substitution& image = *this;
    const auto tasks_of = [&](Tasks tasks) {
        for (Task& task : tasks)
            task = {image_(task.start), image_(task.duration), BoolVar(image_(task.present))};
        return tasks;
    };
    switch (rule.tag()) {
        case RuleKind::opaque:
            return bezzel::rule(image(rule.scope()), [same = rule.shared_from_this()](Tuple v) {
                return same->check(v);
            });
        case RuleKind::atom: return image(rule.as<AtomFields>().atom);
        case RuleKind::clause: return clause(atoms(rule.as<ClauseFields>().atoms));
        case RuleKind::or_gate: {
            const auto& gate = rule.as<ClauseFields>();
            return or_gate(image(gate.result()), atoms(gate.operands()));
        }
        case RuleKind::parity: return odd_parity(atoms(rule.as<ParityFields>().atoms));
        case RuleKind::conditional: {
            const auto& old = rule.as<ConditionalFields>();
            return (old.exact ? exactly_if : only_if)(image(old.condition), image(old.inner));
        }
        case RuleKind::any_of:
        case RuleKind::all_of: {
            std::vector<Constraint> parts = rule.as<JunctionFields>().parts();
            for (Constraint& part : parts) part = image(part);
            return (rule.tag() == RuleKind::any_of ? any_of : all_of)(std::move(parts));
        }
        case RuleKind::membership:
            return is_in(image_(rule.scope()[0]), rule.as<MembershipFields>().values);
        case RuleKind::linear: {
            const auto& old = rule.as<LinearFields>();
            std::vector<Term> terms = old.terms();
            for (Term& term : terms) term.var = image_(term.var);
            return linear(terms, old.relation, old.bound, old.domain_consistent);
        }
        case RuleKind::nonlinear: return rebuilt_formula(rule);
        case RuleKind::maximum:
        case RuleKind::absolute:
        case RuleKind::product:
        case RuleKind::quotient:
        case RuleKind::remainder:
        case RuleKind::power: {
            const auto& old = rule.as<OperationFields>();
            return function_of(rule.tag()).relation(image_(old.result()), image(old.operands()));
        }
        case RuleKind::element: {
            const auto& old = rule.as<ElementFields>();
            return is_element(image_(old.result()), image(old.array()), image_(old.index()));
        }
        case RuleKind::arg_max: {
            const auto& old = rule.as<ArgMaxFields>();
            return is_arg_max(image_(old.index()), image(old.items()));
        }
        case RuleKind::all_different: {
            const auto& old = rule.as<AllDifferentFields>();
            return old.except ? all_different_except(image(old.scope()), *old.except)
                              : all_different(image(old.scope()), old.strength);
        }
        case RuleKind::count: {
            const auto& old = rule.as<CountFields>();
            return is_count(image_(old.result()), image(old.counted()), image_(old.value()));
        }
        case RuleKind::cardinality: {
            const auto& old = rule.as<CardinalityFields>();
            if (old.has_leeway())
                return cardinality_within(image(old.counted()), old.values, old.ranges());
            return global_cardinality(image(old.counted()), old.values, image(old.counts()));
        }
        case RuleKind::assignment: {
            const auto& old = rule.as<AssignmentFields>();
            return assignment(image(old.place_of()), *old.placements, image(old.loads()),
                              image_(old.cost()));
        }
        case RuleKind::bin_packing: {
            const auto& old = rule.as<Packing>();
            if (!old.is_exact())
                return bin_packing_within(image(old.bin_of()), old.sizes(), old.capacities());
            return bin_packing(image(old.bin_of()), old.sizes(), image(old.loads()));
        }
        case RuleKind::circuit: return circuit(image(rule.scope()));
        case RuleKind::subcircuit: return subcircuit(image(rule.scope()));
        case RuleKind::inverse:
        case RuleKind::lex_less:
        case RuleKind::lex_less_equal: {
            const auto& old = rule.as<TwoListsFields>();
            const auto make = rule.tag() == RuleKind::inverse    ? inverse
                              : rule.tag() == RuleKind::lex_less ? lex_less
                                                                 : lex_less_equal;
            return make(image(old.first()), image(old.second()));
        }
        case RuleKind::table: return rule.as<TableFields>().over(image(rule.scope()));
        case RuleKind::regular:
            return regular(image(rule.scope()), rule.as<RegularFields>().automaton);
        case RuleKind::cost_regular: {
            const auto& old = rule.as<CostRegularFields>();
            return cost_regular(image(old.word()), old.automaton, old.costs, image_(old.total()));
        }
        case RuleKind::value_precedence:
            return value_precedence(image(rule.scope()), rule.as<ValuePrecedenceFields>().values);
        case RuleKind::connected:
        case RuleKind::reachable:
        case RuleKind::acyclic:
        case RuleKind::forest: return rule.as<SubgraphFields>().over(image(rule.scope()));
        case RuleKind::no_overlap_2d:
        case RuleKind::no_overlap_2d_strict: {
            const auto& old = rule.as<RectanglesFields>();
            return (old.is_strict() ? no_overlap_2d_strict : no_overlap_2d)(tasks_of(old.across),
                                                                            tasks_of(old.up));
        }
        case RuleKind::calendar: {
            const Vars x = image(rule.scope());
            return rule.as<CalendarFields>().over({x[0], x[1], BoolVar(x[2])});
        }
        case RuleKind::no_overlap_setups:
        case RuleKind::no_overlap:
        case RuleKind::no_overlap_strict:
        case RuleKind::cumulative: break;
    }
    const auto& resource = rule.as<Resource>();
    Tasks tasks = tasks_of(resource.tasks());
    if (const auto* machine = rule.get_if<SetupFields>()) {
        const std::optional<Var> total = machine->total();
        return no_overlap_with_setups(tasks, machine->times(), machine->families(),
                                      total ? std::optional(image_(*total)) : std::nullopt);
    }
    if (rule.tag() == RuleKind::no_overlap) return no_overlap(tasks);
    if (rule.tag() == RuleKind::no_overlap_strict) return no_overlap_strict(tasks);
    return cumulative(std::move(tasks), image(resource.demands()), image_(resource.capacity()));
}

}  // namespace bezzel
