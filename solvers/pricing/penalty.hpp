#pragma once

#include <bezzel/solvers/pricing/reading.hpp>

namespace bezzel::pricing {

constexpr Value distance(Value value, Interval allowed) {
    return std::max({Value{0}, allowed.min - value, value - allowed.max});
}

/// All that a model says about one total: the range that is allowed, and a cost within it that is
/// linear between some corners.
struct Penalty {
    struct Corner {
        Value total;
        double cost;
        double slope = 0;  ///< From here to the next.
    };
    std::vector<Corner> corners;  ///< Ascending. The first and the last are the ends of the range.
    bool is_exact = true;

    [[nodiscard]] Interval allowed() const { return {corners[0].total, corners.back().total}; }
    [[nodiscard]] Value violation(Value total) const { return distance(total, allowed()); }
    /// Outside the range, that of its nearer end.
    [[nodiscard]] double cost(Value total) const {
        if (total <= corners[0].total) return corners[0].cost;
        const Corner& left = *(std::ranges::upper_bound(corners, total, {}, &Corner::total) - 1);
        return left.cost + left.slope * static_cast<double>(total - left.total);
    }
    /// The corner at which the cost, less `rate` times the total, is least.
    [[nodiscard]] const Corner& cheapest(double rate) const;
    [[nodiscard]] double least(double rate) const {
        const Corner& corner = cheapest(rate);
        return corner.cost - rate * static_cast<double>(corner.total);
    }
    /// For a total that is counted from `origin`.
    void count_from(Value origin) {
        for (Corner& corner : corners) corner.total -= origin;
    }
};

/// What these roots, which are all functions of `base`, make of its value. None if they do not
/// allow just a range. `values` is room for a value of each node.
[[nodiscard]] std::optional<Penalty> penalty_of(const Expressions& expressions, int base,
                                                std::span<const Root> roots,
                                                std::span<Value> values);

}  // namespace bezzel::pricing
