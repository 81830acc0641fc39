#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

void use_atoms(WorkingModel& work) {
    struct Meaning {
        Atom of_true;      // of the Boolean's higher value
        const Gate* link;  // which must itself stay as it is
    };
    std::vector<Meaning> meanings(work.variables.count());
    for (Gate& gate : work.gates) {
        if (!gate.is_link()) continue;
        Atom& boolean = gate.condition.atom;
        Atom& atom = gate.atoms[0];
        if (work.variables.is_on_boolean(atom)) std::swap(boolean, atom);
        if (!work.variables.is_on_boolean(boolean) || work.variables.is_on_boolean(atom)) continue;
        Meaning& meaning = meanings[boolean.index()];
        if (meaning.link == nullptr) meaning = {boolean.side % 2 == 0 ? atom : !atom, &gate};
    }
    for (Gate& gate : work.gates) {
        const auto replace = [&](Atom& atom) {
            const auto [of_true, link] = meanings[atom.index()];
            if (link != nullptr && link != &gate) atom = atom.side % 2 == 0 ? of_true : !of_true;
        };
        replace(gate.condition.atom);
        for (Atom& atom : gate.atoms) replace(atom);
    }
    std::erase_if(work.gates, [](const Gate& gate) {
        return gate.is_link() && gate.atoms[0].same_as(gate.condition.atom);
    });
}

}  // namespace bezzel::presolve
