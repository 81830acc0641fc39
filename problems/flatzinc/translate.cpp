#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/problems/flatzinc/annotations.hpp>
#include <bezzel/problems/flatzinc/flatzinc.hpp>
#include <bezzel/problems/flatzinc/helpers.hpp>
#include <bezzel/problems/flatzinc/indexing.hpp>
#include <bezzel/problems/flatzinc/objective.hpp>
#include <bezzel/problems/flatzinc/recognise.hpp>
#include <bezzel/problems/flatzinc/simplify.hpp>
#include <bezzel/problems/flatzinc/surrogate.hpp>
#include <bezzel/problems/flatzinc/usage.hpp>

namespace bezzel::flatzinc {

namespace {

Vars visible_variables(const Program& program, const SearchPlan& plan) {
    Vars visible{program.solve.objective};
    const auto add = [&](const Vars& vars) {
        visible.insert(visible.end(), vars.begin(), vars.end());
    };
    for (const Output& output : program.outputs) add(output.vars);
    for (const Phase& phase : plan.phases) add(phase.vars);
    for (const Hint& hint : plan.hints) visible.push_back(hint.var);
    return visible;
}

/// What is to be minimised, if anything.
std::optional<Var> cost_of(const SolveItem& solve, Draft& draft) {
    if (solve.aim == SolveItem::Aim::satisfy) return std::nullopt;
    const bool maximize = solve.aim == SolveItem::Aim::maximize;
    return draft.variables.resolve(maximize ? -solve.objective : solve.objective);
}

void run_presolve(Draft& draft, const SolveItem& solve, Presolve presolve) {
    simplify(draft, presolve == Presolve::full ? Tighten::all_bounds : Tighten::infinite_bounds);
    if (draft.variables.failed()) return;
    use_atoms(draft);
    drop_dead(draft);
    if (presolve == Presolve::light) return;
    switch_rows_directly(draft);
    recognise_machines(draft);
    recognise_all_different(draft);
    recognise_cardinality(draft);
    add_surrogate_row(draft, cost_of(solve, draft));
    strengthen_index_sums(draft);
}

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

/// Turns a presolved draft into a model, leaving out the variables that nothing uses any more.
class Builder {
public:
    Builder(const Program& program, Draft& draft, Model& model)
        : program_(program), draft_(draft), model_(model), images_(draft.variables.count()) {}

    void add_variables() {
        const Usage usage(draft_);
        std::vector<std::string> names = root_names();
        for (int i = 1; i < draft_.variables.count(); ++i) {
            const Var x(2 * i, 0);
            if (usage.of(x) == 0) continue;
            images_[i] =
                model_.int_var(made_finite(draft_.variables.domain(x)), std::move(names[i]));
        }
    }

    /// Each statement is freed as soon as the model has it.
    void add_constraints() {
        for (Gate& gate : draft_.gates) {
            for (Atom& atom : gate.atoms) atom = image(atom);
            model_.add(gate.condition.exact
                           ? or_gate(image(gate.condition.atom), std::move(gate.atoms))
                           : clause(std::move(gate.atoms)));
        }
        draft_.gates = std::vector<Gate>();
        for (Row& row : draft_.rows) {
            std::vector<Term> terms = image(std::move(row.terms));
            add(row.origin, row.condition, [&] { return linear(terms, row.relation, row.bound); });
        }
        draft_.rows = std::vector<Row>();
        for (Global& global : draft_.globals) {
            Lists lists = std::move(global.lists);
            for (Vars& list : lists) list = image(std::move(list));
            add(global.origin, global.condition, [&] { return global.make(lists); });
        }
    }

    Var image(Var x) {
        x = draft_.variables.resolve(x);
        return substituted(x, images_[x.index()]);
    }
    Vars image(Vars vars) {
        for (Var& x : vars) x = image(x);
        return vars;
    }
    std::vector<Term> image(std::vector<Term> terms) {
        for (Term& term : terms) term.var = image(term.var);
        return terms;
    }

private:
    [[nodiscard]] Atom image(Atom atom) const { return substituted(atom, images_[atom.index()]); }

    void add(const ConstraintItem* origin, Condition condition, const auto& make) {
        try {
            const Atom atom = image(condition.atom);
            model_.add(condition.exact ? exactly_if(atom, make()) : only_if(atom, make()));
        } catch (const Error& error) {
            blame(program_, origin, error);
        }
    }

    /// A root is called after a variable or an array element of the user's that equals it.
    std::vector<std::string> root_names() {
        std::vector<std::string> names(images_.size());
        const auto offer = [&](Var x, const auto& name) {
            x = draft_.variables.resolve(x);
            if (x.same_as(plain(x)) && names[x.index()].empty()) names[x.index()] = name();
        };
        for (const Output& output : program_.outputs) {
            for (std::size_t i = 0; i < output.vars.size(); ++i) {
                offer(output.vars[i], [&] { return element_name(output, i); });
            }
        }
        for (int i = 0; i < std::ssize(program_.variables); ++i) {
            offer(Var(2 * i, 0), [&] { return program_.variables[i].name; });
        }
        return names;
    }

    const Program& program_;
    Draft& draft_;
    Model& model_;
    Vars images_;  // by root
};

void add_objective(const SolveItem& solve, Draft& draft, Builder& builder, Instance& instance) {
    const std::optional<Var> cost = cost_of(solve, draft);
    if (!cost) return;
    instance.model.set_objective({builder.image(*cost), solve.aim == SolveItem::Aim::maximize,
                                  builder.image(cost_terms(draft, *cost))});
    instance.ray = ray_model(draft, *cost);
}

}  // namespace

Instance translate(const Program& program, Presolve presolve) {
    SearchPlan plan = read_search_plan(program);
    Draft draft = make_draft(program);
    draft.visible = visible_variables(program, plan);
    try {
        run_presolve(draft, program.solve, presolve);
    } catch (const Error& error) {
        blame(program, nullptr, error);
    }
    if (draft.variables.failed()) {
        draft.rows.clear();
        draft.globals.clear();
        draft.gates = {Gate()};
        draft.resolve_all();
    }

    Instance instance{.outputs = program.outputs, .warnings = std::move(plan.warnings)};
    Model& model = instance.model;
    Builder builder(program, draft, model);
    builder.add_variables();
    add_objective(program.solve, draft, builder, instance);
    builder.add_constraints();
    for (Phase& phase : plan.phases) {
        model.branch_on(builder.image(std::move(phase.vars)), phase.order, phase.values);
    }
    for (const auto& [x, value] : plan.hints) model.hint(builder.image(x), value);
    Vars printed;
    for (Output& output : instance.outputs) {
        output.vars = builder.image(std::move(output.vars));
        printed.insert(printed.end(), output.vars.begin(), output.vars.end());
    }
    model.project_on(std::move(printed));
    return instance;
}

}  // namespace bezzel::flatzinc
