// Counts the units of a plan on the processor.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <bezzel/csp/count.hpp>
#include <bezzel/solvers/queens/split/kernels.hpp>
#include <bezzel/solvers/queens/split/plan.hpp>

namespace bezzel::queens::split {

/// One thread's counter. The two quarters on the even rows are indexed, and kept for as long as
/// units come with the same leads and columns; the two on the odd rows are streamed.
class UnitCounter {
public:
    /// The solutions that the unit stands for. Throws Stopped.
    Count count(const Unit& unit, StopCheck& stop);

private:
    struct Lead {
        Index black;
        Index white;
    };

    const Lead& indexed(const Tile& tile, std::size_t place, StopCheck& stop);
    std::optional<Count> weigh(const Tile& tile);

    Unit last_unit_;
    std::vector<std::optional<Lead>> leads_;
    PairCounts black_;
    PairCounts white_;
    std::vector<std::uint64_t> sums_;
    Scratch scratch_;
};

/// The same number for one tile, by testing every pair of placements in turn. It is slow, and has
/// no 16-bit matrix to overflow.
Count count_plainly(const Tile& tile, StopCheck& stop);

}  // namespace bezzel::queens::split
