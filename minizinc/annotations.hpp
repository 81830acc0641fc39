#pragma once

#include <string>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/minizinc/program.hpp>

namespace bezzel::flatzinc {

/// What the annotations on the solve item ask for, over the variables of the file.
struct SearchPlan {
    struct Aim {
        Var var;
        bool maximize;
    };
    std::vector<Aim> objectives;  ///< The solve item's own, and then those of `goal_hierarchy`.
    std::vector<Phase> phases;
    std::vector<Hint> hints;
    std::vector<std::string> warnings;  ///< One for each annotation that is not followed.
    Vars relaxed;                       ///< Those that a neighbourhood search is to free at random.
};

[[nodiscard]] SearchPlan read_search_plan(const Program& program);

}  // namespace bezzel::flatzinc
