// What one search has lately done for its work. The past fades with the search's own work, so one
// that is kept waiting keeps its standing until it has had the chance to lose it.

#pragma once

#include <optional>

namespace bezzel {

class Record {
public:
    struct Turn {
        double work;
        double saved;   ///< By how much it lowered the cost.
        double closed;  ///< The part of what was left to prove that it has proved, from 0 to 1.
    };
    /// `all_work` is that of all the searches so far.
    void add(const Turn& turn, double all_work);

    [[nodiscard]] double work() const { return work_; }
    /// Better solutions for each unit of work. Only its ratio to another's has a meaning.
    [[nodiscard]] double yield() const { return recent_saved_ / (recent_work_ + 1); }
    /// From 0 to 1: how near a proof is at its present pace, beside the work of all so far.
    [[nodiscard]] double prospect(double all_work) const;

private:
    [[nodiscard]] double reach(double all_work) const;

    double work_ = 0;
    double recent_work_ = 0, recent_saved_ = 0;
    double pace_ = 0;                // what a unit of work has lately closed
    std::optional<double> promise_;  // the work by which it should have finished
    double trust_ = 1;
};

}  // namespace bezzel
