// N-Queens as a model for the general solvers.
#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/queens/puzzle.hpp>

namespace bezzel::queens {

/// The widest board of a model, whose domains take n * n bits.
inline constexpr int max_model_size = 10'000;

struct QueensModel {
    Model model;
    Vars queens;  ///< The column of each row's queen, from 0.

    [[nodiscard]] std::vector<int> columns(const Solution& solution) const;
};

/// Throws Error above max_model_size.
QueensModel make_model(const Puzzle& puzzle);

}  // namespace bezzel::queens
