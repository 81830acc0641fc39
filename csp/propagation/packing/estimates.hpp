// How many bins some items need, quickly: from below, and from above by a greedy packing.

#pragma once

#include <functional>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// No packing has fewer bins than this. An item that is too large counts as a full bin.
[[nodiscard]] int least_bins(std::vector<Value> sizes, Value capacity);

enum class Fit {
    tightest,  ///< The fullest bin that has room, which is "best fit"; if none has, the loosest.
    loosest,   ///< The bin with the most room.
};

/// Gives a bin to each item that has -1 in `bin_of`, in their order. Bins may overflow, and one
/// with a capacity below 0 is closed. False if `allows(item, bin)` leaves some item no bin.
bool fit_items(const std::vector<Value>& sizes, const std::vector<Value>& capacities, Fit fit,
               std::vector<int>& bin_of, const std::function<bool(int, int)>& allows);

}  // namespace bezzel
