// Minimum remaining values: take next the variable with the fewest values left. It has the fewest
// branches, and if it is going to fail, it fails near the top of the tree.

#pragma once

#include <bezzel/csp/backtracking.hpp>

namespace bezzel::kernel {

/// The position of the candidate with the fewest `remaining` values. Ties go to the earlier one.
std::size_t minimum_remaining_values(const auto& candidates, const auto& remaining) {
    std::size_t best = 0;
    int fewest = remaining(candidates[0]);
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        if (const int count = remaining(candidates[i]); count < fewest) {
            best = i;
            fewest = count;
        }
    }
    return best;
}

/// An order for `backtrack`: variables by MRV, and values ascending.
class MrvOrder {
public:
    explicit MrvOrder(const State& state) : state_(state) {}

    [[nodiscard]] int size() const { return static_cast<int>(state_.network().unknowns().size()); }

    void choose(Choice& choice) {
        open_ = state_.network().unknowns();
        std::erase_if(open_, [&](int x) { return state_.assigned(x); });
        const auto can_wait = [&](int x) { return !state_.distinguishes(x); };
        if (!std::ranges::all_of(open_, can_wait)) std::erase_if(open_, can_wait);
        state_.poll().tick(size());
        const auto remaining = [&](int x) { return state_.size(x); };
        choice.start(state_, open_[minimum_remaining_values(open_, remaining)]);
    }

private:
    const State& state_;
    std::vector<int> open_;
};

}  // namespace bezzel::kernel
