// The predicates that the solver library in mznlib/ writes for MiniZinc's global constraints.
// FlatZinc's arrays have lost their index sets, so where a value is an index, the first index of
// the array that it points into comes as an argument.

#include <array>

#include <fmt/core.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/arg_max.hpp>
#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/csp/constraints/circuit.hpp>
#include <bezzel/csp/constraints/cost_regular.hpp>
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/lex.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/no_overlap_2d.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/constraints/subgraph.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/constraints/value_precedence.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/call.hpp>

namespace bezzel::flatzinc {

namespace library {

namespace {

/// The array at `position`, counted from 0, where the next argument says what it counts from.
Vars indices(const Call& call, std::size_t position) {
    return shifted(call.vars(position), -call[position + 1].integer());
}

void distinct(const Call& call) {
    call.add(all_different(call.vars(0),
                           call.domain_consistent() ? Strength::domain : Strength::automatic));
}

void distinct_except(const Call& call) {
    call.add(all_different_except(call.vars(0), call[1].integer()));
}

template <Constraint (*Make)(Vars)>
void tour(const Call& call) {
    call.add(Make(indices(call, 0)));
}

void inverse_lists(const Call& call) { call.add(inverse(indices(call, 0), indices(call, 2))); }

template <Constraint (*Make)(Var, Vars)>
void position_of_extreme(const Call& call) {
    call.add(Make(call.var(1) - call[2].integer(), call.vars(0)));
}

template <Constraint (*Make)(Vars, const Vars&)>
void lexicographic(const Call& call) {
    call.add(Make(call.vars(0), call.vars(1)));
}

void count(const Call& call) { call.add(is_count(call.var(2), call.vars(0), call.var(1))); }

void cardinality(const Call& call) {
    const std::vector<Value> values = call[1].integers();
    call.add(global_cardinality(call.vars(0), values, call.vars(2, values.size())));
}

void cardinality_between(const Call& call) {
    const std::vector<Value> values = call[1].integers();
    const std::vector<Value> least = call.integers(2, values.size());
    const std::vector<Value> most = call.integers(3, values.size());
    std::vector<Interval> counts;
    for (std::size_t i = 0; i < values.size(); ++i) counts.push_back({least[i], most[i]});
    call.add(cardinality_within(call.vars(0), values, counts));
}

void bin_loads(const Call& call) {
    const std::vector<Value> sizes = call.integers(2, call[0].array().size());
    call.add(bin_packing(indices(call, 0), sizes, call.vars(3)));
}

void bin_capacities(const Call& call) {
    const std::vector<Value> sizes = call.integers(2, call[0].array().size());
    call.add(bin_packing_within(indices(call, 0), sizes, call[3].integers()));
}

/// The rows of the table follow one another in one array.
void rows_of_table(const Call& call) {
    const std::size_t width = call[0].array().size();
    const std::span<const Node> cells = call[1].array();
    if (width == 0 || cells.size() % width != 0) {
        throw Error(fmt::format("{} values do not make rows of {}", cells.size(), width));
    }
    const std::pair key(cells.empty() ? nullptr : cells.data(), width);
    if (const auto known = call.tables().find(key); known != call.tables().end())
        return call.add(known->second->as<TableFields>().over(call.vars(0)));
    Tuples rows;
    for (std::size_t first = 0; first < cells.size(); first += width)
        rows.push_back(Node(Node::Kind::array, cells.subspan(first, width)).integers());
    call.add(call.tables().emplace(key, table(call.vars(0), std::move(rows))).first->second);
}

/// States count from 1, and a transition to state 0 rejects.
Automaton automaton_of(std::span<const Node> arguments) {
    const Domain symbols = arguments[1].set();
    const std::vector<Value> targets = arguments[2].integers();
    if (symbols.empty() || std::ssize(targets) % symbols.size() != 0) {
        throw Error("the transitions must have one column for each symbol");
    }
    const Domain states(1, std::ssize(targets) / symbols.size());
    const auto state = [&](Value number) {
        if (!states.contains(number)) throw Error(fmt::format("there is no state {}", number));
        return static_cast<int>(number);
    };
    Automaton automaton{.start = state(arguments[3].integer())};
    const std::vector<Value> letters = symbols.values();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i] == 0) continue;
        automaton.transitions.push_back({static_cast<int>(i / letters.size()) + 1,
                                         letters[i % letters.size()], state(targets[i])});
    }
    for (const Value number : presolve::intersection(arguments[4].set(), states).values()) {
        automaton.accepting.push_back(state(number));
    }
    return automaton;
}

void accepted_word(const Call& call) {
    call.add(regular(call.vars(0), automaton_of(std::span(&call[0], 5))));
}

/// The number of a state or a node.
int small_number(Value number) {
    if (!std::in_range<int>(number)) throw Error(fmt::format("{} is out of range", number));
    return static_cast<int>(number);
}

/// After the word come the start; the tails, sets of symbols and heads of the edges; and the
/// accepting states. `edge_of` gets the edge that each transition comes from.
Automaton automaton_of_edges(const Call& call, std::vector<std::size_t>& edge_of) {
    const std::span<const Node> labels = call[3].array();
    const std::vector<Value> tails = call.integers(2, labels.size());
    const std::vector<Value> heads = call.integers(4, labels.size());
    Interval alphabet{max_value, -max_value};
    for (const Var x : call.vars(0)) {
        const Domain symbols = call.domain(x);
        alphabet = {std::min(alphabet.min, symbols.min()), std::max(alphabet.max, symbols.max())};
    }
    Automaton automaton{.start = small_number(call[1].integer())};
    for (std::size_t e = 0; e < labels.size(); ++e) {
        const Domain symbols =
            presolve::intersection(labels[e].set(), {alphabet.min, alphabet.max});
        for (const Value symbol : symbols.values())
            automaton.transitions.push_back(
                {small_number(tails[e]), symbol, small_number(heads[e])});
        edge_of.resize(automaton.transitions.size(), e);
    }
    for (const Value state : call[5].integers()) automaton.accepting.push_back(small_number(state));
    return automaton;
}

