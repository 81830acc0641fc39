#pragma once

#include <bezzel/cli/commands/sudoku/forms.hpp>
#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::cli::sudoku {

struct Batch {
    std::vector<Attempt> attempts;  ///< By puzzle.
    /// Over all puzzles: it is `unknown` if any is unfinished, and `unsatisfiable` only if all are.
    Result result;
};

/// Solves or counts each puzzle by itself. The threads and the time limit are shared among them.
[[nodiscard]] Batch solve_each(std::span<const Grid> puzzles, Goal goal, const Options& options,
                               const ProgressCallback& progress = {});

}  // namespace bezzel::cli::sudoku
