// The kernel's search as the variable and value orders see it, a user's own among them.

#pragma once

#include <bezzel/csp/backtracking.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>

namespace bezzel::textbook {

using kernel::Link;
using kernel::Network;
using kernel::nobody;
using kernel::State;
using kernel::Test;

/// Under an algorithm that looks ahead, the domains hold no value that fails a test.
enum class Looks { back, ahead };

class StateView final : public SearchView {
public:
    StateView(const State& state, Looks looks) : state_(state), looks_(looks) {}

    /// Where `value` stands among the values of `x`.
    [[nodiscard]] int position(int x, Value value) const;

    [[nodiscard]] const Model& model() const override { return state_.model(); }
    [[nodiscard]] std::optional<Value> value(Var x) const override;
    [[nodiscard]] std::vector<Value> remaining(Var x) const override;
    [[nodiscard]] int remaining_count(Var x) const override;
    [[nodiscard]] int degree(Var x) const override;
    [[nodiscard]] double weighted_degree(Var x) const override;
    [[nodiscard]] int rules_out(Var x, Value value) const override;

private:
    [[nodiscard]] bool is_left(int x, int value) const;
    [[nodiscard]] bool reaches_unassigned(const Link& link, int x) const;

    const State& state_;
    Looks looks_;
};

/// One counted check of the values that State::suppose gave to the edge's unassigned variables.
inline bool check_supposed(State& state, int edge) {
    ++state.stats().checks;
    return state.network().broken_piece(edge, state.assignment()) == nullptr;
}

}  // namespace bezzel::textbook
