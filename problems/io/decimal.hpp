#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

/// A number exactly as it was written: `units` / 10^`places`, so 2.50 is {25, 1}.
/// Sums of such numbers are exact, where 0.1 + 0.2 in floating point would not fit a bin of 0.3.
struct Decimal {
    std::int64_t units = 0;
    int places = 0;

    /// The number times 10^`wanted_places`. Throws an Error if that is no 64-bit whole number.
    [[nodiscard]] std::int64_t scaled(int wanted_places) const;
    /// With a point and without trailing zeros: {2500, 3} is "2.5".
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Decimal&, const Decimal&) = default;
};

/// The least number of places at which all of `numbers` are whole.
[[nodiscard]] int common_places(std::span<const Decimal> numbers);

/// `number` in units of 10^-places, where it has no more places than that. Fails if the result is
/// farther from zero than `most`.
[[nodiscard]] std::int64_t in_units(Decimal number, int places, std::int64_t most,
                                    const Location& where);

/// Reads "-1234.5", "1,234.5", "1 234.5", "$1234.50" or "1.2345E3", where `mark` is '.', and their
/// like where it is ','. Empty if the text is no such number or needs more than 18 digits.
[[nodiscard]] std::optional<Decimal> parse_decimal(std::string_view text, char mark = '.');

}  // namespace bezzel::io
