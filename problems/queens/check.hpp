// Checks boards against the rules, in linear time and with no help from any solver.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <bezzel/problems/queens/puzzle.hpp>

namespace bezzel::queens {

/// Says how two queens attack each other, if they do.
std::optional<std::string> find_attack(Square a, Square b);

/// Why the puzzle's own queens cannot stand as they are placed, if they cannot.
std::optional<std::string> find_clash(const Puzzle& puzzle);

/// The first reason why a board, given as the column of each row, does not solve the puzzle.
/// Of several attacks it names the topmost queen that is attacked from above, and its topmost
/// attacker.
std::optional<std::string> find_fault(const Puzzle& puzzle, std::span<const int> columns);

}  // namespace bezzel::queens
