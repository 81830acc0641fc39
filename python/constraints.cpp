// The global constraints and logic, under the names that they have in C++.
#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {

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
}

}  // namespace bezzel::python
