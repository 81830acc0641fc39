#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/roster/shortage.hpp>

namespace bezzel::roster {

struct WardModel {
    Model model;
    std::vector<Vars> cells;  ///< By person and day: the duty.
    Var cost;

    [[nodiscard]] Grid grid(const Solution& solution) const;
};

[[nodiscard]] WardModel make_model(const Ward& ward, Sums sums = Sums::all);

}  // namespace bezzel::roster
