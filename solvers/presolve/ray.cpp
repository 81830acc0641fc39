#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// Only variables that appear in nothing but sums may move along a ray.
std::vector<bool> held_still(const WorkingModel& work) {
    std::vector<bool> still(work.variables.count());
    for (const Row& row : work.rows) still[row.condition.atom.index()] = true;
    for (const Gate& gate : work.gates) {
        still[gate.condition.atom.index()] = true;
        for (const Atom atom : gate.atoms) still[atom.index()] = true;
    }
    for (const Global& global : work.globals) {
        for (const Var x : global.constraint->scope()) still[x.index()] = true;
    }
    return still;
}

}  // namespace

std::optional<Model> ray_model(WorkingModel& work) {
    const Var cost = *work.cost;
    if (!is_infinite(work.variables.bounds(cost).min)) return std::nullopt;
    constexpr Value longest_step = 1 << 20;
    Model model;
    const std::vector<bool> still = held_still(work);
    const Vars steps = make_vars(work.variables.count(), [&](int i) {
        const Domain domain = work.variables.domain(Var::numbered(i));
        const bool falls = is_infinite(domain.min());
        const bool rises = is_infinite(domain.max());
        if (still[i] || !domain.gaps().empty() || (!falls && !rises)) return Var();
        return model.int_var(falls ? -longest_step : 0, rises ? longest_step : 0);
    });
    const auto step_of = [&](Var x) { return substituted(Var::of_side(x.side), steps[x.index()]); };
    for (const Row& row : work.rows) {
        std::vector<Term> terms;
        for (const auto& [coefficient, x] : row.terms) terms.push_back({coefficient, step_of(x)});
        const bool one_way = row.relation == Relation::at_most && !row.condition.exact;
        model.add(linear(terms, one_way ? Relation::at_most : Relation::equal, 0));
    }
    model.add(step_of(cost) < 0);
    return model;
}

}  // namespace bezzel::presolve
