#pragma once

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// For each place, what a unit of size should cost there, so that the loads are about within their
/// ranges when each item goes where it is cheapest. It is negative where too few would go. Each
/// item needs a placement.
[[nodiscard]] std::vector<double> balancing_prices(const Placements& items,
                                                   const std::vector<Interval>& ranges);

[[nodiscard]] inline double priced(const Placement& placement, const std::vector<double>& prices) {
    return static_cast<double>(placement.cost) +
           prices[placement.place] * static_cast<double>(placement.size);
}

}  // namespace bezzel
