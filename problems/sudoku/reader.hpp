#pragma once

#include <string>
#include <vector>

#include <bezzel/problems/sudoku/grid.hpp>

namespace bezzel::sudoku {

struct PuzzleFile {
    std::vector<Grid> puzzles;  ///< At least one.
    bool has_grids = false;     ///< Some puzzle was written over nine lines.
};

/// Reads puzzles of 81 characters a line, drawn grids, and a spreadsheet's nine by nine cells.
/// Throws an Error that names `file` and the line.
[[nodiscard]] PuzzleFile read_puzzles(const std::string& file, std::string text);

}  // namespace bezzel::sudoku
