// Subgradient steps on the prices of room, each shorter than the one before. They come close to the
// dual values of the linear relaxation.

#include <cmath>

#include <bezzel/csp/propagation/assignment/prices.hpp>

namespace bezzel {

std::vector<double> balancing_prices(const Placements& items, const std::vector<Interval>& ranges) {
    double spread = 1;
    double size = 1;
    double placements = 1;
    for (const std::vector<Placement>& offered : items) {
        const auto [cheapest, dearest] = std::ranges::minmax(offered, {}, &Placement::cost);
        spread += static_cast<double>(dearest.cost - cheapest.cost);
        size += static_cast<double>(cheapest.size);
        placements += static_cast<double>(offered.size());
    }
    const double usual_load = size / static_cast<double>(ranges.size());
    const int rounds = static_cast<int>(std::clamp(3e6 / placements, 20.0, 300.0));
    std::vector<double> prices(ranges.size());
    for (int round = 0; round < rounds; ++round) {
        std::vector<Value> loads(ranges.size());
        for (const std::vector<Placement>& offered : items) {
            const Placement& best = *std::ranges::min_element(
                offered, {}, [&](const Placement& one) { return priced(one, prices); });
            loads[best.place] += best.size;
        }
        const double step = spread / size * std::pow(0.003, static_cast<double>(round) / rounds);
        for (std::size_t place = 0; place < ranges.size(); ++place) {
            const auto moved = [&](Value limit) {
                const double excess = static_cast<double>(loads[place] - limit) / usual_load;
                return prices[place] + step * std::clamp(excess, -1.0, 1.0);
            };
            const double for_least = ranges[place].min > 0 ? moved(ranges[place].min) : 0;
            prices[place] = std::max(moved(ranges[place].max), std::min(for_least, 0.0));
        }
    }
    return prices;
}

}  // namespace bezzel
