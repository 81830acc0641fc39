// No one way of searching suits every model, so each thread takes another.

#pragma once

#include <array>
#include <cstdint>

namespace bezzel {

struct Style {
    /// The conflicts between restarts are this times the Luby sequence.
    std::uint64_t restart_unit = 100;
    /// What each conflict leaves of the activity before it, once the search is under way.
    double decay = 0.95;
    /// The share of the conflicts that goes to the model's own phases.
    double phases_share = 0.15;
    /// Deciding partial sums gives shorter proofs, and leaving them alone better solutions. So even
    /// a style that decides them waits while its last solution is from the later half of the run.
    bool decides_partial_sums = true;
    /// Whether it keeps to the best solution, or wanders on from the values that it last tried.
    bool keeps_to_best = true;

    [[nodiscard]] static Style numbered(int number) {
        constexpr std::array styles{
            Style{},
            Style{.restart_unit = 30, .phases_share = 0.03, .decides_partial_sums = false},
            Style{.restart_unit = 300, .decay = 0.98, .phases_share = 0.5},
            Style{.decay = 0.9, .phases_share = 0.03, .keeps_to_best = false},
        };
        return styles[number % styles.size()];
    }
};

}  // namespace bezzel
