#pragma once

#include <functional>
#include <tuple>

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// The cheapest way to give each item a place, where sizes are ignored and each place takes a range
/// of items. After a small change to `allowed` or `ranges`, solving again is quick.
class Transport {
public:
    /// Each item needs a placement.
    Transport(std::shared_ptr<const Placements> placements, std::vector<Interval> place_ranges);

    std::vector<std::vector<bool>> allowed;  ///< By item and position among its placements.
    std::vector<Interval> ranges;            ///< By place; none is empty.

    /// False if there is no way, or once `keep_going` says so. Each item must be allowed somewhere.
    bool solve(const std::function<bool()>& keep_going);

    /// Where the item is, also after a failure.
    [[nodiscard]] const Placement& chosen(int item) const {
        return (*placements_)[item][choice_[item]];
    }
    [[nodiscard]] Value cost() const;
    /// Above 0 only at a place that has its most, and below 0 only at one that has its least.
    [[nodiscard]] Value price(int place) const { return prices_[place] - prices_.back(); }
    /// Any way in which the item takes this other placement costs at least so much more.
    [[nodiscard]] Value reduced_cost(int item, const Placement& other) const {
        return priced(other) - priced(chosen(item));
    }

    /// After a failure, no item at a crowded place may go to one that is not. If `lacks_items`, the
    /// others cannot get their least; and if not, the crowded ones hold more than their most.
    [[nodiscard]] bool is_crowded(int place) const { return distance_[place] != unreached; }
    [[nodiscard]] bool lacks_items() const { return is_crowded(sink_); }

    /// The placements looked at by the last `solve`.
    [[nodiscard]] std::uint64_t effort() const { return effort_; }

private:
    static constexpr Value unreached = 4 * max_value;
    /// How a path came to a node: from which node and, between two places, by moving which item.
    struct Arc {
        int from = 0, item = 0, choice = 0;
    };

    [[nodiscard]] Value priced(const Placement& placement) const {
        return placement.cost + prices_[placement.place];
    }
    void seat_everybody();
    std::optional<int> nearest_shortage(int source);
    void look_around(int node);
    void reach(int node, Value distance, Arc arc);
    void send(int source, int target);

    std::shared_ptr<const Placements> placements_;
    int sink_;                                        // the nodes are the places, and then this one
    std::vector<int> choice_;                         // by item
    std::vector<std::vector<int>> members_;           // by place, like the next
    std::vector<Value> passed_on_;                    // to the sink
    std::vector<Value> prices_, surplus_, distance_;  // by node, like the next
    std::vector<Arc> came_by_;
    std::vector<std::tuple<Value, int, int>> frontier_;  // a heap: distance, arrival and node
    int arrivals_ = 0;
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel
