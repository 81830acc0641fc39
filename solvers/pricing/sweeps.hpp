// An augmented Lagrangian, solved one block at a time (as in ADMM; Boyd and others, 2011). In a
// *sweep* each row in turn is planned against the prices of the ties. While the stiffness is low,
// the prices find out what is scarce. As it grows, the pay turns into the true saving and the rows
// settle. Then a longer *cycle* begins.

#pragma once

#include <mutex>

#include <bezzel/solvers/pricing/planner.hpp>
#include <bezzel/solvers/pricing/prices.hpp>

namespace bezzel::pricing {

/// Hands out rows and takes their plans back. Several threads may share one.
class Sweeps {
public:
    Sweeps(std::shared_ptr<const Problem> problem, std::uint64_t seed);

    /// Whether one more thread should share these sweeps. If so, it is counted.
    bool admit();

    /// Returns the work that it took, like the next.
    double hand_out(Job& job);
    /// Other rows may have changed meanwhile, so the plan is priced again. It may be refused.
    double take_back(Job& job);

    struct Best {
        std::vector<Value> symbols;  ///< By cell; empty if there is nothing new.
        double cost = std::numeric_limits<double>::infinity();
    };
    [[nodiscard]] Best take_best();
    /// From now on it keeps any solution that costs less than this.
    void look_below(double cost);

    /// What a bound needs: the usual rate of each tie, and each row's multipliers.
    struct Duals {
        std::vector<double> rates;
        std::vector<std::vector<Multiplier>> multipliers;
    };
    [[nodiscard]] Duals duals() const;

private:
    void adopt(Job& job);
    void note_if_best();
    void end_sweep(Job& job);
    void stiffen();

    std::shared_ptr<const Problem> problem_;
    mutable std::mutex mutex_;
    Random random_;
    Prices prices_;
    std::vector<Plan> plans_;  // by row, like the next two
    std::vector<std::vector<Multiplier>> multipliers_;
    std::vector<bool> is_out_;
    std::vector<int> order_;
    std::size_t next_ = 0, planned_ = 0, invalid_rows_, threads_ = 1;
    double cost_of_rows_ = 0;
    double slots_ = 0, unit_ = 1;  // the latter is that of a typical tie
    double age_ = 0, length_ = 1;  // of this cycle, in sweeps
    int cycles_ = 0;
    Best best_;
    double cost_after_last_cycle_ = best_.cost;
    bool keeps_prices_ = true;  // from one cycle to the next, until that fails
};

}  // namespace bezzel::pricing
