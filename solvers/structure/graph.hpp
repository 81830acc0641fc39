// The constraint graph: a vertex for each variable, and an edge between two that share a
// constraint. Its shape bounds how hard the problem can be. Components are independent, a tree is
// solved without backtracking, and a cycle cutset is what must be assigned to leave only trees.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel {

class ConstraintGraph {
public:
    /// A variable and the one next to it on the way to its tree's root. A root has none.
    struct Branch {
        Var var;
        std::optional<Var> parent;
    };

    /// Throws an Error for more than `max_edges` edges. The model must outlive the graph.
    explicit ConstraintGraph(const Model& model);
    /// The graph on some of the model's variables, as if the others had been assigned.
    ConstraintGraph(const Model& model, const Vars& vars);
    ConstraintGraph(const ConstraintGraph&) = delete;
    ConstraintGraph& operator=(const ConstraintGraph&) = delete;
    ~ConstraintGraph();

    static constexpr std::size_t max_edges = 5'000'000;

    [[nodiscard]] std::vector<std::pair<Var, Var>> edges() const;
    [[nodiscard]] Vars neighbours(Var x) const;
    [[nodiscard]] int degree(Var x) const { return static_cast<int>(neighbours(x).size()); }

    /// The connected parts. They, and the variables in each, are in input order.
    [[nodiscard]] std::vector<Vars> components() const;

    /// Variables without which the graph has no cycle. The smallest such set is NP-hard to find;
    /// this one is greedy, and none of its variables can be spared.
    [[nodiscard]] Vars cycle_cutset() const;

    /// All the variables, each after its parent in a breadth-first tree of its component.
    [[nodiscard]] std::vector<Branch> spanning_forest() const;

    /// The graph in Graphviz's language, with the cycle cutset drawn as boxes.
    [[nodiscard]] std::string graphviz() const;

private:
    struct Graph;
    const Model& model_;
    Vars vars_;                // by vertex
    std::vector<int> vertex_;  // by variable number, or -1
    std::unique_ptr<Graph> graph_;
};

}  // namespace bezzel
