// A second solution beside the best, which may move sideways and uphill. It does so in cycles, each
// longer than the last, that start from the best. Every other cycle keeps to moves that cost
// nothing, and the rest are simulated annealing, at a temperature that is steered so that a
// falling share of the moves goes uphill.

#pragma once

#include <cmath>
#include <vector>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/csp/variable.hpp>

namespace bezzel::lns {

class Wanderer {
public:
    std::vector<Value> solution;

    /// How much worse the next move may be, where a better solution typically gains `gain`.
    [[nodiscard]] Value draw_slack(double gain, Random& random) const {
        const double slack = is_hot_ ? -heat_ * gain * std::log(1 - random.fraction()) : 0;
        return static_cast<Value>(std::min(slack, 0x1p58));
    }

    /// Takes a round that had to change something. True if that ends the cycle.
    [[nodiscard]] bool note_move(bool went_uphill) {
        constexpr double first_share = 0.3, last_share = 0.02, pace = 0.4, growth = 1.3;
        const double share = first_share * std::pow(last_share / first_share, moves_ / length_);
        if (is_hot_)
            heat_ =
                std::clamp(heat_ * std::exp(pace * (share - (went_uphill ? 1 : 0))), 0.01, 100.0);
        if (++moves_ < length_) return false;
        length_ *= growth;
        moves_ = 0;
        is_hot_ = !is_hot_;
        return true;
    }

private:
    bool is_hot_ = false;
    double heat_ = 1;
    double length_ = 20, moves_ = 0;  // of the cycle
};

}  // namespace bezzel::lns
