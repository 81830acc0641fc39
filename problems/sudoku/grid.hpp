// A Sudoku grid, and the check of a solved one. The check uses neither the model nor any solver.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace bezzel::sudoku {

inline constexpr int side = 9;
inline constexpr int box_side = 3;
inline constexpr int cell_count = side * side;

/// Row by row, with 0 for an empty cell.
using Grid = std::array<std::uint8_t, cell_count>;

/// "r1c1" to "r9c9".
[[nodiscard]] std::string cell_name(int cell);

/// 81 characters, with a dot for an empty cell.
[[nodiscard]] std::string as_line(const Grid& grid);
/// Nine rows, with rules between the boxes.
[[nodiscard]] std::string as_picture(const Grid& grid);

/// Describes the first way in which `filled` fails to solve `puzzle`, if there is one.
[[nodiscard]] std::optional<std::string> find_fault(const Grid& puzzle, const Grid& filled);

}  // namespace bezzel::sudoku
