// What the learning search decides next, and when it restarts.
//
// Most stretches between restarts decide the most active atom, on the side where the best solution
// lies; the others follow the model's own phases. While better solutions come easily, each stretch
// first demands a longer step from the objective, so that it does not creep down one by one.

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/propagation/ordering.hpp>
#include <bezzel/solvers/learning/activity.hpp>
#include <bezzel/solvers/learning/analysis.hpp>
#include <bezzel/solvers/learning/style.hpp>

namespace bezzel {

class Guide {
public:
    /// The engine's first `partial_sums` helper variables are those.
    Guide(Engine& engine, const Collector& collector, int style, int partial_sums);

    /// Nothing once every variable is fixed.
    [[nodiscard]] std::optional<Atom> next();

    void on_conflict(const Analysis& analysis);
    /// Backtracks the store, noting the values that this undoes.
    void backjump(int level);

    /// True once for each restart that is due.
    [[nodiscard]] bool take_restart();

    /// From now on, steer towards these values (by variable): a better solution.
    void aim_at(std::vector<Value> values);

private:
    [[nodiscard]] std::optional<Atom> long_step() const;
    [[nodiscard]] Atom towards_target(Atom atom) const;
    /// Values that have led to no solution for long give way to random ones.
    void rephase();

    Store& store_;
    const Collector& collector_;
    Var cost_;
    Style style_;
    Interval partial_sums_;  // their variables, by number
    Brancher brancher_;
    Activity activity_;
    Random random_;

    std::vector<Value> target_;  // by variable: its value in the best solution, or its last one
    bool has_best_ = false;
    bool by_activity_ = false;
    bool rephases_ = false;  // at the next jump to the root
    Value best_cost_ = 0;
    Value step_ = 1;

    std::uint64_t restarts_ = 0;
    std::uint64_t conflicts_ = 0, conflicts_by_phases_ = 0;
    std::uint64_t last_restart_ = 0, last_solution_ = 0;  // in conflicts
};

}  // namespace bezzel
