#pragma once

#include <bezzel/solvers/textbook/state.hpp>

namespace bezzel::textbook {

/// The points at which backtracking algorithms differ. Each algorithm derives from this class and
/// hides the functions that it does otherwise; the loop in search_loop.hpp calls them.
class Algorithm {
public:
    explicit Algorithm(State& state) : state_(state) {}

    /// Before the first assignment. False if there can be no solution.
    static bool prepare() { return true; }

    /// The search arrives at `x` from above, with all of its values yet to try.
    static void enter(int /*x*/) {}

    /// Looking back: the first test that `x = value` fails, or null if it fits the past.
    static const Test* look_back(int /*x*/, int /*value*/) { return nullptr; }

    /// Looking ahead, once `x` is assigned: removes values. False if a domain became empty.
    static bool look_ahead(int /*x*/) { return true; }

    /// `x` has run out of values, and none led to a solution: the depth to return to, or -1.
    [[nodiscard]] int retreat(int /*x*/) const { return state_.depth() - 1; }

protected:
    [[nodiscard]] State& state() const { return state_; }

private:
    State& state_;
};

}  // namespace bezzel::textbook
