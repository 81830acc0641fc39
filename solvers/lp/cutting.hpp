// When to look for cuts. They raise the bound, but each round costs several solves and slows those
// after it, so rounds go on only while they gain something.

#pragma once

#include <bezzel/solvers/lp/relaxation.hpp>

namespace bezzel::lp {

/// Each function takes a relaxation that is solved, and says whether it must be solved again.
class Cutting {
public:
    /// Cuts until the bound stalls, and again whenever the program has shrunk by half. Cuts that
    /// gain little beside the gap are dropped, until better solutions have narrowed it.
    [[nodiscard]] bool at_root(Relaxation& relaxation);
    /// If cuts have closed much of the gap at the root, it cuts once in so many nodes: more often
    /// after a round that gains, and else less often.
    [[nodiscard]] bool at_node(Relaxation& relaxation);
    /// The relaxation has found a conflict, perhaps through the last cuts.
    void on_refutation();

    [[nodiscard]] bool has_finished_once() const { return has_finished_once_; }

private:
    void review_node(bool gained);

    int rounds_left_ = 0, idle_rounds_ = 0;
    double first_cost_ = 0, cost_before_ = 0;
    double gain_at_root_ = 0, root_gap_ = 0;
    std::size_t columns_when_cut_ = SIZE_MAX;
    bool has_finished_once_ = false;
    std::optional<double> cost_before_drop_;  // set while it goes without cuts

    int interval_ = 8, nodes_left_ = 8;
    bool awaits_review_ = false;
};

}  // namespace bezzel::lp
