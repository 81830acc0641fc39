// A model's expressions as a graph over its *cells*: the decisions, each of which takes one of a
// few *symbols*, numbered from 0. Whatever reads one cell alone is a table. Sums are normalised and
// interned, so a least and a most on one count meet in one node, however they were written.

#pragma once

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/solvers/pricing/diagram.hpp>

namespace bezzel::pricing {

/// A multiple of a node's value or, if the node is a cell, of the table's entry for its symbol.
struct Operand {
    Value coefficient = 0;
    int node = 0;
    int table = 0;
};

struct Affine {
    Operand operand;
    Value constant = 0;

    [[nodiscard]] bool is_constant() const { return operand.coefficient == 0; }
    /// `factor * this + plus`.
    [[nodiscard]] Affine scaled(Value factor, Value plus = 0) const {
        return {{checked(Wide{factor} * operand.coefficient), operand.node, operand.table},
                checked(Wide{factor} * constant + plus)};
    }
};

struct Node {
    enum class Kind : std::uint8_t {
        cell,
        sum,      ///< Of the operands with the number `subject`.
        path,     ///< The total of the labels in the diagram with that number.
        at_most,  ///< 1 if its argument is at most 0.
        zero,     ///< 1 if its argument is 0.
        excess,   ///< Its argument if that is positive, in units of `subject` begun.
        call,     ///< Of `function`.
        test,     ///< 1 if the arguments pass the test with the number `subject`.
    };
    Kind kind = Kind::cell;
    Value subject = 0;
    const Function* function = nullptr;
    std::vector<Affine> arguments;
    Interval range{0, 1};
    int base = 0;  ///< The lowest node of which alone this one is a function; often itself.
};

/// The cells are the first nodes, and each node comes after those that it reads. Building throws an
/// Error if a value could leave +-max_value.
class Expressions {
public:
    /// All cells come before any other node.
    int add_cell(int symbols);
    /// `values` are by symbol.
    Affine lookup(int cell, std::vector<Value> values);
    Affine sum(std::vector<Operand> operands, Value constant);
    Affine path(Diagram diagram);
    /// For the kinds that have arguments. It fills in the range and the base.
    Affine apply(Node node);
    Affine test(std::function<bool(Tuple)> passes, std::vector<Affine> arguments);

    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] int cells() const { return cells_; }
    [[nodiscard]] bool is_cell(int node) const { return node < cells_; }
    [[nodiscard]] int symbols(int cell) const {
        return static_cast<int>(nodes_[cell].range.max) + 1;
    }
    const Node& operator[](int node) const { return nodes_[node]; }
    [[nodiscard]] const std::vector<Value>& table(int number) const { return tables_[number]; }
    [[nodiscard]] const std::vector<Operand>& operands(int sum) const {
        return sums_[nodes_[sum].subject];
    }
    [[nodiscard]] const Diagram& diagram(int path) const { return diagrams_[nodes_[path].subject]; }
    [[nodiscard]] Layers& layers() { return layers_; }
    [[nodiscard]] Interval range(const Affine& affine) const;
    /// False if some function may have no value, in which case it is given an arbitrary one.
    [[nodiscard]] bool is_total() const { return is_total_; }

    /// The node and all that it needs, in ascending order, but for `given` and what only that
    /// needs.
    [[nodiscard]] std::vector<int> cone(int node, int given = -1) const;
    /// With every sum among the operands replaced by its own, again and again.
    [[nodiscard]] std::vector<Operand> flattened(const std::vector<Operand>& parts) const;

    /// `values` are by node. Those of the cells are their symbols.
    [[nodiscard]] Value value(const Affine& affine, Tuple values) const {
        const auto [coefficient, node, number] = affine.operand;
        if (coefficient == 0) return affine.constant;
        return coefficient * (is_cell(node) ? tables_[number][values[node]] : values[node]) +
               affine.constant;
    }
    /// Works out these nodes, in turn.
    void evaluate(std::span<const int> nodes, std::span<Value> values) const;

private:
    [[nodiscard]] std::optional<Value> applied(const Node& node, Tuple arguments) const;
    [[nodiscard]] int common_base(std::span<const Operand> operands) const;
    void cancel(std::vector<Operand>& operands) const;
    Affine tabulate(const Node& node, int cell);
    void find_range(Node& node);
    Affine add(Node node);

    int cells_ = 0;
    std::vector<Node> nodes_;
    Interner<Value> tables_;
    std::vector<Interval> table_ranges_;
    Interner<Operand> sums_;
    std::vector<int> node_of_sum_;
    std::vector<Diagram> diagrams_;
    std::vector<std::function<bool(Tuple)>> tests_;
    Layers layers_;
    bool is_total_ = true;
    mutable std::vector<bool> is_in_cone_;  // so `cone` is for one thread only
};

}  // namespace bezzel::pricing
