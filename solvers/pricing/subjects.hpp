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

// These give for each cell the one that stands for its row.

/// Empty if the groups overlap, leave most cells out, or cut through most of what runs along a row.
[[nodiscard]] std::vector<int> rows_by_groups(const Model& model, const Reading& reading,
                                              const std::vector<Subject>& subjects);
[[nodiscard]] std::vector<int> rows_by_links(const Reading& reading,
                                             const std::vector<Subject>& subjects,
                                             DeadlinePoll& poll);

}  // namespace bezzel::pricing
