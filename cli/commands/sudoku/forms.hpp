// Solved Sudoku grids as text, JSON and spreadsheet rows.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/problems/sudoku/grid.hpp>

namespace bezzel::cli::sudoku {

using bezzel::sudoku::Grid;

/// What became of one puzzle.
struct Attempt {
    Status status = Status::unknown;
    Count count = 0;
    std::optional<Grid> filled;
};

/// One attempt for each of `puzzles`, which must outlive the result. Without `pictures`, the text
/// has a line for each puzzle.
[[nodiscard]] Shown show_grids(std::span<const Grid> puzzles, std::vector<Attempt> attempts,
                               bool pictures);

}  // namespace bezzel::cli::sudoku
