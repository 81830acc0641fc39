#include <bezzel/minizinc/helpers.hpp>
#include <bezzel/minizinc/usage.hpp>

namespace bezzel::flatzinc {

namespace {

bool is_on_boolean(Draft& draft, Atom atom) { return draft.variables.is_boolean(plain(atom)); }

/// Whether the condition is a Boolean that appears in its own statement alone.
bool is_idle(Draft& draft, const Usage& usage, Condition condition) {
    return is_on_boolean(draft, condition.atom) &&
           usage.wanting(condition.atom) == (condition.exact ? 1 : 0) &&
           (!condition.exact || usage.wanting(!condition.atom) == 1);
}

/// Turns an exact row whose Boolean the rest of the model wants only true, or only false, into the
/// one implication that matters (Feydy, Somogyi and Stuckey, "Half reification and flattening").
void halve(Usage& usage, Row& row) {
    Condition& condition = row.condition;
    const bool positive = usage.wanting(!condition.atom) == 1;
    if (!condition.exact || (!positive && usage.wanting(condition.atom) != 1)) return;
    usage.count(row, -1);
    if (!positive) row.negate();
    condition = {positive ? condition.atom : !condition.atom, false};
    usage.count(row, 1);
}

}  // namespace

void use_atoms(Draft& draft) {
    struct Meaning {
        Atom of_true;      // of the Boolean's higher value
        const Gate* link;  // which must itself stay as it is
    };
    std::vector<Meaning> meanings(draft.variables.count());
    for (Gate& gate : draft.gates) {
        if (!gate.is_link()) continue;
        Atom& boolean = gate.condition.atom;
        Atom& atom = gate.atoms[0];
        if (is_on_boolean(draft, atom)) std::swap(boolean, atom);
        if (!is_on_boolean(draft, boolean) || is_on_boolean(draft, atom)) continue;
        Meaning& meaning = meanings[boolean.index()];
        if (meaning.link == nullptr) meaning = {boolean.side % 2 == 0 ? atom : !atom, &gate};
    }
    for (Gate& gate : draft.gates) {
        const auto replace = [&](Atom& atom) {
            const auto [of_true, link] = meanings[atom.index()];
            if (link != nullptr && link != &gate) atom = atom.side % 2 == 0 ? of_true : !of_true;
        };
        replace(gate.condition.atom);
        for (Atom& atom : gate.atoms) replace(atom);
    }
    std::erase_if(draft.gates, [](const Gate& gate) {
        return gate.is_link() && gate.atoms[0].same_as(gate.condition.atom);
    });
}

void drop_dead(Draft& draft) {
    Usage usage(draft);
    const auto dead = [&](const auto& statement) {
        if (!is_idle(draft, usage, statement.condition)) return false;
        usage.count(statement, -1);
        return true;
    };
    // One definition may use another. Chains longer than this are rare, and do no harm.
    constexpr int most_passes = 4;
    for (int pass = 0; pass < most_passes; ++pass) {
        const std::size_t before = draft.gates.size() + draft.rows.size();
        drop_done(draft.gates, dead);
        drop_done(draft.rows, dead);
        if (draft.gates.size() + draft.rows.size() == before) break;
    }
}

void switch_rows_directly(Draft& draft) {
    Usage usage(draft);
    std::vector<Row*> switched(draft.variables.count());  // by the Boolean in the condition
    for (Row& row : draft.rows) {
        if (is_on_boolean(draft, row.condition.atom)) switched[row.condition.atom.index()] = &row;
    }
    // The row that `atom` turns on, if only that row and one clause speak of it.
    const auto row_of = [&](Atom atom) -> Row* {
        Row* row = switched[atom.index()];
        if (row == nullptr || usage.wanting(!atom) != 1) return nullptr;
        if (row->condition.exact) return usage.wanting(atom) == 2 ? row : nullptr;
        return usage.wanting(atom) == 1 && row->condition.atom.same_as(atom) ? row : nullptr;
    };
    drop_done(draft.gates, [&](const Gate& gate) {
        if (gate.condition.exact || gate.atoms.size() != 2) return false;
        const int own = row_of(gate.atoms[0]) != nullptr ? 0 : 1;
        Row* row = row_of(gate.atoms[own]);
        const Atom other = gate.atoms[1 - own];
        if (row == nullptr || other.index() == gate.atoms[own].index()) return false;
        if (Row* alternative = row_of(other)) halve(usage, *alternative);
        halve(usage, *row);
        usage.count(gate, -1);
        usage.count(*row, -1);
        switched[row->condition.atom.index()] = nullptr;
        row->condition.atom = !other;
        usage.count(*row, 1);
        return true;
    });
    for (Row& row : draft.rows) {
        if (is_on_boolean(draft, row.condition.atom)) halve(usage, row);
    }
}

}  // namespace bezzel::flatzinc
