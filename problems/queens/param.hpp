// Reads the Essence' parameter files of CSPLib's problems 79 and 80.
#pragma once

#include <string_view>

#include <bezzel/problems/queens/puzzle.hpp>

namespace bezzel::queens {

/// Takes statements like `letting n = 8`, with or without `letting`:
///   n         the size of the board
///   init      placed queens, as [row, column] from 0
///   blocks    blocked squares, as [row, column] from 1
///   diags     excluded diagonals: [k, 1] is row + column = k, and [k, 0] is
///             row - column = k - (n - 1), with rows and columns from 0
///   numdiags  the length of `diags`
/// Throws Error, naming `name` and the line.
Puzzle parse_param(std::string_view text, std::string_view name);

}  // namespace bezzel::queens
