// A shortcut for looking back. Checking values one at a time is slow chiefly because the processor
// cannot guess where each will fail. The batch check adds up the tables' rows instead, eight values
// to a word, and so learns without a branch how many checks each value would pass.

#pragma once

#include <array>
#include <cstring>

#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

class BatchCheck {
public:
    /// Goes through the tests as far as they have tables.
    void apply(std::span<const Test> tests, std::size_t value_count) {
        constexpr std::size_t most_in_a_byte = 255;
        using Block = std::array<std::uint64_t, Network::row_block / 8>;
        tests = tests.first(std::min(tests.size(), most_in_a_byte));
        for (std::size_t first = 0; first < std::min(value_count, passed_.size());
             first += sizeof(Block)) {
            Block alive{~std::uint64_t{0}, ~std::uint64_t{0}};
            Block passed{};
            for (const Test& test : tests) {
                if (test.row == nullptr) break;
                Block row;
                std::memcpy(row.data(), test.row + first, sizeof row);
                for (std::size_t i = 0; i < row.size(); ++i) passed[i] += alive[i] &= row[i];
            }
            std::memcpy(&passed_[first], passed.data(), sizeof passed);
        }
    }

    /// How many tests, from the first on, the value is known to pass. A domain that is too large
    /// for the array has no tables, so all of its entries are 0.
    [[nodiscard]] std::size_t passed(std::size_t value) const {
        return passed_[value % passed_.size()];
    }

private:
    std::array<std::uint8_t, Network::most_tabulated_values> passed_{};
};

}  // namespace bezzel::textbook
