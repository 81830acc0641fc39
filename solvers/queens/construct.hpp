// One solution for any n, with no search. The queens climb the board in two staircases of knight's
// moves, and a remainder of 2 modulo 6 needs the staircases shifted. An odd board is the even one
// below it, whose main diagonal is empty, with a queen in the new corner.
// Hoffman, Loessi and Moore, "Constructions for the Solution of the m Queens Problem", 1969.
#pragma once

namespace bezzel::queens {

/// Whether the open n x n board has a solution.
constexpr bool is_solvable(int n) { return n != 2 && n != 3; }

/// The column of a row's queen, both from 0. Needs is_solvable(n).
constexpr int constructed_column(int n, int row) {
    const int even = n - n % 2;
    const int half = even / 2;
    if (row == even) return row;
    if (even % 6 != 2) return row < half ? 2 * row + 1 : 2 * (row - half);

    const auto shifted = [&](int step) { return (2 * step + half - 1) % even; };
    return row < half ? shifted(row) : even - 1 - shifted(even - 1 - row);
}

}  // namespace bezzel::queens
