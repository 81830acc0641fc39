#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/usage.hpp>

namespace bezzel::presolve {

namespace {

/// Turns an exact row whose Boolean the rest of the model wants only true, or only false, into the
/// one implication that matters (Feydy, Somogyi and Stuckey, "Half reification and flattening").
void halve(WorkingModel& work, Usage& usage, Row& row) {
    Condition& condition = row.condition;
    const bool positive = usage.wanting(!condition.atom) == 1;
    if (!condition.exact || (!positive && usage.wanting(condition.atom) != 1)) return;
    usage.count(row, -1);
    if (!positive) row.negate();
    condition = {positive ? condition.atom : !condition.atom, false};
    usage.count(row, 1);
    work.recompute_condition(row);
}

}  // namespace

void half_reify(WorkingModel& work) {
    Usage usage(work);
    std::vector<Row*> switched(work.variables.count());  // by the Boolean in the condition
    for (Row& row : work.rows) {
        if (work.variables.is_on_boolean(row.condition.atom))
            switched[row.condition.atom.index()] = &row;
    }
    // The row that `atom` turns on, if only that row and one clause speak of it.
    const auto row_of = [&](Atom atom) -> Row* {
        Row* row = switched[atom.index()];
        if (row == nullptr || usage.wanting(!atom) != 1) return nullptr;
        if (row->condition.exact) return usage.wanting(atom) == 2 ? row : nullptr;
        return usage.wanting(atom) == 1 && row->condition.atom.same_as(atom) ? row : nullptr;
    };
    drop_done(work.gates, [&](const Gate& gate) {
        if (gate.condition.exact || gate.atoms.size() != 2) return false;
        const int own = row_of(gate.atoms[0]) != nullptr ? 0 : 1;
        Row* row = row_of(gate.atoms[own]);
        const Atom other = gate.atoms[1 - own];
        if (row == nullptr || other.index() == gate.atoms[own].index()) return false;
        if (Row* alternative = row_of(other)) halve(work, usage, *alternative);
        halve(work, usage, *row);
        work.recompute_condition(*row);
        usage.count(gate, -1);
        usage.count(*row, -1);
        switched[row->condition.atom.index()] = nullptr;
        row->condition.atom = !other;
        usage.count(*row, 1);
        return true;
    });
    for (Row& row : work.rows) {
        if (work.variables.is_on_boolean(row.condition.atom)) halve(work, usage, row);
    }
}

}  // namespace bezzel::presolve
