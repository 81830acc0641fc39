// Which bins to open, and how to number those that are alike. Items and bins go by their numbers
// in `Bins`, and an item with no bin has -1.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/packing/dive.hpp>

namespace bezzel::packing {

/// The range of each bin's load at this cost, with so many closed that the prices of the others are
/// within the budget. It leans towards the bins that `bin_of` fills well.
[[nodiscard]] std::vector<Interval> open_bins(const Bins& bins, Value cost,
                                              const std::vector<int>& bin_of, Random& random);

enum class Numbering { as_it_is, by_first_item, by_load };

/// The same packing, in which bins that are alike at this cost have changed contents so that they
/// are in that order, with the empty ones last. Items with a low `priority` are the first.
[[nodiscard]] std::vector<int> renumbered(const Bins& bins, Value cost, std::vector<int> bin_of,
                                          Numbering numbering, Tuple priority);

/// Puts each content into the next bin of its class.
[[nodiscard]] std::vector<int> seated(const Bins& bins, Value cost,
                                      const std::vector<Dive::Content>& contents);

}  // namespace bezzel::packing
