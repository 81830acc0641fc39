// Which fractional column to split: reliability branching (Achterberg, Koch and Martin, 2005). A
// column's pseudo-costs say how much the bound has risen, for each unit that it was pushed down or
// up. Until they have been seen often enough, a few pivots on each side find out.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/lp/relaxation.hpp>

namespace bezzel::lp {

class Branching {
public:
    Branching(Relaxation& relaxation, const Store& store);

    /// Learns from the relaxation's last solve, or from its conflict if that `failed`.
    void observe(bool failed);

    /// Nothing if no column is fractional. It may probe until all its probes so far have taken
    /// `allowance` work.
    [[nodiscard]] std::optional<Atom> split(double allowance);
    /// For a dive: rounds up one of the columns that are nearest to it.
    [[nodiscard]] std::optional<Atom> round(Random& random) const;

private:
    struct Mean {
        double total = 0;
        int count = 0;
    };
    using Pair = std::array<Mean, 2>;  // down and up
    struct Split {
        int column = -1;
        double value = 0, cost = 0;  // of the relaxation before it
        std::array<bool, 2> seen{};
    };

    [[nodiscard]] bool can_split(int column) const;
    [[nodiscard]] double expected_rise(int column, int up) const;
    void record(int column, int up, double value, double rise);
    [[nodiscard]] Atom side(int column, int up);

    Relaxation& relaxation_;
    const Store& store_;
    std::vector<Pair> pseudo_costs_;  // by column
    Pair overall_;
    std::uint64_t probing_work_ = 0;
    std::vector<Split> splits_;  // by the level at which they were made
};

}  // namespace bezzel::lp
