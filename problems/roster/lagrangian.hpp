#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// Hands a valid roster to the collector. False if the search should end.
using OfferGrid = std::function<bool(Collector&, const Grid&)>;

/// The roster's own search: people plan their lines in turn, against prices on the cover.
[[nodiscard]] std::unique_ptr<Search> make_lagrangian(Collector& collector, std::uint64_t seed,
                                                      std::shared_ptr<const Ward> ward,
                                                      OfferGrid offer);

}  // namespace bezzel::roster
