#pragma once

#include <array>

#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// A rectangle as propagators see it.
struct Box {
    struct Side {
        Var start, size, end;
    };
    std::array<Side, 2> sides;  ///< By axis.
    BoolVar present;
    std::vector<Atom> excuses;  ///< If one of these holds, it may overlap others.

    [[nodiscard]] bool is_excused(const Store& store) const {
        return std::ranges::any_of(excuses, [&](Atom atom) { return store.is_true(atom); });
    }
};

/// Of any two boxes without an excuse, one ends before the other starts on some axis. Models reach
/// this through no_overlap_2d.hpp. Up to `most_pairs` that may meet get Booleans; with more,
/// deciding those takes longer than placing the boxes.
void post_separation(Engine& engine, const std::vector<Box>& boxes,
                     std::size_t most_pairs = 20'000);

}  // namespace bezzel
