// Collects the nodes of a model's constraints and what they say of its variables. Which variables
// are categorical is known only at the end, so the edges to variables wait until then.

#pragma once

#include <array>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/solvers/symmetry/model_graph.hpp>

namespace bezzel::symmetry {

class GraphBuilder {
public:
    /// Thrown when the graph outgrows its limit.
    struct TooLarge {};

    GraphBuilder(const Model& model, std::size_t most_size);

    /// Nodes with the same description have the same colour. It starts with the kind of rule, or a
    /// negative number for the builder's own nodes.
    int node(const std::vector<Value>& description);
    /// A number that it never gives again.
    Value unique() { return next_unique_++; }

    // Edges from a node. Those with the same `role` may be exchanged.
    void part(int from, int to, Value role);
    void number(int from, Var x, Value role);
    void statement(int from, Atom atom, Value role);
    /// For a rule that only asks which of its variables are equal, and to which constants: each of
    /// those goes through `member`. This gives the variable whose family they join, unless they are
    /// seen through different views, and so must go through `number`.
    [[nodiscard]] std::optional<Var> join(std::span<const Var> vars);
    void member(int from, Var x, Value role, std::optional<Var> family);

    /// No automorphism may move this variable.
    void pin(Var x);
    /// None unless `capped` is empty or a whole categorical family.
    [[nodiscard]] std::optional<ModelGraph> finish(const std::vector<int>& capped) &&;

private:
    enum Own : Value { variable = -1, literal = -2, value = -3, pinned = -4 };
    /// An edge to a variable or, if it is categorical, to one of its literals or its family's
    /// values.
    struct Use {
        int from;
        Value role;
        Atom atom;
        bool is_of_family;
    };

    void grow(std::size_t size);
    int colour_of(const std::vector<Value>& description);
    void edge(int from, int to, const std::array<Value, 4>& description);
    [[nodiscard]] Var constant_if_fixed(Var x) const;
    [[nodiscard]] std::optional<Atom> as_equality(Atom atom) const;
    [[nodiscard]] std::vector<bool> categorical_families();
    int value_node(int family, Value raw);

    const Model& model_;
    std::size_t room_;
    Value next_unique_ = 0;
    ModelGraph graph_;
    std::map<std::vector<Value>, int> colours_;
    std::map<std::array<Value, 4>, int> labels_;
    std::map<std::pair<int, Value>, int> values_;  // their nodes, by family
    boost::disjoint_sets_with_storage<> families_;
    std::vector<bool> is_numeric_;  // by variable
    std::vector<Use> uses_;
};

}  // namespace bezzel::symmetry
