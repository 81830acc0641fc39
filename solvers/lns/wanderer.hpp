// A second solution beside the best, which may move sideways and uphill. It does so in cycles, each
// longer than the last, that start from the best. Every other cycle keeps to moves that cost
// nothing, and the rest are simulated annealing.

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
        if (!is_hot_) return 0;
        constexpr double cooling = 0.15;  // from the start of a cycle to its end
        const double temperature = heat_ * gain * std::pow(cooling, rounds_ / length_);
        return static_cast<Value>(std::min(-temperature * std::log(1 - random.fraction()), 0x1p58));
    }

    /// True if that round ends the cycle.
    [[nodiscard]] bool note_round(bool went_uphill) {
        climbs_ += went_uphill ? 1 : 0;
        if (++rounds_ < length_) return false;
        constexpr double fewest_climbs = 0.01, most_climbs = 0.06, growth = 1.3;
        if (is_hot_ && climbs_ < fewest_climbs * length_) heat_ = std::min(2 * heat_, 1e6);
        if (is_hot_ && climbs_ > most_climbs * length_) heat_ /= 2;
        length_ *= growth;
        rounds_ = climbs_ = 0;
        is_hot_ = !is_hot_;
        return true;
    }

private:
    bool is_hot_ = false;
    double heat_ = 1;
    double length_ = 100, rounds_ = 0, climbs_ = 0;  // of the cycle
};

}  // namespace bezzel::lns
