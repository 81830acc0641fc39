// Reads boards as this program and students' programs print them.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bezzel::queens {

struct WrittenBoard {
    std::int64_t line = 0;             ///< Where it starts, from 1.
    std::span<const int> columns;      ///< From 0, and not yet known to lie on the board.
    std::optional<std::string> fault;  ///< Set if a drawing is not square with one queen a row.
};

/// Hands over each board as it is read, until `on_board` returns false. The text may hold
///   - columns from 1, a board to a line or to a pair of brackets: `2 4 1 3`, `[2, 4, 1, 3]`;
///   - drawings, a row to a line or to a pair of quotes: `. Q . .`, `[".Q..", ...]`;
///   - JSON objects with either under "solution" or "solutions";
///   - captions, which start with a word or `#` and end at a colon or with the line.
/// Returns the K of a caption "Total solutions: K". Throws Error, naming `name` and the line, for
/// anything else.
std::optional<std::uint64_t> read_boards(std::istream& text, std::string_view name,
                                         const std::function<bool(const WrittenBoard&)>& on_board);

}  // namespace bezzel::queens
