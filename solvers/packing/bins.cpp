#include <map>
#include <numeric>

#include <bezzel/solvers/packing/bins.hpp>

namespace bezzel::packing {

bool Worth::refutes(const Supply& supply) const {
    struct Lot {
        Wide worth, price, count;
    };
    std::vector<Lot> lots;
    for (const auto [capacity, price, count] : supply.classes) {
        if (const Value worth = most_in_a_bin(capacity); worth > 0)
            lots.push_back({worth, price, count});
    }
    std::ranges::sort(
        lots, [](const Lot& a, const Lot& b) { return a.price * b.worth < b.price * a.worth; });
    Wide left = total, spent = 0;
    for (auto lot = lots.begin(); lot != lots.end() && left > 0; ++lot) {
        const Wide whole = std::min(lot->count, left / lot->worth);
        spent += whole * lot->price;
        left -= whole * lot->worth;
        if (whole < lot->count)
            spent += ceiling_of(std::exchange(left, 0) * lot->price, lot->worth);
    }
    return left > 0 || spent > supply.budget;
}

Interval Bins::range_at(int number, Value cost) const {
    const Bin& bin = bins[number];
    if (cost - base < bin.threshold) return {0, -1};
    Interval range = bin.range;
    for (const auto& [slope, offset, divisor, weight] : bin.limits) {
        const Wide room = Wide{divisor} * ((cost - base) / weight) - offset;
        if (slope > 0) range.max = std::min(range.max, clamped(floor_of(room, slope)));
        if (slope < 0) range.min = std::max(range.min, clamped(ceiling_of(-room, -slope)));
    }
    return range;
}

Supply Bins::supply_at(Value cost) const {
    std::map<std::pair<Value, Value>, Value> counts;
    for (int bin = 0; bin < std::ssize(bins); ++bin) {
        if (const Value capacity = range_at(bin, cost).max; capacity > 0)
            ++counts[{capacity, bins[bin].price}];
    }
    Supply supply{{}, step > 0 ? clamped(floor_of(cost - base, step) * step) : 0};
    for (const auto& [kind, count] : counts)
        supply.classes.push_back({kind.first, kind.second, count});
    return supply;
}

Value Bins::least_cost(const Worth& worth, Value least, Value most) const {
    const auto refutes = [&](Value cost) {
        Wide spare = std::reduce(sizes.begin(), sizes.end());
        for (int bin = 0; bin < std::ssize(bins); ++bin) spare -= range_at(bin, cost).min;
        return spare < 0 || worth.refutes(supply_at(cost));
    };
    if (least > most || !refutes(least)) return least;
    Value open = most + 1;
    while (least + 1 < open) {
        const Value middle = least + (open - least) / 2;
        (refutes(middle) ? least : open) = middle;
    }
    return open;
}

}  // namespace bezzel::packing
