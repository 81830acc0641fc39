// The one search loop under every backtracking algorithm, in the manner of Prosser, "Hybrid
// Algorithms for the Constraint Satisfaction Problem" (1993): move forward while a variable has a
// value that works, and move back when it has none. It keeps its own stack, one Choice a depth, so
// that it can jump back over several levels and go as deep as memory allows.

#pragma once

#include <bezzel/solvers/textbook/agenda.hpp>
#include <bezzel/solvers/textbook/tracer.hpp>

namespace bezzel::textbook {

/// What the state holds once the whole agenda is assigned.
enum class Leaves { solutions, partial };

/// Tries the choice's next values until one is assigned and survives looking ahead.
template <class Algorithm, class Observer>
bool move_forward(State& state, Choice& choice, Algorithm& algorithm, Observer& observer) {
    const int x = choice.var;
    while (choice.tried < choice.values.size()) {
        const int value = choice.values[choice.tried++];
        ++state.stats().values_tried;
        if (x == state.cost_var() && !state.improves(value)) {
            observer.reject(x, value, nobody);
            continue;
        }
        if (const Test* failed = algorithm.look_back(x, value)) {
            observer.reject(x, value, failed->edge);
            continue;
        }
        ++state.stats().assignments;
        const std::size_t first_pruning = state.prunings().size();
        state.assign(x, value);
        const bool promising = algorithm.look_ahead(x);
        observer.assign(first_pruning);
        if (promising) return true;
        ++state.stats().failures;
        state.undo_to(state.depth() - 1);
    }
    return false;
}

template <class Algorithm, class Observer>
bool search_loop(State& state, Agenda& agenda, Algorithm& algorithm, Observer& observer,
                 const std::function<bool()>& accept, Leaves leaves) {
    const std::size_t first_pruning = state.prunings().size();
    const bool possible = algorithm.prepare();
    observer.prune(first_pruning);
    if (!possible) return true;

    std::vector<Choice> choices(agenda.size());
    int solved = -1;  // the levels down to this one have had a solution below them
    for (bool arriving = true;;) {
        const int depth = state.depth();
        int back_to = 0;
        if (depth == agenda.size()) {
            back_to = solved = agenda.depth_after_solution();
            if (leaves == Leaves::solutions) observer.solution(back_to);
            if (!accept()) return false;
        } else {
            Choice& choice = choices[depth];
            if (arriving) {
                agenda.choose(choice);
                algorithm.enter(choice.var);
            }
            arriving = move_forward(state, choice, algorithm, observer);
            if (arriving) continue;
            // Nothing is to blame at a level that had a solution, so no jump from it is safe.
            if (depth > solved) ++state.stats().failures;
            back_to = depth > solved ? algorithm.retreat(choice.var) : depth - 1;
            solved = std::min(solved, back_to);
            observer.dead_end(choice.var, back_to);
        }
        state.undo_to(std::max(back_to, 0));
        if (back_to < 0) return true;
        arriving = false;
    }
}

/// Calls `accept` whenever the whole agenda is assigned, and stops if that returns false.
/// Returns whether the search ran to its end.
template <class Algorithm>
bool backtrack(State& state, Agenda& agenda, Algorithm& algorithm, const Options& options,
               const std::function<bool()>& accept, Leaves leaves = Leaves::solutions) {
    if (options.on_step) {
        Tracer tracer(state, options);
        return search_loop(state, agenda, algorithm, tracer, accept, leaves);
    }
    NoTracer no_tracer;
    return search_loop(state, agenda, algorithm, no_tracer, accept, leaves);
}

}  // namespace bezzel::textbook
