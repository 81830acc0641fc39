#include <fmt/core.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/model.hpp>

namespace bezzel::queens {
namespace {

/// A variable for each row keeps the rows apart. The columns and the diagonals take a rule each.
QueensModel open_board_model(int n) {
    Model model;
    const Vars q = model.int_vars(n, 0, n - 1, "q");
    model.add(all_different(q), "columns");
    model.add(all_different(n, [&](int row) { return q[row] + row; }), "rising diagonals");
    model.add(all_different(n, [&](int row) { return q[row] - row; }), "falling diagonals");
    return {model, q};
}

}  // namespace

std::vector<int> QueensModel::columns(const Solution& solution) const {
    std::vector<int> result;
    result.reserve(queens.size());
    for (const Var queen : queens) result.push_back(static_cast<int>(solution[queen]));
    return result;
}

QueensModel make_model(const Puzzle& puzzle) {
    if (puzzle.n > max_model_size) {
        throw Error(fmt::format("the general solvers take a board of at most {} rows, not {}",
                                max_model_size, puzzle.n));
    }
    auto [model, q] = open_board_model(puzzle.n);
    for (const Square square : puzzle.placed) {
        model.add(q[square.row] == square.column, fmt::format("queen at {}", to_text(square)));
    }
    for (const Square square : puzzle.blocked) {
        model.add(q[square.row] != square.column, "blocked squares");
    }
    for (const Diagonal diagonal : puzzle.excluded) {
        for (int row = 0; row < puzzle.n; ++row) {
            const int column = diagonal.column_in(row);
            if (column >= 0 && column < puzzle.n) model.add(q[row] != column, "excluded diagonals");
        }
    }
    return {std::move(model), std::move(q)};
}

}  // namespace bezzel::queens
