// Items to be given places, as the files describe them, and the checker of an assignment.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::assign {

inline constexpr int max_items = 100'000;
inline constexpr Value max_amount = 10'000'000'000;  ///< In units of the last decimal place.

struct Place {
    std::string name;
    Value least = 0;  ///< Of the total size there, like `most`.
    std::optional<Value> most;
};

struct Pair {
    int first, second;
    bool together;  ///< Or else apart.
};

struct Request {
    std::vector<std::string> items;
    std::vector<Place> places;
    Placements placements;  ///< Under `maximize`, their costs are profits.
    std::vector<Pair> pairs;
    /// If set, an item may be left out, which makes the total worse by so much.
    std::optional<Value> unplaced_cost;
    bool maximize = false;
    bool ranked = false;  ///< The costs are ranks, from 1.
    int cost_places = 0;  ///< Costs count in units of 10^-cost_places, and sizes likewise.
    int size_places = 0;

    [[nodiscard]] int size() const { return static_cast<int>(items.size()); }
    /// Stands for the place of an item that is left out.
    [[nodiscard]] int nowhere() const { return static_cast<int>(places.size()); }
    /// Null if the item may not go there.
    [[nodiscard]] const Placement* find(int item, Value place) const;
    [[nodiscard]] std::string cost_text(Value cost) const {
        return io::Decimal{cost, cost_places}.text();
    }
    [[nodiscard]] std::string size_text(Value size) const {
        return io::Decimal{size, size_places}.text();
    }
};

/// Describes what is wrong with these places, by item, or with the total claimed for them.
[[nodiscard]] std::optional<std::string> find_fault(const Request& request,
                                                    const std::vector<Value>& place_of,
                                                    Value total);

}  // namespace bezzel::assign
