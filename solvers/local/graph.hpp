// A Dataflow compiled so that a move touches few nodes. Each node has a total, which is linear in
// earlier nodes and in statements `node == value`, and a value that is a function of that total.
//
// Booleans of which exactly one holds become one input. Any function of one small input becomes a
// sum of statements about it, and short sums are written into their readers. So `x[job][agent]`,
// `agent_of[job] == agent` and `assignment` all compile to the same graph.

#pragma once

#include <bezzel/solvers/local/dataflow.hpp>

namespace bezzel::local {

struct Graph {
    struct Term {
        Value coefficient;
        int node;
        bool is_statement = false;  ///< Then it counts `node == value` as 0 or 1.
        Value value = 0;
    };
    struct Form {
        std::vector<Term> terms;
        Value constant = 0;
    };

    enum class Kind : std::uint8_t {
        sum,       ///< The total. That of an input is set from outside.
        positive,  ///< The total, or 0 if that is more.
        absolute,
        at_most,   ///< 1 if the total is at most 0.
        equal,     ///< 1 if the total is 0.
        argument,  ///< A sum that `subject` reads. A node's arguments stand right before it.
        // These have arguments, and no form.
        largest,
        element,
        call,       ///< Of `functions[subject]`.
        violation,  ///< Of `rules[subject]`; see violations/violation.hpp.
    };
    struct Node {
        Kind kind = Kind::sum;
        bool is_demand = false;  ///< Its value must be 0, and no node reads it.
        int subject = -1;
        int arity = 0;
        int histogram = -1;  ///< If it is a bucket, whose total also has the weight that is in it.
        Form form;
        Interval range{};
    };

    /// Adds its weight to the node with the number `offset + value of node`.
    struct Source {
        int node;
        Value weight, offset;
    };
    struct Input {
        Domain domain;
        int variable = 0;          ///< 0 for a choice, and for the limit.
        std::vector<int> options;  ///< Of a choice: by value, the Boolean variable that is then 1.
        std::optional<Value> margin;  ///< How far it must stay below the limit.
    };

    std::vector<Node> nodes;    ///< The inputs come first.
    std::vector<Input> inputs;  ///< The last is the limit.
    std::vector<std::vector<Source>> histograms;
    std::vector<const Function*> functions;
    std::vector<Constraint> rules;
    std::vector<Form> variables;  ///< The model's, by number.
    int cost = 0;
    /// A cost that is the largest of many parts does not fall until the last of them does. So each
    /// part has a demand of its own: to be within the limit.
    bool has_limit = false;
    std::size_t size = 0;  ///< Nodes, terms and sources.

    /// The inputs below this one are the decisions.
    [[nodiscard]] int limit() const { return static_cast<int>(inputs.size()) - 1; }
};

/// The variables marked in `is_decision`, unless it is empty, are inputs if they are not fixed.
/// Null if a value could pass 2^60, if the model is huge, or if the deadline passes.
[[nodiscard]] std::shared_ptr<const Graph> graph_of(const Model& model,
                                                    const Deadline& deadline = Deadline(),
                                                    std::vector<bool> is_decision = {});

/// The value of a node of one of the kinds that have a form.
constexpr Value value_at(Graph::Kind kind, Value total) {
    switch (kind) {
        case Graph::Kind::positive: return std::max<Value>(total, 0);
        case Graph::Kind::absolute: return total < 0 ? -total : total;
        case Graph::Kind::at_most: return total <= 0 ? 1 : 0;
        case Graph::Kind::equal: return total == 0 ? 1 : 0;
        default: return total;
    }
}

/// `values` are by node.
[[nodiscard]] Value value_of(const Graph::Form& form, Tuple values);
/// The value of a node of one of the kinds that have arguments, other than a violation.
[[nodiscard]] Value value_of(const Graph& graph, const Graph::Node& node, Tuple arguments);

}  // namespace bezzel::local
