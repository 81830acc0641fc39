// The vocabulary of the colour split. The even and the odd lines (rows or columns) of a board cut
// it into four sub-boards: two of black squares and two of white ones.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bezzel::queens::split {

/// Some of a board's even lines, or some of its odd ones: bit i stands for line 2i or 2i + 1.
using LineSet = std::uint32_t;

/// The most lines of one parity that a board can have.
inline constexpr int max_lines = 16;

/// How many of the lines 0 to n - 1 have this parity.
constexpr int line_count(int n, int parity) { return (n + 1 - parity) / 2; }

constexpr LineSet all_lines(int count) { return (LineSet{1} << count) - 1; }

/// How many pieces of a given size it takes to hold a total.
constexpr std::size_t divide_up(std::size_t total, std::size_t size) {
    return (total + size - 1) / size;
}

/// Diagonals of one colour: the rising ones in the low half, the falling ones in the high half.
using Diagonals = std::uint64_t;

/// The squares of an n x n board whose row and column have the given parities.
struct SubBoard {
    int n = 0;
    int row_parity = 0;
    int column_parity = 0;

    [[nodiscard]] int height() const { return line_count(n, row_parity); }
    [[nodiscard]] int width() const { return line_count(n, column_parity); }

    /// The two diagonals through a square, numbered alike on both sub-boards of a colour.
    /// Both numbers grow by one from each column to the next.
    [[nodiscard]] std::array<int, 2> diagonal_numbers(int row, int column) const {
        const int y = 2 * row + row_parity;
        const int x = 2 * column + column_parity;
        return {(y + x) / 2, 32 + (x - y + n) / 2};
    }
};

/// The placements of non-attacking queens on a sub-board that use exactly `rows`, and exactly one
/// of `column_sets`. Those that use one column set are called a cell.
struct Quarter {
    SubBoard board;
    LineSet rows = 0;
    std::span<const LineSet> column_sets;

    [[nodiscard]] std::vector<int> row_list() const {
        std::vector<int> list;
        list.reserve(max_lines);
        for (LineSet rest = rows; rest != 0; rest &= rest - 1)
            list.push_back(std::countr_zero(rest));
        return list;
    }
};

}  // namespace bezzel::queens::split
