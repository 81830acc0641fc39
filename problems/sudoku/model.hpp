// Sudoku as a model: a variable for each cell, and an all-different for each row, column and box.

#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/sudoku/grid.hpp>

namespace bezzel::sudoku {

/// Which constraints carry names.
enum class Naming {
    units,  ///< "row 1", "column 1", "box 1". A clue is then a domain of one value.
    clues,  ///< "r1c1 is 5", so that an explanation lists the clues that clash.
};

struct SudokuModel {
    Model model;
    Vars cells;  ///< Row by row.

    [[nodiscard]] Grid grid(const Solution& solution) const;
    /// The clues of any puzzle, as statements about these cells.
    [[nodiscard]] std::vector<Atom> clues(const Grid& puzzle) const;
};

[[nodiscard]] SudokuModel make_model(const Grid& puzzle, Naming naming = Naming::units);

}  // namespace bezzel::sudoku
