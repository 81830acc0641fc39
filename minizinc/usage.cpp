#include <bezzel/minizinc/usage.hpp>

namespace bezzel::flatzinc {

Usage::Usage(const Draft& draft) : wants_(2 * static_cast<std::size_t>(draft.variables.count())) {
    for (const Var x : draft.visible) want(x.side, true, 1);
    for (const Row& row : draft.rows) count(row, 1);
    for (const Gate& gate : draft.gates) count(gate, 1);
    for (const Global& global : draft.globals) count(global, 1);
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
    want(!global.condition.atom, global.condition.exact, weight);
    for (const Vars& list : global.lists) {
        for (const Var x : list) want(x.side, true, weight);
    }
}

}  // namespace bezzel::flatzinc
