#include <algorithm>
#include <cmath>

#include <bezzel/solvers/portfolio/record.hpp>

namespace bezzel {

void Record::add(const Turn& turn, double all_work) {
    // What it did half its work ago counts an eighth.
    const double fading = std::pow((work_ + 1) / (work_ + turn.work + 1), 3);
    // The first turn closes whatever comes free, and says nothing of the pace.
    if (work_ > 0) pace_ += (turn.closed / (turn.work + 1) - pace_) * std::max(0.25, 1 - fading);
    work_ += turn.work;
    recent_work_ = recent_work_ * fading + turn.work;
    // The root keeps one leap from a poor solution from outweighing all that follows.
    recent_saved_ = recent_saved_ * fading + std::sqrt(turn.saved);

    // One that takes twice as long as it expected is believed a third as much from then on.
    if (promise_ && work_ > *promise_) {
        trust_ /= 3;
        promise_.reset();
    }
    if (!promise_ && reach(all_work) >= 1) promise_ = work_ + std::max(work_ / 2, 2 / pace_);
}

/// The part of a proof that it would make with twice the work so far.
double Record::reach(double all_work) const { return std::min(2 * all_work * pace_, 1.0); }

double Record::prospect(double all_work) const { return trust_ * std::pow(reach(all_work), 2); }

}  // namespace bezzel
