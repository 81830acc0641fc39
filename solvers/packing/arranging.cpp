#include <map>
#include <numeric>

#include <bezzel/solvers/packing/arranging.hpp>

namespace bezzel::packing {
namespace {

std::vector<Value> loads_of(const Bins& bins, const std::vector<int>& bin_of) {
    std::vector<Value> loads(bins.bins.size());
    for (std::size_t item = 0; item < bin_of.size(); ++item) {
        if (bin_of[item] >= 0) loads[bin_of[item]] += bins.sizes[item];
    }
    return loads;
}

/// By capacity and price, and each class with its lowest thresholds first.
std::map<std::pair<Value, Value>, std::vector<int>> classes_at(const Bins& bins, Value cost) {
    std::map<std::pair<Value, Value>, std::vector<int>> classes;
    for (int bin = 0; bin < std::ssize(bins.bins); ++bin)
        classes[{bins.range_at(bin, cost).max, bins.bins[bin].price}].push_back(bin);
    for (auto& [kind, members] : classes)
        std::ranges::stable_sort(members, {}, [&](int bin) { return bins.bins[bin].threshold; });
    return classes;
}

/// Opens bins in that order for as long as the budget lasts, and returns the room in them.
Wide open_within(const Bins& bins, Value budget, const std::vector<int>& order,
                 std::vector<Interval>& ranges) {
    Wide room = 0;
    for (const int bin : order) {
        if (ranges[bin].max < 0 || bins.bins[bin].price > budget) {
            ranges[bin] = {0, -1};
            continue;
        }
        budget -= bins.bins[bin].price;
        room += ranges[bin].max;
    }
    return room;
}

}  // namespace

std::vector<Interval> open_bins(const Bins& bins, Value cost, const std::vector<int>& bin_of,
                                Random& random) {
    std::vector<Interval> all;
    for (int bin = 0; bin < std::ssize(bins.bins); ++bin) all.push_back(bins.range_at(bin, cost));
    if (std::ranges::none_of(bins.bins, &Bins::Bin::price)) return all;

    const std::vector<Value> loads = loads_of(bins, bin_of);
    std::vector<int> order(all.size());
    std::vector<double> merit(all.size());
    std::vector<Interval> best;
    Wide most_room = -1;
    constexpr int tries = 8;  // the first goes by merit alone, and each next one more by chance
    for (int noise = 0; noise < tries; ++noise) {
        for (std::size_t bin = 0; bin < all.size(); ++bin) {
            // An empty bin counts as half full.
            const Value held = loads[bin] > 0 ? all[bin].max + loads[bin] : all[bin].max;
            merit[bin] = static_cast<double>(held) * (1 + noise * random.fraction() / 4) /
                         (static_cast<double>(bins.bins[bin].price) + 1e-9);
        }
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int bin) { return merit[bin]; });
        std::vector<Interval> ranges = all;
        const Wide room = open_within(bins, cost - bins.base, order, ranges);
        if (room > most_room) std::tie(best, most_room) = std::pair(std::move(ranges), room);
    }
    return best;
}

std::vector<int> renumbered(const Bins& bins, Value cost, std::vector<int> bin_of,
                            Numbering numbering, Tuple priority) {
    if (numbering == Numbering::as_it_is) return bin_of;
    const std::vector<Value> loads = loads_of(bins, bin_of);
    std::vector<Value> keys(loads.size(), max_value);
    for (std::size_t item = 0; item < bin_of.size(); ++item) {
        const int bin = bin_of[item];
        if (bin < 0) continue;
        keys[bin] =
            std::min(keys[bin], numbering == Numbering::by_load ? -loads[bin] : priority[item]);
    }
    std::vector<int> number(loads.size());
    for (const auto& [kind, members] : classes_at(bins, cost)) {
        std::vector<int> order = members;
        std::ranges::stable_sort(order, {}, [&](int bin) { return keys[bin]; });
        for (std::size_t k = 0; k < order.size(); ++k) number[order[k]] = members[k];
    }
    for (int& bin : bin_of) bin = bin < 0 ? bin : number[bin];
    return bin_of;
}

std::vector<int> seated(const Bins& bins, Value cost, const std::vector<Dive::Content>& contents) {
    auto classes = classes_at(bins, cost);
    for (auto& [kind, members] : classes) std::ranges::reverse(members);
    std::vector<int> bin_of(bins.items.size(), -1);
    for (const auto& [bin_class, items] : contents) {
        std::vector<int>& free = classes.at({bin_class.capacity, bin_class.price});
        for (const int item : items) bin_of[item] = free.back();
        free.pop_back();
    }
    return bin_of;
}

}  // namespace bezzel::packing
