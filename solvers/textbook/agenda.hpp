// Which variable a backtracking search takes at each depth, and its values in the order to try.

#pragma once

#include <bezzel/solvers/textbook/heuristics.hpp>
#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

/// Variables that are all assigned before those of the next stage.
struct Stage {
    Phase phase;
    bool keeps_order = false;  ///< No heuristic may change the order of the variables.
};

/// These variables, with the orders that the options ask for.
Stage make_stage(const Network& network, const std::vector<int>& vars, const Options& options);

/// Every unknown in one stage or, under Options::fixed_search, the model's phases and the rest.
std::vector<Stage> default_stages(const Network& network, const Options& options);

/// An order for kernel::backtrack.
class Agenda {
public:
    /// Moves the variables that tell solutions apart to the front.
    Agenda(State& state, Looks looks, const Options& options, const std::vector<Stage>& stages);

    [[nodiscard]] int size() const { return static_cast<int>(slots_.size()); }

    /// Fills in the choice for the state's present depth.
    void choose(kernel::Choice& choice);

private:
    struct Slot {
        int stage;
        Var var;  // the one to take here in input order
    };
    [[nodiscard]] Var choose_variable(const Slot& slot);

    State& state_;
    const Options& options_;
    StateView view_;
    Heuristics heuristics_;
    std::vector<Stage> stages_;
    std::vector<Slot> slots_;  // by depth
    Vars candidates_;
    std::vector<Value> values_;
};

}  // namespace bezzel::textbook
