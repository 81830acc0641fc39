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
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/constraints/lex.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/minizinc/call.hpp>

namespace bezzel::flatzinc {

namespace library {

namespace {

/// The array at `position`, counted from 0, where the next argument says what it counts from.
Vars indices(const Call& call, std::size_t position) {
    return shifted(call.vars(position), -call[position + 1].integer());
}

void distinct(const Call& call) {
    const Strength strength = call.domain_consistent() ? Strength::domain : Strength::automatic;
    call.global(
        {call.vars(0)}, [strength](const Lists& v) { return all_different(v[0], strength); },
        Global::Kind::all_different);
}

void distinct_except(const Call& call) {
    call.global({call.vars(0)}, [shared = call[1].integer()](const Lists& v) {
        return all_different_except(v[0], shared);
    });
}

template <Constraint (*Make)(Vars)>
void tour(const Call& call) {
    call.global(
        {indices(call, 0)}, [](const Lists& v) { return Make(v[0]); }, Global::Kind::all_different);
}

void inverse_lists(const Call& call) {
    call.global(
        {indices(call, 0), indices(call, 2)}, [](const Lists& v) { return inverse(v[0], v[1]); },
        Global::Kind::all_different);
}

template <Constraint (*Make)(Var, Vars)>
void position_of_extreme(const Call& call) {
    call.global({call.vars(0), {call.var(1) - call[2].integer()}},
                [](const Lists& v) { return Make(v[1][0], v[0]); });
}

template <Constraint (*Make)(Vars, const Vars&)>
void lexicographic(const Call& call) {
    call.global({call.vars(0), call.vars(1)}, [](const Lists& v) { return Make(v[0], v[1]); });
}

void count(const Call& call) {
    call.global(
        {{call.var(2)}, {call.var(1)}, call.vars(0)},
        [](const Lists& v) { return is_count(v[0][0], v[2], v[1][0]); }, Global::Kind::count);
}

void cardinality(const Call& call) {
    const std::vector<Value> values = call[1].integers();
    call.global({call.vars(2, values.size()), call.vars(0)},
                [values](const Lists& v) { return global_cardinality(v[1], values, v[0]); });
}

void cardinality_between(const Call& call) {
    const std::vector<Value> values = call[1].integers();
    const std::vector<Value> least = call.integers(2, values.size());
    const std::vector<Value> most = call.integers(3, values.size());
    std::vector<Interval> counts;
    for (std::size_t i = 0; i < values.size(); ++i) counts.push_back({least[i], most[i]});
    call.global({call.vars(0)}, [values, counts](const Lists& v) {
        return cardinality_within(v[0], values, counts);
    });
}

void bin_loads(const Call& call) {
    const std::vector<Value> sizes = call.integers(2, call[0].array().size());
    call.global({indices(call, 0), call.vars(3)},
                [sizes](const Lists& v) { return bin_packing(v[0], sizes, v[1]); });
}

void bin_capacities(const Call& call) {
    const std::vector<Value> sizes = call.integers(2, call[0].array().size());
    call.global({indices(call, 0)}, [sizes, capacities = call[3].integers()](const Lists& v) {
        return bin_packing_within(v[0], sizes, capacities);
    });
}

/// The rows of the table follow one another in one array.
void rows_of_table(const Call& call) {
    const std::size_t width = call[0].array().size();
    const std::span<const Node> cells = call[1].array();
    if (width == 0 || cells.size() % width != 0) {
        throw Error(fmt::format("{} values do not make rows of {}", cells.size(), width));
    }
    call.global({call.vars(0)}, [width, cells](const Lists& v) {
        Tuples rows;
        for (std::size_t first = 0; first < cells.size(); first += width) {
            rows.push_back(Node(Node::Kind::array, cells.subspan(first, width)).integers());
        }
        return table(v[0], std::move(rows));
    });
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
    for (const Value number : intersection(arguments[4].set(), states).values()) {
        automaton.accepting.push_back(state(number));
    }
    return automaton;
}

void accepted_word(const Call& call) {
    call.global({call.vars(0)}, [arguments = std::span(&call[0], 5)](const Lists& v) {
        return regular(v[0], automaton_of(arguments));
    });
}

/// Starts, durations and presences.
Lists task_lists(const Call& call) {
    const std::size_t count = call[0].array().size();
    Lists lists{call.vars(0), call.vars(1, count), call.vars(2, count)};
    for (Var& present : lists[2]) present = as_number(call.truth_of(present));
    return lists;
}

template <Constraint (*Make)(const Tasks&)>
void machine(const Call& call) {
    call.global(
        task_lists(call), [](const Lists& v) { return Make(tasks_of(v)); }, Global::Kind::machine);
}

void resource(const Call& call) {
    Lists lists = task_lists(call);
    lists.push_back(call.vars(3, lists[0].size()));
    lists.push_back({call.var(4)});
    call.global(std::move(lists),
                [](const Lists& v) { return cumulative(tasks_of(v), v[3], v[4][0]); });
}

constexpr auto predicates = std::to_array<Predicate>({
    {"bezzel_all_different", 1, distinct, Shape::comparisons},
    {"bezzel_all_different_except", 2, distinct_except, Shape::comparisons},
    {"bezzel_arg_max", 3, position_of_extreme<is_arg_max>, Shape::comparisons},
    {"bezzel_arg_min", 3, position_of_extreme<is_arg_min>, Shape::comparisons},
    {"bezzel_bin_packing", 4, bin_loads, Shape::comparisons},
    {"bezzel_bin_packing_within", 4, bin_capacities, Shape::comparisons},
    {"bezzel_cardinality", 3, cardinality, Shape::comparisons},
    {"bezzel_cardinality_within", 4, cardinality_between, Shape::comparisons},
    {"bezzel_circuit", 2, tour<circuit>, Shape::comparisons},
    {"bezzel_count", 3, count, Shape::comparisons},
    {"bezzel_cumulative", 5, resource, Shape::tasks},
    {"bezzel_inverse", 4, inverse_lists, Shape::comparisons},
    {"bezzel_lex_less", 2, lexicographic<lex_less>, Shape::comparisons},
    {"bezzel_lex_less_equal", 2, lexicographic<lex_less_equal>, Shape::comparisons},
    {"bezzel_no_overlap", 3, machine<no_overlap>, Shape::tasks},
    {"bezzel_no_overlap_strict", 3, machine<no_overlap_strict>, Shape::tasks},
    {"bezzel_regular", 5, accepted_word, Shape::comparisons},
    {"bezzel_subcircuit", 2, tour<subcircuit>, Shape::comparisons},
    {"bezzel_table", 2, rows_of_table, Shape::comparisons},
});

}  // namespace

}  // namespace library

std::span<const Predicate> library_predicates() { return library::predicates; }

}  // namespace bezzel::flatzinc
