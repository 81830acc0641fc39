// What annealing pays for broken demands. A penalty rises while its demand is broken.
//
// A capacity, which is a long sum of uneven sizes, also has a price, at which its load about
// balances: an augmented Lagrangian. Each cooling begins with prices and little else, so that
// things move freely, and the capacities stiffen as it goes on.

#pragma once

#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

class Penalties {
public:
    /// At a temperature of `heat`, a demand that is no capacity is seldom broken at first.
    Penalties(Walk& walk, double heat);

    [[nodiscard]] bool has_capacities() const;

    /// For a new cooling. `first_solution` is the share of the last one that passed without one.
    void soften(double heat, double first_solution);
    /// After a round that took the cooling on by `pace`, to `progress`. Beyond 1, the penalties
    /// rise quickly until all demands hold.
    void adjust(double heat, double pace, double progress);

private:
    struct Dues {
        int demand;
        double unit;  // 1 over its usual step
        double penalty, price = 0;
        bool is_capacity;
    };
    void charge(Dues& dues);

    Walk& walk_;
    std::vector<Dues> dues_;
    double highest_;
    double crowding_ = 1;  // how many capacities a usual change adds to
    double stiffening_ =
        6;  // the logarithm of what a capacity that stays broken gains in a cooling
};

}  // namespace bezzel::local
