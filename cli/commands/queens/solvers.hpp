// Puts a request to the solvers: those made for N-Queens, and the general ones.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <bezzel/cli/commands/queens/request.hpp>
#include <bezzel/problems/queens/model.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::cli::queens {

[[nodiscard]] std::vector<std::string> own_solvers();
[[nodiscard]] bool is_own_solver(const std::string& name);

/// The model for the general solvers.
[[nodiscard]] QueensModel model_for(const Request& request);

/// The fast path's count, as units.
[[nodiscard]] std::unique_ptr<UnitJob> count_job_for(const Request& request);

/// Whether the fast path answers by construction, with no search.
[[nodiscard]] bool is_constructed(const Request& request, Goal goal);

/// Whoever follows a run. Either may be empty.
struct Audience {
    std::function<void(std::span<const int>)> on_board;  ///< Not called under Goal::count.
    ProgressCallback progress;
};

/// Runs one of own_solvers.
[[nodiscard]] Result run_own_solver(const std::string& solver, const Request& request, Goal goal,
                                    const Options& options, const Audience& audience);

}  // namespace bezzel::cli::queens
