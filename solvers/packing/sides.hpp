#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// The side constraints of a search: the checks, and the limits on totals that are no places. It
/// keeps track of which are broken as the items move, and gives each a weight, at first 1.
class Sides {
public:
    struct Side {
        const Choices::Total* total = nullptr;  ///< Either this or the next.
        const Choices::Check* check = nullptr;
        Value level = 0;  ///< Of the total; for a check, 1 if it is broken.
        double weight = 1;
        double usual_amount = 1;
        int position = -1;  ///< Among the broken ones.
    };

    /// It leaves out the totals in `places`, and whatever has an item that is not decided.
    Sides(const Choices& choices, std::span<const int> places, const std::vector<bool>& is_decided);

    /// By item. It must be called before all that follows.
    void reset(Tuple values);
    /// Returns the change in the weighted violation, of which a broken check has 1.
    double move(int item, Value value);

    [[nodiscard]] bool empty() const { return sides_.empty(); }
    [[nodiscard]] bool bind(int item) const { return !of_item_[item].empty(); }
    [[nodiscard]] const std::vector<int>& broken() const { return broken_; }
    [[nodiscard]] const Side& operator[](int side) const { return sides_[side]; }
    [[nodiscard]] const std::vector<Value>& values() const { return values_; }
    /// No move of the item lowers the weighted violation by more than this.
    [[nodiscard]] double at_stake(int item) const;
    /// An item that is likely to be to blame for a broken side.
    [[nodiscard]] int culprit(int side, Random& random) const;

    void set_weight(int side, double weight) { sides_[side].weight = weight; }
    void reset_weights();
    /// Returns the work since the last call.
    [[nodiscard]] std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    struct Use {
        Value value;
        int side;
        Value amount;
    };
    [[nodiscard]] static double violation(const Side& side);
    double set_level(int side, Value level);
    double shift(int item, Value value, Value sign);
    bool fails(const Choices::Check& check);

    const Choices& choices_;
    std::vector<Side> sides_;
    std::vector<std::vector<int>> of_item_;  // its totals, and then its checks
    std::vector<std::vector<Use>> uses_;     // by item, sorted by value
    std::vector<int> broken_;
    std::vector<Value> values_, tuple_;
    std::uint64_t work_ = 0;
};

}  // namespace bezzel::packing
