#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// Such clauses appear once atoms stand in for Booleans.
void simplify_clauses_on_one_variable(WorkingModel& work) {
    const auto is_on_one_variable = [](const Gate& gate) {
        const auto elsewhere = [&](Atom atom) { return atom.index() != gate.atoms[0].index(); };
        return gate.condition.is_none() && std::ranges::none_of(gate.atoms, elsewhere);
    };
    if (std::ranges::any_of(work.gates, is_on_one_variable)) simplify(work);
}

using Pass = void (*)(WorkingModel&);

std::vector<Pass> passes_for(const Model& model, Purpose purpose) {
    std::vector<Pass> passes{use_atoms, drop_dead_definitions, simplify_clauses_on_one_variable};
    if (purpose == Purpose::textbook) {
        passes.push_back(inline_unnamed_variables);
        return passes;
    }
    if (purpose == Purpose::search) passes.push_back(combine_parities);
    passes.insert(passes.end(), {half_reify, recognise_machines});
    passes.insert(passes.end(), {recognise_all_different, recognise_cardinality});
    // A search for the best has the relaxation's own reduced costs. The row would join the
    // components that a count without a projection takes one at a time.
    if (purpose == Purpose::count ? model.projection().has_value() : !model.objective())
        passes.push_back(add_surrogate_row);
    passes.push_back(strengthen_index_sums);
    if (purpose == Purpose::search) passes.push_back(add_exclusive_tasks);
    return passes;
}

}  // namespace

Presolved run(const Model& model, Purpose purpose, const Deadline& deadline) {
    WorkingModel work = load(model, purpose);
    simplify(work);
    for (const Pass pass : passes_for(model, purpose)) {
        if (!work.variables.failed() && !deadline.passed()) pass(work);
    }
    return build(std::move(work), model);
}

}  // namespace bezzel::presolve
