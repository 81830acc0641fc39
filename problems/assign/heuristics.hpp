// The searches that an assignment's model brings along.

#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/assign/request.hpp>

namespace bezzel::assign {

/// A request as a search sees it: costs are to be minimised, and being left out, where that is
/// allowed, is the last place.
struct Task {
    Placements placements;         ///< No item is without one.
    std::vector<Interval> ranges;  ///< None is empty.
    std::vector<Pair> pairs;
    Vars place_of, loads;
    Var cost;

    [[nodiscard]] int nowhere() const { return static_cast<int>(ranges.size()) - 1; }
    /// Hands in the solution with these placements, by item. False if the search should end.
    bool offer(Collector& collector, const std::vector<Placement>& chosen) const;
};

/// Complete, but only for sizes of 1.
[[nodiscard]] std::unique_ptr<Search> make_flow_search(Collector& collector,
                                                       std::shared_ptr<const Task> task);

/// Only for sizes of 1, and it only raises the bound. Null if the costs are too large for it.
[[nodiscard]] std::unique_ptr<Search> make_pair_bound(Collector& collector,
                                                      std::shared_ptr<const Task> task);

/// Null if some items that must be together can go nowhere.
[[nodiscard]] std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                                     std::shared_ptr<const Task> task);

}  // namespace bezzel::assign
