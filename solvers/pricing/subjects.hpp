// The roots of a model, gathered by what they speak of.

#pragma once

#include <bezzel/solvers/pricing/penalty.hpp>

namespace bezzel::pricing {

/// The roots that are functions of one node.
struct Subject {
    int base;
    std::vector<Root> roots;
    std::vector<int> cells;
    /// Only for a total, and not for one that is just an automaton's cost or its count of faults.
    std::optional<Penalty> penalty;
    std::vector<Operand> operands;  ///< Of such a total, flattened.
    bool slides = false;            ///< Whether it is a sliding window or a running total.
};

/// Takes the reading's roots. A cost that is linear in a total goes to the total's operands.
/// `values` is room for a value of each node.
[[nodiscard]] std::vector<Subject> gather_subjects(Reading& reading, std::span<Value> values,
                                                   DeadlinePoll& poll);

/// The cells that a node reads, in ascending order.
[[nodiscard]] std::vector<int> cells_of(const Expressions& expressions, int node);

/// The scopes of all that cannot be priced, and so should lie within a row.
[[nodiscard]] std::vector<std::vector<int>> links_of(const Expressions& expressions,
                                                     const std::vector<Subject>& subjects);

/// By cell, the one that stands for its row. The model's groups are the rows if they can be.
[[nodiscard]] std::vector<int> rows_of_cells(const Model& model, const Reading& reading,
                                             const std::vector<Subject>& subjects,
                                             DeadlinePoll& poll);

}  // namespace bezzel::pricing
