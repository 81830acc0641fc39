// Chronological backtracking (Golomb and Baumert, "Backtrack Programming", 1965): move forward
// while a variable has a value that fits the earlier ones, and move back when it has none.
//
// Every other algorithm changes a few steps of this one and shares its loop, in the manner of
// Prosser, "Hybrid Algorithms for the Constraint Satisfaction Problem" (1993).

#pragma once

#include <numeric>

#include <bezzel/csp/state.hpp>

namespace bezzel::kernel {

/// The steps in which algorithms differ. Each derives from this class and hides some of them.
class Backtracking {
public:
    explicit Backtracking(State& state) : state_(state) {}

    /// Before the first assignment. False if there can be no solution.
    static bool prepare() { return true; }
    /// The search arrives at `x` from above, with all of its values yet to try.
    static void enter(int /*x*/) {}
    /// The first test that `x = value` fails, or null. The first `passed` are known to hold.
    const Test* look_back(int x, int value, std::size_t passed = 0) {
        for (const Test& test : std::span(state_.tests(x)).subspan(passed)) {
            if (state_.check(test, x, value)) continue;
            state_.blame(test.edge);
            return &test;
        }
        return nullptr;
    }
    /// Once `x` is assigned: removes values of later variables. False if a domain became empty.
    static bool look_ahead(int /*x*/) { return true; }
    /// `x` has run out of values, and none led to a solution: the depth to return to, or -1.
    [[nodiscard]] int retreat(int /*x*/) const { return state_.depth() - 1; }

protected:
    [[nodiscard]] State& state() const { return state_; }

private:
    State& state_;
};

/// One level of the search tree: a variable, and its values in the order to try them.
struct Choice {
    int var = nobody;
    std::vector<int> values;
    std::size_t tried = 0;

    /// Takes the values that `x` has left, ascending.
    void start(const State& state, int x) {
        var = x;
        tried = 0;
        values.resize(state.value_count(x));
        std::iota(values.begin(), values.end(), 0);
        if (state.size(x) < state.value_count(x))
            std::erase_if(values, [&](int value) { return !state.has(x, value); });
        state.poll().tick(state.value_count(x));
    }
};

/// Is told each step, and does nothing. solvers/textbook/tracer.hpp has one that reports them.
struct NoObserver {
    static void prune(std::size_t /*first_pruning*/) {}
    static void reject(int /*x*/, int /*value*/, int /*edge*/) {}
    static void assign(std::size_t /*first_pruning*/) {}
    static void dead_end(int /*x*/, int /*back_to*/) {}
    static void solution(int /*back_to*/) {}
};

/// Tries the choice's next values until one is assigned and survives looking ahead.
bool move_forward(State& state, Choice& choice, auto& algorithm, auto& observer) {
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

/// Calls `accept` whenever all the variables of `order` are assigned, and stops if that returns
/// false. Returns whether the search ran to its end. It keeps its own stack of choices, so that it
/// can jump back over several levels and go as deep as memory allows.
bool backtrack(State& state, auto& algorithm, auto& order, auto&& observer, const auto& accept) {
    const std::size_t first_pruning = state.prunings().size();
    const bool possible = algorithm.prepare();
    observer.prune(first_pruning);
    if (!possible) return true;

    std::vector<Choice> choices(order.size());
    int solved = -1;  // the levels down to this one have had a solution below them
    for (bool arriving = true;;) {
        const int depth = state.depth();
        int back_to = 0;
        if (depth == order.size()) {
            back_to = solved = state.depth_after_solution();
            observer.solution(back_to);
            if (!accept()) return false;
        } else {
            Choice& choice = choices[depth];
            if (arriving) {
                order.choose(choice);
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

}  // namespace bezzel::kernel