void word_along_edges(const Call& call) {
    std::vector<std::size_t> edge_of;
    call.add(regular(call.vars(0), automaton_of_edges(call, edge_of)));
}

void priced_word(const Call& call) {
    std::vector<std::size_t> edge_of;
    const Automaton automaton = automaton_of_edges(call, edge_of);
    const std::vector<Value> by_edge = call.integers(6, call[3].array().size());
    std::vector<Value> costs(edge_of.size());
    std::ranges::transform(edge_of, costs.begin(), [&](std::size_t e) { return by_edge[e]; });
    call.add(cost_regular(call.vars(0), automaton, costs, call.var(7)));
}

void first_occurrences(const Call& call) {
    call.add(value_precedence(call.vars(0), call[1].integers()));
}

BoolVars booleans(const Call& call, const Vars& vars) {
    BoolVars truths;
    for (const Var x : vars) truths.emplace_back(as_number(call.truth_of(x)));
    return truths;
}

/// From the edges' two ends, the number of the first node, and the Booleans of nodes and edges.
Subgraph subgraph_of(const Call& call) {
    const BoolVars chosen = booleans(call, call.vars(4));
    const std::vector<Value> tails = call.integers(0, chosen.size());
    const std::vector<Value> heads = call.integers(1, chosen.size());
    const Value first = call[2].integer();
    Subgraph graph{booleans(call, call.vars(3))};
    for (std::size_t e = 0; e < chosen.size(); ++e)
        graph.edges.push_back(
            {small_number(tails[e] - first), small_number(heads[e] - first), chosen[e]});
    return graph;
}

/// The arguments at these `Positions` are nodes.
template <auto Make, std::size_t... Positions>
void shape(const Call& call) {
    call.add(Make(subgraph_of(call), (call.var(Positions) - call[2].integer())...));
}

/// From starts, durations and presences, of which the starts are argument `first`.
Tasks tasks_of(const Call& call, std::size_t first = 0) {
    const Vars starts = call.vars(first);
    const Vars durations = call.vars(first + 1, starts.size());
    const BoolVars presences = booleans(call, call.vars(first + 2, starts.size()));
    Tasks tasks;
    for (std::size_t i = 0; i < starts.size(); ++i)
        tasks.push_back({starts[i], durations[i], presences[i]});
    return tasks;
}

template <Constraint (*Make)(Tasks, Tasks)>
void rectangles(const Call& call) {
    call.add(Make(tasks_of(call), tasks_of(call, 3)));
}

template <Constraint (*Make)(const Tasks&)>
void machine(const Call& call) {
    call.add(Make(tasks_of(call)));
}

void resource(const Call& call) {
    const Tasks tasks = tasks_of(call);
    call.add(cumulative(tasks, call.vars(3, tasks.size()), call.var(4)));
}

constexpr auto predicates = std::to_array<Predicate>({
    {"bezzel_acyclic", 5, shape<acyclic>},
    {"bezzel_all_different", 1, distinct},
    {"bezzel_all_different_except", 2, distinct_except},
    {"bezzel_arg_max", 3, position_of_extreme<is_arg_max>},
    {"bezzel_arg_min", 3, position_of_extreme<is_arg_min>},
    {"bezzel_automaton", 6, word_along_edges},
    {"bezzel_bin_packing", 4, bin_loads},
    {"bezzel_bin_packing_within", 4, bin_capacities},
    {"bezzel_cardinality", 3, cardinality},
    {"bezzel_cardinality_within", 4, cardinality_between},
    {"bezzel_circuit", 2, tour<circuit>},
    {"bezzel_connected", 5, shape<connected>},
    {"bezzel_cost_automaton", 8, priced_word},
    {"bezzel_count", 3, count},
    {"bezzel_cumulative", 5, resource},
    {"bezzel_directed_path", 7, shape<directed_path, 5, 6>},
    {"bezzel_directed_tree", 6, shape<directed_tree, 5>},
    {"bezzel_forest", 5, shape<forest>},
    {"bezzel_inverse", 4, inverse_lists},
    {"bezzel_lex_less", 2, lexicographic<lex_less>},
    {"bezzel_lex_less_equal", 2, lexicographic<lex_less_equal>},
    {"bezzel_no_overlap", 3, machine<no_overlap>},
    {"bezzel_no_overlap_2d", 6, rectangles<no_overlap_2d>},
    {"bezzel_no_overlap_2d_strict", 6, rectangles<no_overlap_2d_strict>},
    {"bezzel_no_overlap_strict", 3, machine<no_overlap_strict>},
    {"bezzel_reachable", 6, shape<reachable, 5>},
    {"bezzel_regular", 5, accepted_word},
    {"bezzel_simple_path", 7, shape<simple_path, 5, 6>},
    {"bezzel_subcircuit", 2, tour<subcircuit>},
    {"bezzel_table", 2, rows_of_table},
    {"bezzel_tree", 5, shape<tree>},
    {"bezzel_value_precedence", 2, first_occurrences},
});

}  // namespace

}  // namespace library

std::span<const Predicate> library_predicates() { return library::predicates; }

}  // namespace bezzel::flatzinc
