// The paths that the planner keeps while it walks its table with exact totals in hand.

#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/problems/roster/contract.hpp>

namespace bezzel::roster {

struct Beam {
    struct Path {
        Penalty cost;      ///< So far, with the multipliers, and what each total is sure to add.
        Penalty estimate;  ///< For the whole stretch. It is never too high.
        std::uint64_t totals;  ///< A hash of those that are still being counted.
        int parent;
        Duty duty;
        int state, index;
    };

    /// A total that the table charges only by its multiplier.
    struct Total {
        int counter;                  ///< Its number in the planner.
        std::vector<Penalty> excess;  ///< By count: what the multiplier leaves out of the penalty.
        int cheapest = 0;             ///< The count with the least excess.
        int room = 0;                 ///< How much the days to come can add.

        /// What it is sure to cost, at this count and with that much still to come.
        [[nodiscard]] Penalty at_least(int count, int to_come) const {
            const int end = std::clamp(cheapest, count, count + to_come);
            return end < std::ssize(excess) ? excess[end] : forbidden;
        }
    };

    std::vector<Total> totals;
    std::vector<Path> kept, next;          ///< `kept` has those of every day so far.
    std::vector<int> counts, next_counts;  ///< By path of the latest day, and total.
};

}  // namespace bezzel::roster
