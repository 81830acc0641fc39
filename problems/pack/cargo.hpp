// Items to be packed into equal bins, and the checker of a packing.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/variable.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::pack {

inline constexpr int max_items = 100'000;
inline constexpr Value max_size = 1'000'000'000'000;  ///< In units of the last decimal place.

struct Cargo {
    std::vector<std::string> names;
    bool numbered = false;     ///< The file gives no names, so they are 1, 2, ...
    std::vector<Value> sizes;  ///< Like the capacity, in units of 10^-places.
    Value capacity = 0;
    int places = 0;
    std::string unit;  ///< Such as "kg", or empty.

    [[nodiscard]] int size() const { return static_cast<int>(sizes.size()); }
    [[nodiscard]] std::string text(Value amount) const {
        return io::Decimal{amount, places}.text();
    }
};

/// No packing has fewer bins than this. An item that is too large counts as a full bin.
[[nodiscard]] int least_bins(std::vector<Value> sizes, Value capacity);

/// Describes what is wrong with `bins`, each a list of items, of which there may be `most`.
[[nodiscard]] std::optional<std::string> find_fault(const Cargo& cargo,
                                                    const std::vector<std::vector<int>>& bins,
                                                    Value most);

}  // namespace bezzel::pack
