// Which variable a backtracking search takes at each depth, and its values in the order to try.

#pragma once

#include <bezzel/solvers/textbook/heuristics.hpp>
#include <bezzel/solvers/textbook/state.hpp>

namespace bezzel::textbook {

/// Variables that are all assigned before those of the next stage.
struct Stage {
    Phase phase;
    bool keeps_order = false;  ///< No heuristic may change the order of the variables.
};

/// One level of the search tree.
struct Choice {
    int var = nobody;
    std::vector<int> values;
    std::size_t tried = 0;
};

/// These variables, with the orders that the options ask for.
Stage make_stage(const Network& network, const std::vector<int>& vars, const Options& options);

/// Every unknown in one stage or, under Options::fixed_search, the model's phases and the rest.
std::vector<Stage> default_stages(const Network& network, const Options& options);

/// By variable: does it tell solutions apart? All do, unless the model is projected.
std::vector<bool> distinguishing(const Collector& collector);

class Agenda {
public:
    /// Moves the variables that tell solutions apart to the front.
    Agenda(State& state, const Collector& collector, const std::vector<Stage>& stages);

    [[nodiscard]] int size() const { return static_cast<int>(slots_.size()); }

    /// Fills in the choice for the state's present depth.
    void choose(Choice& choice);

    /// The deepest level at which another value could lead to a new or better solution, or -1.
    [[nodiscard]] int depth_after_solution() const;

private:
    struct Slot {
        int stage;
        Var var;  // the one to take here in input order
    };
    [[nodiscard]] Var choose_variable(const Slot& slot);

    State& state_;
    const Options& options_;
    Heuristics heuristics_;
    std::vector<Stage> stages_;
    std::vector<Slot> slots_;  // by depth
    int distinguishing_ = 0;
    Vars candidates_;
    std::vector<Value> values_;
};

}  // namespace bezzel::textbook
