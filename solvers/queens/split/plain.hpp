// The colour split with no tricks: every pair of placements is tested in turn. It counts tiny
// boards and the rare tile whose counts pass 15 bits, and it defines what the kernels must compute.
#pragma once

#include <cstdint>
#include <span>

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/solvers/queens/split/placements.hpp>
#include <bezzel/solvers/queens/split/plan.hpp>

namespace bezzel::queens::split {

/// How many pairs, one from each list, have no diagonal in common.
std::uint64_t fitting_pairs(std::span<const Placement> some, std::span<const Placement> others,
                            StopCheck& stop);

/// The solutions that the tile stands for.
Count count_plainly(const Tile& tile, StopCheck& stop);

}  // namespace bezzel::queens::split
