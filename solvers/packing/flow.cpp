#include <numeric>

#include <bezzel/solvers/packing/flow.hpp>

namespace bezzel::packing {

std::optional<Flow> Flow::make(const Places& places) {
    std::vector<Value> sizes;
    Value unit = 0;
    Wide magnitude = 0, total = 0;
    for (const std::vector<Placement>& offered : places.placements) {
        const Value size = std::ranges::max(offered, {}, &Placement::size).size;
        const auto [cheapest, dearest] = std::ranges::minmax(offered, {}, &Placement::cost);
        if (std::ranges::any_of(offered,
                                [&](auto one) { return one.size != size && one.size != 0; }))
            return std::nullopt;
        sizes.push_back(size);
        unit = std::gcd(unit, size);
        total += size;
        magnitude += std::max(-cheapest.cost, dearest.cost);
    }
    unit = std::max<Value>(unit, 1);
    // With larger items, too many would be split for the flow to be of use.
    if (total / unit > 2 * std::ssize(sizes) || magnitude > Wide{1} << 52) return std::nullopt;

    std::vector<Interval> ranges;
    for (const auto [least, most] : places.ranges) {
        ranges.push_back({(least + unit - 1) / unit, std::min(most / unit, 3 * std::ssize(sizes))});
        if (ranges.back().min > ranges.back().max) return std::nullopt;
    }
    auto units = std::make_shared<Placements>();
    std::vector<int> first{0};
    for (std::size_t item = 0; item < sizes.size(); ++item) {
        units->resize(units->size() + std::max<Value>(sizes[item] / unit, 1),
                      places.placements[item]);
        first.push_back(static_cast<int>(units->size()));
    }
    for (std::vector<Placement>& offered : *units) {
        for (Placement& one : offered) one.cost = 0;
    }
    Flow flow(std::move(units), std::move(ranges), std::move(first),
              magnitude < Wide{1} << 42 ? 1024 : 1);
    for (int item = 0; item < std::ssize(sizes); ++item) {
        for (int k = 0; k < std::ssize(places.placements[item]); ++k)
            flow.add_cost(item, k, places.placements[item][k].cost * flow.fineness());
    }
    return flow;
}

Flow::Flow(std::shared_ptr<Placements> units, std::vector<Interval> ranges, std::vector<int> first,
           Value fineness)
    : units_(std::move(units)),
      first_(std::move(first)),
      transport_(units_, std::move(ranges)),
      fineness_(fineness) {}

bool Flow::solve(const Deadline& deadline) {
    return transport_.solve([&] { return !deadline.passed(); });
}

int Flow::position(int item, int unit) const {
    return static_cast<int>(&transport_.chosen(first_[item] + unit) -
                            (*units_)[first_[item] + unit].data());
}

double Flow::share(int item, int there) const {
    int count = 0;
    for (int unit = 0; unit < units(item); ++unit) count += position(item, unit) == there ? 1 : 0;
    return static_cast<double>(count) / units(item);
}

bool Flow::is_split(int item) const { return units(item) > 1 && share(item, position(item)) < 1; }

Value Flow::regret(int item, int there) const {
    if (!is_allowed(item, there)) return max_value;
    return transport_.reduced_cost(first_[item], (*units_)[first_[item]][there]);
}

/// The units' costs add up to the item's exactly.
void Flow::add_cost(int item, int there, Value cost) {
    const auto own = std::span(*units_).subspan(first_[item], units(item));
    for (const std::vector<Placement>& unit : own) cost += unit[there].cost;
    for (std::vector<Placement>& unit : own) unit[there].cost = cost / units(item);
    own[0][there].cost += cost % units(item);
}

void Flow::allow(int item, int there, bool is_allowed) {
    for (int unit = first_[item]; unit < first_[item + 1]; ++unit)
        transport_.allowed[unit][there] = is_allowed;
}

}  // namespace bezzel::packing
