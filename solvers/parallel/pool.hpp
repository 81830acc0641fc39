// Who does which unit. Each taker, a thread here or on another rank, works through a stretch of
// consecutive units. One that falls idle takes the far half of the longest stretch left, so
// unequal costs even out.

#pragma once

#include <mutex>

#include <bezzel/solvers/parallel/tally.hpp>

namespace bezzel {

/// Hands in the units that a thread has just finished, with their sum, and gives it the next ones.
/// An empty stretch stands for none.
using UnitExchange = std::function<Stretch(Stretch finished, Count sum)>;

/// One thread's whole life: it runs units until there are no more, or the deadline passes.
void work_through(const UnitJob& job, const UnitExchange& exchange, const Deadline& deadline);

/// The units that are left, and the tally of the rest. Any thread may use it.
class UnitPool {
public:
    /// `progress` is told the fraction done of the work that `start` left.
    UnitPool(const UnitJob& job, Tally start, ProgressCallback progress);

    /// As UnitExchange, for up to `most` units. `taker` is any number that is the caller's own.
    Stretch exchange(std::uint64_t taker, Stretch finished, Count sum, UnitIndex most = 1);

    [[nodiscard]] Tally tally() const;

private:
    void refill(Stretch& own);
    [[nodiscard]] double work_of(Stretch units) const;

    const UnitJob& job_;
    ProgressCallback progress_;
    mutable std::mutex mutex_;
    Tally tally_;
    std::vector<Stretch> unclaimed_;
    std::map<std::uint64_t, Stretch> claimed_;  // by taker
    double work_to_do_ = 0;
    double work_done_ = 0;
};

}  // namespace bezzel
