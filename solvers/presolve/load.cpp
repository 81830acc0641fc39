#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/view.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

class Loader {
public:
    Loader(const Model& model, WorkingModel& work) : model_(model), work_(work) {}

    void add(const Constraint& constraint, int origin) {
        origin_ = origin;
        if (constraint->tag() == RuleKind::all_of) {
            for (const Constraint& part : constraint->as<JunctionFields>().parts())
                add(part, origin);
        } else if (const auto definition = as_definition(*constraint)) {
            add(*definition, origin);
        } else if (!add_statement(*constraint, {})) {
            work_.globals.push_back({constraint, origin, has_opaque_part(*constraint)});
        }
    }

private:
    /// False if the rule is no row, gate or domain.
    bool add_statement(const Rule& rule, Condition condition) {
        std::vector<Gate>& gates = work_.gates;
        switch (rule.tag()) {
            case RuleKind::linear: {
                const auto& sum = rule.as<LinearFields>();
                work_.rows.push_back({sum.terms(), sum.relation, sum.bound, condition, origin_,
                                      sum.domain_consistent});
                return true;
            }
            case RuleKind::atom: gates.push_back({{*rule.as_atom()}, condition}); return true;
            case RuleKind::clause:
                gates.push_back({rule.as<ClauseFields>().atoms, condition});
                return true;
            case RuleKind::any_of: return add_disjunction(rule.as<JunctionFields>(), condition);
            default: return condition.is_none() && add_unconditional(rule);
        }
    }

    bool add_unconditional(const Rule& rule) {
        if (const auto* switched = rule.get_if<ConditionalFields>())
            return add_statement(*switched->inner, {switched->condition, switched->exact});
        if (const auto* gate = rule.get_if<ClauseFields>()) {
            const std::span<const Atom> atoms = gate->operands();
            work_.gates.push_back({{atoms.begin(), atoms.end()}, {gate->result(), true}});
            return true;
        }
        const auto* member = rule.get_if<MembershipFields>();
        if (member == nullptr) return false;
        // Presolve would take a value at the very end of the range for no bound at all.
        const Interval range = model_.bounds(rule.scope()[0]);
        work_.variables.restrict(rule.scope()[0],
                                 intersection(member->values, {range.min, range.max}));
        return true;
    }

    bool add_disjunction(const JunctionFields& rule, Condition condition) {
        Gate gate{{}, condition};
        for (const Constraint& part : rule.parts()) {
            if (!part->as_atom()) return false;
            gate.atoms.push_back(*part->as_atom());
        }
        work_.gates.push_back(std::move(gate));
        return true;
    }

    /// `y == element(array, x)` and `b == (x == 3)`, as Model::define writes them, in the kinds
    /// that the passes look for.
    [[nodiscard]] std::optional<Constraint> as_definition(const Rule& rule) const {
        const auto* equation = rule.get_if<NonlinearFields>();
        if (equation == nullptr || !equation->holds || equation->relation != Relation::equal ||
            equation->formula->result().terms.size() != 2) {
            return std::nullopt;
        }
        const Expr zero = as_comparison(rule)->expr;
        if (zero.calls().size() != 1 || std::abs(zero.calls()[0].coefficient) != 1)
            return std::nullopt;
        const auto& [sign, call] = zero.calls()[0];
        const Term other = zero.terms()[0];
        const std::optional<Var> result =
            as_view(-sign * Expr(zero.constant()).add(other.coefficient, other.var));
        if (!result) return std::nullopt;
        if (call->statement) {
            const std::optional<Atom> atom = (*call->statement)->as_atom();
            const Interval range = model_.bounds(*result);
            if (!atom || range.min < 0 || range.max > 1) return std::nullopt;
            return or_gate(*result >= 1, {*atom});
        }
        if (call->function != &array_element) return std::nullopt;
        Vars arguments;
        for (const Expr& argument : call->arguments) {
            if (!as_view(argument)) return std::nullopt;
            arguments.push_back(*as_view(argument));
        }
        return array_element.relation(*result, arguments);
    }

    const Model& model_;
    WorkingModel& work_;
    int origin_ = no_origin;
};

Vars visible_variables(const Model& model) {
    Vars visible =
        model.projection() ? *model.projection() : make_vars(model.variable_count(), Var::numbered);
    const auto add = [&](const Vars& vars) {
        visible.insert(visible.end(), vars.begin(), vars.end());
    };
    if (model.objective()) {
        visible.push_back(model.objective()->cost);
        for (const Term& term : model.objective()->terms) visible.push_back(term.var);
    }
    for (const Objective& later : model.later_objectives()) visible.push_back(later.cost);
    for (const Phase& phase : model.phases()) add(phase.vars);
    for (const Vars& group : model.groups()) add(group);
    for (const Hint& hint : model.hints()) visible.push_back(hint.var);
    return visible;
}

}  // namespace

WorkingModel load(const Model& model, Purpose purpose) {
    WorkingModel work{.purpose = purpose, .visible = visible_variables(model)};
    if (model.objective()) work.cost = model.objective()->cost;
    const auto pin = [&](int i) {
        work.variables.pin(i);
        work.visible.push_back(Var::numbered(i));
    };
    for (int i = 0; i < model.variable_count(); ++i) {
        work.variables.add(model.variable(i).domain);
        if (purpose == Purpose::textbook && !model.variable(i).name.empty()) pin(i);
    }
    const auto is_plainly_the_users = [&](Var x) {
        return x.is_constant() ||
               (work.variables.is_pinned(x) && !is_infinite(work.variables.magnitude(x)));
    };
    work.rows.reserve(
        std::ranges::count(model.constraints(), RuleKind::linear, [](const Constraint& one) {
            const auto* switched = one->get_if<ConditionalFields>();
            return (switched != nullptr ? switched->inner : one)->tag();
        }));
    Loader loader(model, work);
    for (int i = 0; i < std::ssize(model.constraints()); ++i) {
        const Constraint& constraint = model.constraints()[i];
        if (purpose == Purpose::textbook &&
            std::ranges::all_of(constraint->scope(), is_plainly_the_users)) {
            work.globals.push_back({constraint, i, true});
        } else {
            loader.add(constraint, i);
        }
    }
    // A user's rule knows its variables by number, so then all of them stay.
    const auto is_opaque = [](const Global& global) {
        return global.as_written && has_opaque_part(*global.constraint);
    };
    if (std::ranges::any_of(work.globals, is_opaque)) {
        for (int i = 1; i < model.variable_count(); ++i) pin(i);
    }
    return work;
}

}  // namespace bezzel::presolve
