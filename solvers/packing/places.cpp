#include <cmath>
#include <numeric>

#include <bezzel/solvers/packing/places.hpp>

namespace bezzel::packing {
namespace {

/// Those that hold the search back come first, and then the longest and the heaviest. A limit and
/// weights each make up for some length, so that a load beats the count of the same items.
std::vector<int> likely_places(const Choices& choices) {
    std::vector<bool> has_peak(choices.totals.size());
    for (const Choices::Peak& peak : choices.peaks) {
        for (const Choices::Peak::Floor& floor : peak.floors) {
            if (floor.form.is_one(Form::Kind::total)) has_peak[floor.form.terms[0].index] = true;
        }
    }
    std::vector<int> order(choices.totals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int index) {
        const Choices::Total& total = choices.totals[index];
        const Value length = std::ssize(total.form.terms);
        const Value merit = length * (total.is_limited() ? 3 : 2) * (total.most > length ? 3 : 2);
        return std::tuple(index < choices.bins, total.is_limited() || has_peak[index], merit,
                          total.most);
    });
    return order;
}

/// Makes the total the next place, if it can be one. Returns the choices that it has taken.
std::size_t add_place(Places& places, const Choices& choices, int total) {
    std::vector<std::pair<Placement*, Value>> taken;
    int last_item = -1;
    const Form load = choices.expanded(Form::of(Form::Kind::total, total));
    for (const auto& [kind, item, value, size] : load.terms) {
        const int position = places.position(item, value);
        if (position < 0) continue;
        Placement& placement = places.placements[item][position];
        if (std::exchange(last_item, item) == item || placement.place >= 0) return 0;
        taken.emplace_back(&placement, size);
    }
    for (const auto& [placement, size] : taken)
        *placement = {static_cast<int>(places.totals.size()), 0, size};
    places.totals.push_back(total);
    places.ranges.push_back(choices.totals[total].allowed);
    return taken.size();
}

void add_costs(Places& places, const Form& cost) {
    places.base_cost = cost.constant;
    for (const auto& [kind, item, value, price] : cost.terms) {
        if (const int position = places.position(item, value); position >= 0)
            places.placements[item][position].cost = price;
    }
}

}  // namespace

int Places::position(int item, Value value) const {
    const std::vector<Value>& own = values[item];
    const auto found = std::ranges::lower_bound(own, value);
    return found != own.end() && *found == value ? static_cast<int>(found - own.begin()) : -1;
}

/// Each item goes where it is cheapest, and each place is paid back for a load at its limit. The
/// prices are rounded first, so that the sum is exact.
Value Places::bound_at(const std::vector<double>& prices) const {
    constexpr Wide fineness = 1 << 16;
    std::vector<Wide> whole;
    Wide total = 0;
    for (std::size_t place = 0; place < prices.size(); ++place) {
        whole.push_back(std::llround(std::clamp(prices[place] * fineness, -0x1p40, 0x1p40)));
        total -= whole.back() * (whole.back() > 0 ? ranges[place].max : ranges[place].min);
    }
    const auto priced = [&](const Placement& one) {
        return fineness * one.cost + whole[one.place] * one.size;
    };
    for (const std::vector<Placement>& offered : placements)
        total += priced(std::ranges::min(offered, {}, priced));
    return clamped(base_cost + ceiling_of(total, fineness));
}

std::optional<Places> find_places(const Choices& choices) {
    constexpr Value most_unlisted = 2'000'000;  // choices that the model does not list itself
    Value count = 0, open = 0, listed = 0;
    for (const Domain& values : choices.items) {
        count += std::min(values.size(), most_unlisted);
        open += values.size() > 1 ? std::min(values.size(), most_unlisted) : 0;
    }
    for (const Choices::Total& total : choices.totals) listed += std::ssize(total.form.terms);
    if (count > listed + most_unlisted) return std::nullopt;

    Places places;
    for (const Domain& values : choices.items) {
        places.values.push_back(values.values());
        places.placements.emplace_back(values.size(), Placement{-1, 0, 0});
    }
    std::size_t placed = 0;
    for (const int total : likely_places(choices)) placed += add_place(places, choices, total);
    if (2 * static_cast<Value>(placed) < open) return std::nullopt;
    for (std::vector<Placement>& offered : places.placements) {
        auto place = static_cast<int>(places.totals.size());
        for (Placement& one : offered) one.place = one.place < 0 ? place++ : one.place;
        places.ranges.resize(std::max<std::size_t>(places.ranges.size(), place), {0, max_value});
    }
    if (choices.cost && !choices.cost->has(Form::Kind::peak))
        add_costs(places, choices.expanded(*choices.cost));
    return places;
}

}  // namespace bezzel::packing
