// Items to be packed into equal bins or cut from stock, and the checker of a packing.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/variable.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::pack {

inline constexpr int max_items = 100'000;
inline constexpr Value max_size = 1'000'000'000'000;  ///< In units of the last decimal place.

struct Stock {
    std::string name;
    Value length = 0;
    std::optional<Value> quantity;  ///< Otherwise there is no end to it.
    Value price = 0;
};

/// One piece of a stock, and the items that are cut from it.
struct Bar {
    int stock = 0;
    std::vector<int> items;
};

struct Cargo {
    std::vector<std::string> names;
    bool numbered = false;     ///< The file gives no names, so they are 1, 2, ...
    std::vector<Value> sizes;  ///< Like the capacity, in units of 10^-places.
    Value capacity = 0;
    int places = 0;
    std::string unit;  ///< Such as "kg", or empty.
    /// What a cut takes away. Each size, capacity and length of stock includes one, so that items
    /// fit just if there is room for a cut between each two.
    Value kerf = 0;
    std::vector<Stock> stock;         ///< If there is any, `capacity` is its greatest length.
    std::optional<int> price_places;  ///< Without prices, a bar's price is its length.

    [[nodiscard]] int size() const { return static_cast<int>(sizes.size()); }
    [[nodiscard]] std::string text(Value amount) const {
        return io::Decimal{amount, places}.text();
    }
    [[nodiscard]] std::string without_kerf(Value length) const { return text(length - kerf); }
};

/// Describes what is wrong with `bins`, each a list of items, of which there may be `most`.
[[nodiscard]] std::optional<std::string> find_fault(const Cargo& cargo,
                                                    const std::vector<std::vector<int>>& bins,
                                                    Value most);
/// The same for bars of stock, which may cost `price` in all.
[[nodiscard]] std::optional<std::string> find_fault(const Cargo& cargo,
                                                    const std::vector<Bar>& bars, Value price);

}  // namespace bezzel::pack
