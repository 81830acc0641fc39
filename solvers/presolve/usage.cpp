#include <bezzel/solvers/presolve/usage.hpp>

namespace bezzel::presolve {

Usage::Usage(const WorkingModel& work)
    : wants_(2 * static_cast<std::size_t>(work.variables.count())) {
    for (const Var x : work.visible) want(x.side, true, 1);
    for (const Row& row : work.rows) count(row, 1);
    for (const Gate& gate : work.gates) count(gate, 1);
    for (const Global& global : work.globals) count(global, 1);
}

void Usage::want(int side, bool either_way, int weight) {
    wants_[side] += weight;
    if (either_way) wants_[side ^ 1] += weight;
}

void Usage::want(Atom atom, bool either_way, int weight) {
    want(atom.side, either_way || !atom.is_bound(), weight);
}

void Usage::count(const Row& row, int weight) {
    want(!row.condition.atom, row.condition.exact, weight);
    const bool either_way = row.condition.exact || row.relation != Relation::at_most;
    for (const Term& term : row.terms) want(upright(term).var.side ^ 1, either_way, weight);
}

void Usage::count(const Gate& gate, int weight) {
    want(!gate.condition.atom, gate.condition.exact, weight);
    for (const Atom atom : gate.atoms) want(atom, gate.condition.exact, weight);
}

void Usage::count(const Global& global, int weight) {
    for (const Var x : global.constraint->scope()) want(x.side, true, weight);
}

}  // namespace bezzel::presolve
