#pragma once

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::presolve {

using Solving = std::function<Result(const Model&, const Options&, const SolutionCallback&)>;
/// Searches the model as written for so much work, and gives the result if that was enough.
using Probing = std::function<std::optional<Result>(std::uint64_t work)>;

/// Presolves the model and has `solving` search that, under options that ask for no more presolve.
/// The callbacks and the result get only solutions of the model as written, each checked against
/// it. Gives nothing, having called nobody, if the model is to be searched as it is.
///
/// Without `probing`, the same presolved model is searched whenever the time runs out, as it must
/// be by ranks that exchange its solutions.
[[nodiscard]] std::optional<Result> solve_if_it_pays(const Model& written, Goal goal,
                                                     const Options& asked,
                                                     const SolutionCallback& callback,
                                                     const Solving& solving,
                                                     const Probing& probing = {});

}  // namespace bezzel::presolve
