// The choices seen as bin packing: each item has one size, and the cost depends only on which bins
// are used and on how full they are. So "is there a solution that costs at most this?" asks whether
// the items fit into certain bins, within a budget.

#pragma once

#include <functional>

#include <bezzel/solvers/packing/places.hpp>

namespace bezzel::packing {

/// Bins that are alike.
struct BinClass {
    Value capacity, price, count;
};

/// What a cost allows.
struct Supply {
    std::vector<BinClass> classes;
    Value budget;  ///< For the prices of the bins that are used.
};

/// A worth for each item, which proves a bound: the bins must hold all of it.
struct Worth {
    Wide total;
    std::function<Value(Value capacity)> most_in_a_bin;

    /// Whether the bins that the budget buys, even in fractions, hold too little.
    [[nodiscard]] bool refutes(const Supply& supply) const;
};

struct Bins {
    /// `slope * load + offset` is at most `divisor` times how far a peak is above its least. Each
    /// step of the peak adds `weight` to the cost.
    struct Limit {
        Value slope;
        Wide offset;
        Value divisor, weight;
    };
    struct Bin {
        Interval range;
        Value price = 0;      ///< What using it adds to the cost, whichever others are used.
        Value threshold = 0;  ///< If it is used, the cost is at least this far above the base.
        std::vector<Limit> limits;
    };

    std::vector<int> items;  ///< Their numbers among the choices, the largest first.
    std::vector<Value> sizes;
    std::vector<Bin> bins;
    std::vector<int> totals;  ///< By bin.
    /// The cost is at least `base`, and above it by a multiple of `step`, which is 0 if the bins
    /// have no part in it.
    Value base = -max_value, step = 0;
    /// Whether some item may not go into some bin, other than in a way that renumbering mends.
    bool is_restricted = false;

    /// By item and bin: the item's value there, or `no_value`. Empty if that is the bin's number.
    std::vector<std::vector<Value>> values;
    static constexpr Value no_value = -2 * max_value;

    [[nodiscard]] Value value_at(int item, int bin) const {
        return values.empty() ? bin : values[item][bin];
    }
    /// Of its load in a solution that costs at most so much; the most is -1 if it is closed.
    [[nodiscard]] Interval range_at(int bin, Value cost) const;
    [[nodiscard]] Supply supply_at(Value cost) const;
    /// The lowest cost from `least` on that neither `worth` nor the least loads refute, or else
    /// `most + 1`.
    [[nodiscard]] Value least_cost(const Worth& worth, Value least, Value most) const;
};

/// The bins of the `bin_packing` in `choices`. Nothing if its sizes are huge.
[[nodiscard]] std::optional<Bins> find_bins(const Choices& choices);
/// Nothing unless each item in the places has one size, and no choice outside them.
[[nodiscard]] std::optional<Bins> find_bins(const Choices& choices, const Places& places);

}  // namespace bezzel::packing
