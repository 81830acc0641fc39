// Conflict-directed backjumping (Prosser, "Hybrid Algorithms for the Constraint Satisfaction
// Problem", 1993). Each variable keeps a conflict set: the earlier assignments that have ruled out
// one of its values. A dead end jumps to the latest of them and hands it the rest, so the search
// can jump again from there, which plain backjumping cannot.

#pragma once

#include <set>

#include <bezzel/solvers/textbook/chronological.hpp>
#include <bezzel/solvers/textbook/tracer.hpp>

namespace bezzel::textbook {

class ConflictDirected : public Chronological {
public:
    explicit ConflictDirected(State& state)
        : Chronological(state), conflicts_(state.network().size()) {}

    void enter(int x) {
        Chronological::enter(x);
        conflicts_[x].clear();
    }

    const Test* look_back(int x, int value) {
        const Test* failed = Chronological::look_back(x, value);
        if (failed == nullptr) return nullptr;
        for (const int y : state().network().edges()[failed->edge].vars) {
            if (y != x) conflicts_[x].insert(state().depth_of(y));
        }
        return failed;
    }

    int retreat(int x) {
        const std::set<int>& mine = conflicts_[x];
        if (mine.empty()) return -1;  // no assignment is to blame, so none can help
        const int latest = *mine.rbegin();
        conflicts_[state().var_at(latest)].insert(mine.begin(), std::prev(mine.end()));
        return latest;
    }

    void report_to(Tracer& tracer) const { tracer.watch(conflicts_); }

private:
    std::vector<std::set<int>> conflicts_;  // by variable: the depths of those assignments
};

}  // namespace bezzel::textbook
