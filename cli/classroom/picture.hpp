#pragma once

#include <functional>
#include <string>

#include <bezzel/csp/model.hpp>

namespace bezzel::cli {

/// How --trace speaks of a model and --html draws it. By default it is a constraint graph.
struct Picture {
    enum class Kind { graph, queens, grid };

    /// A chessboard. Each variable is a row, and holds its queen's column, from 0.
    static Picture queens(Vars rows) { return {Kind::queens, std::move(rows)}; }
    /// Cells row by row, `width` to a row, with a thick line after every `box` of them.
    static Picture grid(Vars cells, int width, int box = 1) {
        return {Kind::grid, std::move(cells), width, box};
    }

    Kind kind = Kind::graph;
    Vars cells;
    int width = 0;
    int box = 1;
    /// Names the values of `cells`, where the answer does not show them as the model counts them.
    std::function<std::string(Value)> label;
    /// The problem as its user stated it, for --graphviz to draw in place of a model with helpers.
    const Model* as_stated = nullptr;
};

}  // namespace bezzel::cli
