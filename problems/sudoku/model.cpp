#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/problems/sudoku/model.hpp>

namespace bezzel::sudoku {

SudokuModel make_model(const Grid& puzzle, Naming naming) {
    SudokuModel sudoku;
    Model& model = sudoku.model;
    sudoku.cells = make_vars(cell_count, [&](int cell) {
        const int clue = puzzle.at(cell);
        if (clue != 0 && naming == Naming::units) return model.int_var(clue, clue, cell_name(cell));
        const Var x = model.int_var(1, side, cell_name(cell));
        if (clue != 0) model.add(x == clue, cell_name(cell) + " is " + std::to_string(clue));
        return x;
    });

    // The cells of a unit form a rectangle, 9, 1 or 3 cells wide.
    const auto add_units = [&](const std::string& kind, int width) {
        const int across = side / width;  // units side by side, and rows in each
        for (int unit = 0; unit < side; ++unit) {
            const int corner = unit / across * across * side + unit % across * width;
            const auto cell = [&](int i) {
                return sudoku.cells[corner + i / width * side + i % width];
            };
            model.add(all_different(side, cell),
                      naming == Naming::units ? kind + std::to_string(unit + 1) : "");
        }
    };
    add_units("row ", side);
    add_units("column ", 1);
    add_units("box ", box_side);
    return sudoku;
}

Grid SudokuModel::grid(const Solution& solution) const {
    Grid filled{};
    for (int cell = 0; cell < cell_count; ++cell) {
        filled.at(cell) = static_cast<std::uint8_t>(solution[cells[cell]]);
    }
    return filled;
}

std::vector<Atom> SudokuModel::clues(const Grid& puzzle) const {
    std::vector<Atom> atoms;
    atoms.reserve(cell_count);
    for (int cell = 0; cell < cell_count; ++cell) {
        if (puzzle.at(cell) != 0) atoms.push_back(cells[cell] == puzzle.at(cell));
    }
    return atoms;
}

}  // namespace bezzel::sudoku
