#include <fmt/core.h>

#include <bezzel/problems/sudoku/grid.hpp>

namespace bezzel::sudoku {

std::string cell_name(int cell) {
    return {'r', static_cast<char>('1' + cell / side), 'c', static_cast<char>('1' + cell % side)};
}

std::string as_line(const Grid& grid) {
    std::string line;
    line.reserve(cell_count + 1);
    for (const int digit : grid) line += digit == 0 ? '.' : static_cast<char>('0' + digit);
    return line;
}

std::string as_picture(const Grid& grid) {
    const std::string line = as_line(grid);
    std::string picture;
    for (int row = 0; row < side; ++row) {
        if (row > 0 && row % box_side == 0) picture += "------+-------+------\n";
        for (int column = 0; column < side; ++column) {
            if (column > 0) picture += column % box_side == 0 ? " | " : " ";
            picture += line[row * side + column];
        }
        picture += '\n';
    }
    return picture;
}

std::optional<std::string> find_fault(const Grid& puzzle, const Grid& filled) {
    std::array<unsigned, side> in_row{};
    std::array<unsigned, side> in_column{};
    std::array<unsigned, side> in_box{};
    for (int cell = 0; cell < cell_count; ++cell) {
        const int digit = filled.at(cell);
        if (digit < 1 || digit > side) return cell_name(cell) + " holds no digit";
        if (puzzle.at(cell) != 0 && puzzle.at(cell) != digit) {
            return cell_name(cell) + " differs from its clue";
        }
        const int row = cell / side;
        const int column = cell % side;
        const int box = row / box_side * box_side + column / box_side;
        for (unsigned* seen : {&in_row.at(row), &in_column.at(column), &in_box.at(box)}) {
            if ((*seen >> digit & 1U) != 0)
                return fmt::format("{} repeats a {}", cell_name(cell), digit);
            *seen |= 1U << digit;
        }
    }
    return std::nullopt;
}

}  // namespace bezzel::sudoku
