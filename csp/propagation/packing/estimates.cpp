// Lower bounds from dual feasible functions (Fekete and Schepers, 2001). Such a function changes
// the sizes so that whatever fitted a bin still does; the new total over the new capacity is a
// bound.

#include <algorithm>
#include <set>

#include <bezzel/csp/propagation/packing/estimates.hpp>

namespace bezzel {
namespace {

/// Sizes are rounded down to whole k-ths of a bin, after growing by (k + 1) / k. With k = 0 they
/// stay as they are. The result counts in units of which a bin holds `rounded(capacity)`.
Value rounded(Value size, Value capacity, Value k) {
    if (k == 0) return size;
    const Value parts = size * (k + 1) / capacity;
    return size * (k + 1) % capacity == 0 ? parts * k : parts * (k + 1);
}

}  // namespace

int least_bins(std::vector<Value> sizes, Value capacity) {
    constexpr Value finest_rounding = 20;
    for (Value& size : sizes) size = std::min(size, capacity);
    std::ranges::sort(sizes);
    Value bound = sizes.empty() ? 0 : 1;
    for (Value k = 0; k <= finest_rounding; ++k) {
        const Value bin = rounded(capacity, capacity, k);
        Value total = 0;
        for (const Value size : sizes) total += rounded(size, capacity, k);
        // For each threshold up to half a bin, the smaller items vanish, and an item that leaves
        // less room than the threshold fills its bin. With k = 0 this is Martello and Toth's L2.
        auto large = sizes.end();
        for (const Value threshold : sizes) {
            const Value least_room = std::min(threshold, (capacity + 1) / 2);
            for (; large != sizes.begin() && capacity - large[-1] < least_room; --large)
                total += bin - rounded(large[-1], capacity, k);
            bound = std::max(bound, (total + bin - 1) / bin);
            if (2 * threshold >= capacity) break;
            total -= rounded(threshold, capacity, k);
        }
    }
    return static_cast<int>(bound);
}

bool fit_items(const std::vector<Value>& sizes, const std::vector<Value>& capacities, Fit fit,
               std::vector<int>& bin_of, const std::function<bool(int, int)>& allows) {
    std::vector<Value> rooms = capacities;
    for (std::size_t item = 0; item < sizes.size(); ++item) {
        if (bin_of[item] >= 0) rooms[bin_of[item]] -= sizes[item];
    }
    std::set<std::pair<Value, int>> by_room;
    for (int bin = 0; bin < std::ssize(rooms); ++bin) {
        if (capacities[bin] >= 0) by_room.emplace_hint(by_room.end(), rooms[bin], bin);
    }
    for (int item = 0; item < std::ssize(sizes); ++item) {
        if (bin_of[item] >= 0) continue;
        const auto is_allowed = [&](std::pair<Value, int> one) { return allows(item, one.second); };
        auto found = fit == Fit::tightest ? by_room.lower_bound({sizes[item], 0}) : by_room.end();
        found = std::find_if(found, by_room.end(), is_allowed);
        if (found == by_room.end()) {
            const auto loosest = std::find_if(by_room.rbegin(), by_room.rend(), is_allowed);
            if (loosest == by_room.rend()) return false;
            found = std::prev(loosest.base());
        }
        auto bin = by_room.extract(found);
        bin.value().first -= sizes[item];
        bin_of[item] = bin.value().second;
        by_room.insert(std::move(bin));
    }
    return true;
}

}  // namespace bezzel
