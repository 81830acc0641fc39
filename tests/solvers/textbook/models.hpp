// The small models that the classroom tests share.

#pragma once

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/problems/queens/model.hpp>

namespace bezzel::testing {

inline Model queens_model(int n) { return queens::make_model({.n = n}).model; }

/// Variables 1 to `vertices`, each with values 0 to `colours - 1`, that differ along the edges.
inline Model colouring(int vertices, int colours, const std::vector<std::pair<int, int>>& edges) {
    Model model;
    model.int_vars(vertices, 0, colours - 1, "v");
    for (const auto& [a, b] : edges) model.add(model.var(a) != model.var(b));
    return model;
}

/// WA, NT, SA, Q, NSW, V and T.
inline Model australia() {
    return colouring(7, 3,
                     {{1, 2}, {1, 3}, {2, 3}, {2, 4}, {3, 4}, {3, 5}, {3, 6}, {4, 5}, {5, 6}});
}

inline Model path_colouring(int vertices, int colours) {
    std::vector<std::pair<int, int>> edges;
    for (int v = 1; v < vertices; ++v) edges.emplace_back(v, v + 1);
    return colouring(vertices, colours, edges);
}

}  // namespace bezzel::testing
