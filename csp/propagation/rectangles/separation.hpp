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
/// this through no_overlap_2d.hpp.
void post_separation(Engine& engine, const std::vector<Box>& boxes);

}  // namespace bezzel
