#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/unbounded.hpp>
#include <bezzel/solvers/presolve/usage.hpp>

namespace bezzel::presolve {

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

class Builder {
public:
    Builder(WorkingModel& work, const Model& written)
        : work_(work), variables_(work.variables), written_(written), images_(variables_.count()) {}

    Presolved build() {
        add_variables();
        work_.postsolve.finish(variables_.links(), std::move(images_));
        add_objective();
        add_statements();
        add_search();
        made_.postsolve = std::move(work_.postsolve);
        return std::move(made_);
    }

private:
    [[nodiscard]] Var image(Var x) const { return work_.postsolve.image(x); }
    [[nodiscard]] Atom image(Atom atom) const { return substituted(atom, image(plain(atom))); }

    /// By root: the first variable of the model as written that equals it and has a name.
    std::vector<int> namesakes() {
        std::vector<int> found(variables_.count());
        for (int i = 1; i < written_.variable_count(); ++i) {
            const Var x = variables_.is_pinned(Var::numbered(i))
                              ? Var::numbered(i)
                              : variables_.resolve(Var::numbered(i));
            if (x.same_as(plain(x)) && found[x.index()] == 0 && !written_.variable(i).name.empty())
                found[x.index()] = i;
        }
        return found;
    }

    /// One that nothing uses any more is left out, and takes any of its values.
    void add_variables() {
        const Usage usage(work_);
        const std::vector<int> named_after = namesakes();
        for (int i = 1; i < variables_.count(); ++i) {
            const Var x = Var::numbered(i);
            if (!variables_.is_pinned(x) && !variables_.resolve(x).same_as(x)) continue;
            Variable variable{made_finite(variables_.domain(x))};
            if (usage.of(x) == 0 && !variables_.is_pinned(x)) {
                images_[i] = variable.domain.min();
                continue;
            }
            if (i < written_.variable_count()) variable.stamp = written_.variable(i).stamp;
            if (named_after[i] != 0) {
                variable.name = written_.variable(named_after[i]).name;
                variable.labels = written_.variable(named_after[i]).labels;
            }
            if (is_infinite(variables_.magnitude(x)) &&
                made_.unbounded_variable.value_or("").empty())
                made_.unbounded_variable = variable.name;
            images_[i] = made_.model.add_variable(std::move(variable));
        }
        for (const Link& link : variables_.links()) {
            const Var x = Var::numbered(link.variable);
            if (variables_.is_pinned(x)) continue;
            const Var root = variables_.resolve(x);
            images_[link.variable] = substituted(root, images_[root.index()]);
        }
    }

    void add_objective() {
        if (!work_.cost) return;
        Objective objective = *written_.objective();
        if (objective.terms.empty()) objective.terms = cost_terms(work_);
        objective.cost = image(objective.cost);
        for (Term& term : objective.terms) term.var = image(term.var);
        std::erase_if(objective.terms, [](const Term& term) { return term.var.is_constant(); });
        made_.model.set_objective(std::move(objective));
        for (const Objective& later : written_.later_objectives()) {
            if (later.maximize) {
                made_.model.then_maximize(-image(later.cost));
            } else {
                made_.model.then_minimize(image(later.cost));
            }
        }
        made_.ray = ray_model(work_);
    }

    /// The model as written may have been too wide to validate.
    void add(Constraint constraint, int origin) {
        const std::string name = origin == no_origin ? "" : written_.constraint_names()[origin];
        try {
            constraint->validate(made_.model);
        } catch (const Error& error) {
            if (origin == no_origin) throw;
            throw RefusedConstraint(error, origin);
        }
        made_.model.add_unchecked(std::move(constraint), name);
    }

    /// Each statement is freed as soon as the model has it.
    void add_statements() {
        for (Gate& kept : work_.gates) {
            Gate gate = std::move(kept);
            gate.condition.atom = image(gate.condition.atom);
            for (Atom& atom : gate.atoms) atom = image(atom);
            add(std::move(gate).constraint(), no_origin);
        }
        for (Row& kept : work_.rows) {
            Row row = std::move(kept);
            row.condition.atom = image(row.condition.atom);
            for (Term& term : row.terms) term.var = image(term.var);
            add(row.constraint(), row.origin);
        }
        Substitution renumber([this](Var x) { return image(x); });
        for (Global& kept : work_.globals) {
            const Global global = std::move(kept);
            add(renumber(global.constraint), global.origin);
        }
    }

    void add_search() {
        Model& model = made_.model;
        const Postsolve& postsolve = work_.postsolve;
        for (const Phase& phase : written_.phases())
            model.branch_on(postsolve.image(phase.vars), phase.order, phase.values);
        for (const auto& [x, value] : written_.hints()) model.hint(image(x), value);
        for (const Vars& group : written_.groups()) model.group(postsolve.image(group));
        if (written_.projection()) model.project_on(postsolve.image(*written_.projection()));
    }

    WorkingModel& work_;
    Variables& variables_;
    const Model& written_;
    Vars images_;  // by variable, until the postsolve has them
    Presolved made_;
};

}  // namespace

Presolved build(WorkingModel work, const Model& written) {
    if (work.variables.failed()) {
        work.rows.clear();
        work.globals.clear();
        work.gates = {Gate()};
        work.resolve_all();
    }
    return Builder(work, written).build();
}

}  // namespace bezzel::presolve
