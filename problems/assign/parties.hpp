// Items that must be together move as one party.

#pragma once

#include <bezzel/problems/assign/heuristics.hpp>

namespace bezzel::assign {

struct Party {
    std::vector<int> items;
    std::vector<Placement> placements;  ///< Of all its items at once.
    std::vector<int> rivals;            ///< The parties that it must be apart from.
};

[[nodiscard]] std::vector<Party> form_parties(const Task& task);

/// Null if there is none.
[[nodiscard]] inline const Placement* at_place(const std::vector<Placement>& offered, int place) {
    if (place < std::ssize(offered) && offered[place].place == place) return &offered[place];
    const auto found = std::ranges::find(offered, place, &Placement::place);
    return found == offered.end() ? nullptr : &*found;
}

}  // namespace bezzel::assign
