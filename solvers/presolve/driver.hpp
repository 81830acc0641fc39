#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::presolve {

using Solving = std::function<Result(const Model&, const Options&, const SolutionCallback&)>;

/// The places for variables in all constraints.
[[nodiscard]] std::size_t places_in(const Model& model);
/// A second copy of a larger model takes too long to make.
inline constexpr std::size_t most_places = 4'000'000;

/// Whether the time limit may cut presolve short. Ranks that exchange the solutions of a presolved
/// model must all have the same one.
enum class Passes { while_time_lasts, all };

/// Presolves the model and has `solving` search that, under options that ask for no more presolve.
/// The callbacks and the result get only solutions of the model as written, each checked against
/// it. Gives nothing, having called nobody, if the model is to be searched as it is.
[[nodiscard]] std::optional<Result> solve_if_it_pays(const Model& written, Goal goal,
                                                     const Options& asked,
                                                     const SolutionCallback& callback,
                                                     const Solving& solving,
                                                     Passes passes = Passes::while_time_lasts);

}  // namespace bezzel::presolve
