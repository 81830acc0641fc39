#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {

/// The units from `begin` up to, and not including, `end`.
struct Stretch {
    UnitIndex begin = 0;
    UnitIndex end = 0;

    [[nodiscard]] UnitIndex size() const { return end - begin; }
};

/// Which units are finished, and their sum. It takes room by the gaps, not by the units.
class Tally {
public:
    /// None of `units` may be in the tally yet.
    void add(Stretch units, Count their_sum);

    [[nodiscard]] UnitIndex finished() const { return finished_; }
    [[nodiscard]] Count sum() const { return sum_; }
    /// Ascending, with a gap between each and the next.
    [[nodiscard]] std::vector<Stretch> stretches() const;
    /// The other units of a job that has `unit_count`.
    [[nodiscard]] std::vector<Stretch> missing(UnitIndex unit_count) const;

private:
    std::map<UnitIndex, UnitIndex> end_by_begin_;
    UnitIndex finished_ = 0;
    Count sum_ = 0;
};

/// Decimal digits and nothing else. Empty if it is not that, or passes 128 bits.
[[nodiscard]] std::optional<Count> parse_count(std::string_view digits);

}  // namespace bezzel
