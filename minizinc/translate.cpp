#include <unordered_map>

#include <fmt/core.h>

#include <bezzel/minizinc/annotations.hpp>
#include <bezzel/minizinc/call.hpp>
#include <bezzel/minizinc/flatzinc.hpp>

namespace bezzel::flatzinc {

namespace {

class Predicates {
public:
    Predicates() {
        for (const auto table : {builtin_predicates(), library_predicates()}) {
            for (const Predicate& predicate : table) by_name_.emplace(predicate.name, &predicate);
        }
    }

    /// Any predicate also comes with the ending _reif or _imp, and a Boolean as its last argument.
    void add(Translation& made, const ConstraintItem& item) const {
        std::string_view name = item.name;
        const bool exact = name.ends_with("_reif");
        const bool conditional = exact || name.ends_with("_imp");
        if (conditional) name = name.substr(0, name.rfind('_'));
        const Predicate& predicate = find(name, item.arguments.size(), conditional ? 1 : 0);
        Condition condition;
        if (conditional) condition = {Call(made, item, {}).atom(predicate.arity), exact};
        predicate.add(Call(made, item, condition));
    }

private:
    [[nodiscard]] const Predicate& find(std::string_view name, std::size_t given,
                                        std::size_t extra) const {
        const auto [first, last] = by_name_.equal_range(name);
        for (auto entry = first; entry != last; ++entry) {
            if (entry->second->arity + extra == given) return *entry->second;
        }
        if (first != last) {
            throw Error(fmt::format("expected {} arguments, but found {}",
                                    first->second->arity + extra, given));
        }
        throw Error("unknown constraint; was the model compiled with `minizinc --solver bezzel`?");
    }

    std::unordered_multimap<std::string_view, const Predicate*> by_name_;
};

void add_constraints(const Program& program, Translation& made) {
    made.variables.reserve(program.variables.size());
    for (const Declaration& variable : program.variables)
        made.variables.push_back({variable.domain});
    for (const auto& [x, domain] : program.restrictions) made.restrict(x, domain, {});
    const Predicates predicates;
    for (const ConstraintItem& item : program.constraints) {
        try {
            predicates.add(made, item);
        } catch (const Error& error) {
            program.blame(item.name, error.what());
        }
    }
}

/// A variable is called after the first output that shows it, or else as it was declared.
void name_variables(const Program& program, std::vector<Variable>& variables) {
    for (const Output& output : program.outputs) {
        std::shared_ptr<std::vector<std::string>> labels;
        if (!output.value_names.empty()) {
            labels = std::make_shared<std::vector<std::string>>(output.value_names);
            labels->insert(labels->begin(), "0");
        }
        for (std::size_t i = 0; i < output.vars.size(); ++i) {
            Variable& variable = variables[output.vars[i].index()];
            if (variable.name.empty()) variable.name = element_name(output, i);
            if (!variable.labels) variable.labels = labels;
        }
    }
    for (std::size_t i = 0; i < program.variables.size(); ++i) {
        if (variables[i].name.empty()) variables[i].name = program.variables[i].name;
    }
}

void add_solve_item(const Program& program, SearchPlan& plan, Model& model) {
    for (const auto& [x, maximize] : plan.objectives) {
        if (!model.objective()) {
            model.set_objective({maximize ? -x : x, maximize});
        } else if (maximize) {
            model.then_maximize(x);
        } else {
            model.then_minimize(x);
        }
    }
    for (Phase& phase : plan.phases)
        model.branch_on(std::move(phase.vars), phase.order, phase.values);
    for (const auto& [x, value] : plan.hints) model.hint(x, value);
    for (const Var x : plan.relaxed) model.group({x});
    Vars printed;
    for (const Output& output : program.outputs)
        printed.insert(printed.end(), output.vars.begin(), output.vars.end());
    model.project_on(std::move(printed));
}

presolve::Presolved presolved(const Program& program, const Translation& made,
                              presolve::Purpose purpose) {
    try {
        return presolve::run(made.model, purpose);
    } catch (const presolve::RefusedConstraint& error) {
        program.blame(made.origins[error.position], error.what());
    } catch (const Error& error) {
        io::Location{program.file}.fail(error.what());
    }
}

}  // namespace

Instance translate(std::unique_ptr<Program> program, presolve::Purpose purpose) {
    SearchPlan plan = read_search_plan(*program);
    Translation made;
    add_constraints(*program, made);
    name_variables(*program, made.variables);
    program->drop_items();
    for (Variable& variable : std::span(made.variables).subspan(1))
        made.model.add_variable(std::move(variable));
    made.variables = std::vector<Variable>();
    add_solve_item(*program, plan, made.model);

    Instance instance{presolved(*program, made, purpose), std::move(made.model),
                      std::move(program->outputs), std::move(plan.warnings), !plan.relaxed.empty()};
    for (Output& output : instance.outputs)
        output.vars = instance.postsolve.image(std::move(output.vars));
    for (const auto& objective : plan.objectives)
        instance.objective_places.push_back(program->places_of(objective.var));
    return instance;
}

std::optional<std::string> Instance::violation(const Solution& solution) const {
    Solution restored(written);
    return postsolve.restore(solution, written, restored);
}

}  // namespace bezzel::flatzinc
