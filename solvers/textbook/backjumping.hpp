// Backjumping (Gaschnig, "Performance Measurement and Analysis of Certain Search Algorithms",
// 1979). If every value of a variable clashes with the past, changing an assignment made after the
// latest of those clashes cannot help, so the search jumps straight to that one. Once a value has
// passed its checks nothing is known, and the search steps back as usual.

#pragma once

#include <bezzel/solvers/textbook/chronological.hpp>

namespace bezzel::textbook {

class Backjumping : public Chronological {
public:
    explicit Backjumping(State& state) : Chronological(state), culprit_(state.network().size()) {}

    void enter(int x) {
        Chronological::enter(x);
        culprit_[x] = -1;
    }

    const Test* look_back(int x, int value) {
        const Test* failed = Chronological::look_back(x, value);
        const int reached = failed != nullptr ? failed->depth : state().depth() - 1;
        culprit_[x] = std::max(culprit_[x], reached);
        return failed;
    }

    [[nodiscard]] int retreat(int x) const { return culprit_[x]; }

private:
    std::vector<int> culprit_;  // by variable: the greatest depth that its checks have reached
};

}  // namespace bezzel::textbook
