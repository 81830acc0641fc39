#pragma once

#include <vector>

#include <bezzel/solvers/presolve/working_model.hpp>

namespace bezzel::presolve {

/// Counts, for each variable, the statements that could break if it fell and those that could if it
/// rose. A statement that could break either way counts in both, and so does being visible.
class Usage {
public:
    explicit Usage(const WorkingModel& work);

    /// `weight` is 1 for a statement that comes, and -1 for one that goes.
    void count(const Row& row, int weight);
    void count(const Gate& gate, int weight);
    void count(const Global& global, int weight);

    /// How many statements would rather have the bound `atom` true than false.
    [[nodiscard]] int wanting(Atom atom) const { return wants_[atom.side]; }
    /// Both counts together.
    [[nodiscard]] int of(Var x) const { return wants_[x.side] + wants_[x.side ^ 1]; }

private:
    void want(int side, bool either_way, int weight);
    void want(Atom atom, bool either_way, int weight);

    std::vector<int> wants_;  // by side
};

}  // namespace bezzel::presolve
