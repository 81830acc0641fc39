// Any function of a few cells as a diagram: a clause, a table, a lambda, a sum over a few days.

#pragma once

#include <bezzel/solvers/pricing/reading.hpp>

namespace bezzel::pricing {

class Windows {
public:
    static constexpr std::size_t most_cells = 64;

    /// `values` is room for a value of each node.
    Windows(Expressions& expressions, std::span<Value> values)
        : expressions_(expressions), values_(values) {}

    /// For a demand, a diagram of just what it allows. For any other root, one whose labels add up
    /// to the node's value. None if it would be too wide.
    [[nodiscard]] std::optional<Diagram> diagram_of(const Root& root);

private:
    /// What a cell adds to one of the partial totals that tell states apart.
    struct Addend {
        int total;
        Operand operand;  ///< With no coefficient, it adds the symbol itself.
    };

    [[nodiscard]] std::vector<Value> shape_of(const Root& root, std::span<const int> cone) const;
    [[nodiscard]] std::vector<std::vector<Addend>> addends_of(std::span<const int> cone,
                                                              int& totals) const;
    [[nodiscard]] std::optional<Diagram> build(const Root& root, std::span<const int> cone);
    [[nodiscard]] Arc last_arc(const Root& root, std::span<const int> cone, Tuple symbols);

    Expressions& expressions_;
    std::span<Value> values_;
    Interner<Value> shapes_;
    std::vector<std::optional<Diagram>> diagrams_;  // by shape, without their cells
};

}  // namespace bezzel::pricing
