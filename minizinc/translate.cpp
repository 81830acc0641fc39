#include <bezzel/minizinc/annotations.hpp>
#include <bezzel/minizinc/builder.hpp>
#include <bezzel/minizinc/flatzinc.hpp>
#include <bezzel/minizinc/helpers.hpp>
#include <bezzel/minizinc/indexing.hpp>
#include <bezzel/minizinc/inlining.hpp>
#include <bezzel/minizinc/objective.hpp>
#include <bezzel/minizinc/recognise.hpp>
#include <bezzel/minizinc/simplify.hpp>
#include <bezzel/minizinc/surrogate.hpp>
#include <bezzel/minizinc/usage.hpp>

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

/// Such clauses appear once atoms stand in for Booleans.
bool has_clause_on_one_variable(const Draft& draft) {
    return std::ranges::any_of(draft.gates, [](const Gate& gate) {
        const auto elsewhere = [&](Atom atom) { return atom.index() != gate.atoms[0].index(); };
        return gate.condition.is_none() && std::ranges::none_of(gate.atoms, elsewhere);
    });
}

void run_presolve(const Program& program, Draft& draft, Presolve presolve) {
    const Tighten tighten =
        presolve == Presolve::full ? Tighten::all_bounds : Tighten::infinite_bounds;
    simplify(draft, tighten);
    if (draft.variables.failed()) return;
    use_atoms(draft);
    drop_dead(draft);
    if (has_clause_on_one_variable(draft)) {
        simplify(draft, tighten);
        if (draft.variables.failed()) return;
    }
    if (presolve == Presolve::light) return inline_introduced_variables(program, draft);
    switch_rows_directly(draft);
    recognise_machines(draft);
    recognise_all_different(draft);
    recognise_cardinality(draft);
    add_surrogate_row(draft, cost_of(program.solve, draft));
    strengthen_index_sums(draft);
}

/// A root is called after a variable or an array element of the user's that equals it.
std::vector<std::string> root_names(const Program& program, Variables& variables) {
    std::vector<std::string> names(variables.count());
    const auto offer = [&](Var x, const auto& name) {
        x = variables.resolve(x);
        if (x.same_as(plain(x)) && names[x.index()].empty()) names[x.index()] = name();
    };
    for (const Output& output : program.outputs) {
        for (std::size_t i = 0; i < output.vars.size(); ++i) {
            offer(output.vars[i], [&] { return element_name(output, i); });
        }
    }
    for (int i = 0; i < std::ssize(program.variables); ++i) {
        offer(Var::numbered(i), [&] { return program.variables[i].name; });
    }
    return names;
}

/// Leaves out those that nothing uses any more.
void add_variables(const Program& program, Draft& draft, Builder& builder, Instance& instance) {
    const Usage usage(draft);
    std::vector<std::string> names = root_names(program, draft.variables);
    for (int i = 1; i < draft.variables.count(); ++i) {
        const Var x = Var::numbered(i);
        if (usage.of(x) == 0) continue;
        if (is_infinite(draft.variables.magnitude(x)) &&
            instance.unbounded_variable.value_or("").empty()) {
            instance.unbounded_variable = names[i];
        }
        builder.add_variable(instance.model, x, std::move(names[i]));
    }
}

/// Each statement is freed as soon as the model has it.
void add_statements(auto statements, const Builder& builder, Model& model) {
    for (auto& statement : statements) builder.add(model, std::move(statement));
}

void add_objective(const SolveItem& solve, Draft& draft, const Builder& builder,
                   Instance& instance) {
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
        run_presolve(program, draft, presolve);
    } catch (const Error& error) {
        blame(program, nullptr, error);
    }
    if (draft.variables.failed()) {
        draft.rows.clear();
        draft.globals.clear();
        draft.gates = {Gate()};
        draft.resolve_all();
    }

    Instance instance{.outputs = program.outputs,
                      .warnings = std::move(plan.warnings),
                      .wants_neighbourhoods = plan.wants_neighbourhoods};
    Model& model = instance.model;
    Builder builder(program, draft.variables);
    add_variables(program, draft, builder, instance);
    add_objective(program.solve, draft, builder, instance);
    add_statements(std::move(draft.gates), builder, model);
    add_statements(std::move(draft.rows), builder, model);
    add_statements(std::move(draft.globals), builder, model);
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
