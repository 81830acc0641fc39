// The search over a compiled matrix. Each level of the stack has its own copy of the domains, so
// backtracking undoes nothing, and a choice that leaves no alternative takes no level.

#pragma once

#include <bezzel/solvers/bit_matrix/matrix.hpp>

namespace bezzel::bit_matrix {

/// A lane that is being branched on.
struct Branch {
    std::uint64_t untried;
    int lane;
    int open_variables;
};

struct Walk {
    explicit Walk(const Matrix& compiled);

    void restart_under(std::span<const Atom> atoms);
    [[nodiscard]] bool is_over() const { return top < 0; }

    /// Makes up to `most_steps` choices and returns how many solutions they led to. Unless the
    /// matrix only counts, it stops at the first, which `solution` then gives.
    Count advance(std::uint64_t most_steps);
    /// By variable.
    [[nodiscard]] std::span<const Value> solution();

    const Matrix& matrix;
    std::vector<Branch> branches;
    Rows states;  ///< By level, like `branches`.
    int top = -1;
    bool at_root = false;  ///< No lane has been picked yet.
    /// The choices that led to the current node, each at the number of variables then open.
    std::vector<int> path;
    std::vector<Value> values;
    std::uint64_t steps = 0, decisions = 0, failures = 0;
};

}  // namespace bezzel::bit_matrix
