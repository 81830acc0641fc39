// The kernel's chronological backtracking, with its checks made in batches. The counters and the
// steps are those of checking one value at a time.

#pragma once

#include <bezzel/solvers/textbook/batch_check.hpp>

namespace bezzel::textbook {

class Chronological : public kernel::Backtracking {
public:
    explicit Chronological(State& state) : Backtracking(state), batches_(state.network().size()) {}

    void enter(int x) { batches_[x].apply(state().tests(x), state().value_count(x)); }

    const Test* look_back(int x, int value) {
        const std::size_t passed = batches_[x].passed(value);
        state().stats().checks += passed;
        return Backtracking::look_back(x, value, passed);
    }

private:
    std::vector<BatchCheck> batches_;  // by variable
};

}  // namespace bezzel::textbook
