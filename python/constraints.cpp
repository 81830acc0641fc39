// The global constraints and logic, under the names that they have in C++.
#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {

namespace {

/// A constraint on a Subgraph, which Python gives as two lists.
template <auto Make, class... Nodes>
Constraint on_subgraph(const std::vector<BoolVar>& nodes, std::vector<Subgraph::Edge> edges,
                       Nodes... special) {
    return Make({{nodes.begin(), nodes.end()}, std::move(edges)}, special...);
}

}  // namespace

void bind_constraints(nb::module_& module) {
    using namespace nb::literals;
    const auto define = [&](const char* name, auto function, const auto&... arguments_and_help) {
        module.def(name, reading(+function), arguments_and_help...);
    };
    nb::enum_<Strength>(module, "Strength", "How much all_different infers. Its name will do too.")
        .value("automatic", Strength::automatic)
        .value("value", Strength::value)
        .value("bounds", Strength::bounds)
        .value("domain", Strength::domain);

    define("any_of", any_of, "parts"_a, "At least one of the constraints holds.");
    define("all_of", all_of, "parts"_a, "All of the constraints hold.");
    define("implies", implies, "condition"_a, "consequence"_a,
           "If the one holds, so does the other.");
    define("iff", iff, "a"_a, "b"_a, "Both hold, or neither.");
    define("odd_parity", odd_parity, "atoms"_a, "An odd number of these hold.");

    define(
        "all_different",
        [](Vars vars, Strength strength) { return all_different(std::move(vars), strength); },
        "vars"_a, "strength"_a = "automatic", "No two of the variables take the same value.");
    define("all_different_except", all_different_except, "vars"_a, "shared"_a,
           "No two take the same value, unless it is the shared one.");
    define("global_cardinality", global_cardinality, "vars"_a, "values"_a, "counts"_a,
           "Exactly counts[i] of the variables equal values[i].");
    define("cardinality_within", cardinality_within, "vars"_a, "values"_a, "counts"_a,
           "As global_cardinality, with (least, most) for each count.");
    define("is_in", is_in, "x"_a, "values"_a, "The variable takes one of these values.");
    define("table", table, "vars"_a, "allowed"_a,
           "The variables take the values of one of the rows.");
    define("forbidden_table", forbidden_table, "vars"_a, "forbidden"_a,
           "The variables take the values of none of the rows.");
    define(
        "regular",
        [](Vars word, std::vector<Automaton::Transition> transitions, std::vector<int> accepting,
           int start) {
            return regular(std::move(word), {start, std::move(transitions), std::move(accepting)});
        },
        "word"_a, "transitions"_a, "accepting"_a, "start"_a = 0,
        "An automaton accepts the word. A transition is (state, symbol, next state).");
    define(
        "cost_regular",
        [](Vars word, std::vector<Automaton::Transition> transitions, std::vector<int> accepting,
           const std::vector<Value>& costs, Var total, int start) {
            return cost_regular(std::move(word),
                                {start, std::move(transitions), std::move(accepting)}, costs,
                                total);
        },
        "word"_a, "transitions"_a, "accepting"_a, "costs"_a, "total"_a, "start"_a = 0,
        "As regular, with a cost for each transition. The total is that of those taken.");
    define("value_precedence", value_precedence, "vars"_a, "values"_a,
           "Each of the values may occur only after the one before it has.");
    define("inverse", inverse, "forward"_a, "backward"_a,
           "forward[i] == j exactly when backward[j] == i.");
    define("lex_less", lex_less, "a"_a, "b"_a,
           "The first list comes before the second, as in a dictionary.");
    define("lex_less_equal", lex_less_equal, "a"_a, "b"_a,
           "As lex_less, but the lists may be equal.");
    define("circuit", circuit, "next"_a, "Following next from any node visits them all.");
    define("subcircuit", subcircuit, "next"_a,
           "The nodes that are not their own successor form one circuit.");
    define("is_arg_max", is_arg_max, "index"_a, "vars"_a,
           "The index is the first position of the largest.");
    define("is_arg_min", is_arg_min, "index"_a, "vars"_a,
           "The index is the first position of the smallest.");
    define("bin_packing", bin_packing, "bin_of"_a, "sizes"_a, "loads"_a,
           "Item i goes into bin_of[i], and loads[b] is the total size in bin b.");
    define("bin_packing_within", bin_packing_within, "bin_of"_a, "sizes"_a, "capacities"_a,
           "Item i goes into bin_of[i], and bin b holds at most capacities[b].");
    define("assignment", assignment, "place_of"_a, "placements"_a, "loads"_a, "cost"_a,
           "Item i takes one of placements[i], each a (place, cost, size); loads and cost are the "
           "totals.");
    define("no_overlap_2d", no_overlap_2d, "across"_a, "up"_a,
           "No two rectangles overlap. Each is a task on either axis.");
    define("no_overlap_2d_strict", no_overlap_2d_strict, "across"_a, "up"_a,
           "As no_overlap_2d, but a rectangle of no area may not lie inside another.");

    define("connected", on_subgraph<connected>, "nodes"_a, "edges"_a,
           "Chosen edges join all chosen nodes, of which there is at least one. A node is a "
           "Boolean, and an edge is (from, to, Boolean).");
    define("forest", on_subgraph<forest>, "nodes"_a, "edges"_a, "The chosen edges have no cycle.");
    define("tree", on_subgraph<tree>, "nodes"_a, "edges"_a, "Connected, and without a cycle.");
    define("simple_path", on_subgraph<simple_path, Var, Var>, "nodes"_a, "edges"_a, "source"_a,
           "sink"_a, "What is chosen is one path from the source to the sink.");
    define("reachable", on_subgraph<reachable, Var>, "nodes"_a, "edges"_a, "root"_a,
           "Chosen edges lead from the root to every chosen node, along their directions.");
    define("acyclic", on_subgraph<acyclic>, "nodes"_a, "edges"_a,
           "The chosen edges have no directed cycle.");
    define("directed_tree", on_subgraph<directed_tree, Var>, "nodes"_a, "edges"_a, "root"_a,
           "As reachable, with only one way to each node.");
    define("directed_path", on_subgraph<directed_path, Var, Var>, "nodes"_a, "edges"_a, "source"_a,
           "sink"_a, "As simple_path, along the edges' directions.");
}

}  // namespace bezzel::python
