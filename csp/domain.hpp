#pragma once

#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// The values from `min` to `max`, both included.
struct Interval {
    Value min;
    Value max;
};

/// The values that a variable may take at the start: a range, less some gaps.
class Domain {
public:
    /// Empty when `min > max`.
    Domain(Value min, Value max) : min_(checked(min)), max_(checked(max)) {}

    /// These values, or the union of these intervals, in any order.
    static Domain of(const std::vector<Value>& values);
    static Domain of_intervals(std::vector<Interval> intervals);

    [[nodiscard]] Value min() const { return min_; }
    [[nodiscard]] Value max() const { return max_; }
    [[nodiscard]] bool empty() const { return min_ > max_; }
    [[nodiscard]] Value size() const;
    [[nodiscard]] bool contains(Value value) const {
        if (value < min_ || value > max_) return false;
        const auto gap = std::ranges::lower_bound(gaps_, value, {}, &Interval::max);
        return gap == gaps_.end() || value < gap->min;
    }

    /// The stretches between `min()` and `max()` that are left out, in ascending order.
    [[nodiscard]] const std::vector<Interval>& gaps() const { return gaps_; }
    [[nodiscard]] std::vector<Interval> intervals() const;

    /// Every value, ascending. Throws an Error for more than `max_listed` of them.
    [[nodiscard]] std::vector<Value> values() const;
    static constexpr Value max_listed = Value{1} << 20;

    /// The values of the view `x`, if these are the values of its underlying variable.
    [[nodiscard]] Domain seen_through(Var x) const;

private:
    Value min_;
    Value max_;
    std::vector<Interval> gaps_;
};

}  // namespace bezzel
