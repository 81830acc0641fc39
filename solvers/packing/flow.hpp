#pragma once

#include <bezzel/csp/propagation/assignment/transport.hpp>
#include <bezzel/solvers/packing/places.hpp>

namespace bezzel::packing {

/// The places as a min-cost flow. An item of size k is k units that share its cost, and that the
/// flow may send to different places. Here an item's placements go by their position.
class Flow {
public:
    /// Nothing unless each item has one size, the sizes are small and the costs are not huge.
    [[nodiscard]] static std::optional<Flow> make(const Places& places);

    /// False if there is no way, or once the deadline has passed.
    bool solve(const Deadline& deadline);

    /// Its costs are the places' times this, so that a multiplier can be a fraction.
    [[nodiscard]] Value fineness() const { return fineness_; }
    [[nodiscard]] Value cost() const { return transport_.cost(); }
    [[nodiscard]] int units(int item) const { return first_[item + 1] - first_[item]; }
    [[nodiscard]] int position(int item, int unit = 0) const;
    [[nodiscard]] bool is_split(int item) const;
    /// The part of the item that is there.
    [[nodiscard]] double share(int item, int position) const;
    /// The least that it costs to send the item's first unit there; max_value if it may not go.
    [[nodiscard]] Value regret(int item, int position) const;

    void add_cost(int item, int position, Value cost);
    [[nodiscard]] bool is_allowed(int item, int position) const {
        return transport_.allowed[first_[item]][position];
    }
    void allow(int item, int position, bool is_allowed);

    /// Of the last `solve`.
    [[nodiscard]] std::uint64_t work() const { return 100 + transport_.effort() / 6; }

private:
    Flow(std::shared_ptr<Placements> units, std::vector<Interval> ranges, std::vector<int> first,
         Value fineness);

    std::shared_ptr<Placements> units_;
    std::vector<int> first_;  // by item: its first unit
    Transport transport_;
    Value fineness_;
};

}  // namespace bezzel::packing
