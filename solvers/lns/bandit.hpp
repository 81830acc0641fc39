// Shares out work among alternatives, by what each has lately earned for it (as in Ropke and
// Pisinger, "An adaptive large neighborhood search heuristic", 2006).

#pragma once

#include <algorithm>
#include <vector>

#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::lns {

class Bandit {
public:
    explicit Bandit(std::size_t arms = 0) : arms_(arms) {}

    /// One of the arms that `allows` passes, of which there must be one. Untried ones go first.
    std::size_t choose(Random& random, auto allows) const {
        constexpr double least_weight = 0.1;  // where the best has 1
        double best_yield = 1e-300;
        for (std::size_t i = 0; i < arms_.size(); ++i) {
            if (!allows(i)) continue;
            if (arms_[i].plays == 0) return i;
            best_yield = std::max(best_yield, arms_[i].reward / arms_[i].work);
        }
        std::size_t chosen = 0;
        double total = 0;
        for (std::size_t i = 0; i < arms_.size(); ++i) {
            if (!allows(i)) continue;
            const auto [reward, work, plays] = arms_[i];
            const double chance = (least_weight + reward / work / best_yield) * plays / work;
            total += chance;
            if (random.fraction() * total <= chance) chosen = i;
        }
        return chosen;
    }

    void record(std::size_t arm, double reward, double work) {
        constexpr double memory = 0.95;  // what each play leaves of the arm's earlier ones
        Arm& played = arms_[arm];
        played = {memory * played.reward + reward, memory * played.work + work + 1,
                  memory * played.plays + 1};
    }

private:
    struct Arm {
        double reward = 0.1;  // the benefit of the doubt
        double work = 0, plays = 0;
    };
    std::vector<Arm> arms_;
};

}  // namespace bezzel::lns
