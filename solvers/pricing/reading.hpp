// A model as demands and costs on the nodes of its expressions. What cannot be read is left out.

#pragma once

#include <cmath>

#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/pricing/expressions.hpp>
#include <bezzel/solvers/pricing/roles.hpp>

namespace bezzel::pricing {

/// A node that must lie within `allowed`, or else one that costs `weight` times its value.
struct Root {
    int node;
    std::optional<Interval> allowed;
    Value weight = 0;
};

struct Reading {
    Expressions expressions;
    std::vector<std::optional<Affine>> variables;  ///< By number, if they follow from the cells.
    std::vector<int> cell_of;                      ///< By variable; -1 if it is no decision.

    std::vector<Root> roots;
    std::vector<std::vector<double>> costs;  ///< By cell and symbol; infinite if it is barred.
    double constant = 0;                     ///< Of the cost.
    double magnitude = 0;  ///< The sum of the sizes of all that was added to those two.
    bool has_whole_cost = true;
    std::size_t unread = 0;  ///< Constraints.

    /// Adds a part of the cost, to the cells where it can and else as roots.
    void add_cost(const Operand& part);
    void add_constant(double part) {
        constant += part;
        magnitude += std::abs(part);
    }
};

/// For each cell in turn, the decisions that it is made of. Those are numbered as the cells are
/// when the layout is empty.
using Layout = std::vector<std::vector<int>>;

/// Throws an Error if a number grows too large or a demand cannot be met, and
/// DeadlinePoll::Expired.
void read_model(const Model& model, const Roles& roles, const Layout& layout,
                const Deadline& deadline, Reading& reading);

/// Adds the demand that the value lies in this range, as directly on cells and sums as it can.
void add_demand(Reading& reading, const Affine& value, Interval allowed);

}  // namespace bezzel::pricing
