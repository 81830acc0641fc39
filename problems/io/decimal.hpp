#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bezzel::io {

inline constexpr int max_decimal_digits = 18;

/// A number exactly as it was written: `units` / 10^`places`, so 2.50 is {25, 1}.
/// Sums of such numbers are exact, where 0.1 + 0.2 in floating point would not fit a bin of 0.3.
struct Decimal {
    std::int64_t units = 0;
    int places = 0;

    /// The number times 10^`wanted_places`. Throws an Error if that is no 64-bit whole number.
    [[nodiscard]] std::int64_t scaled(int wanted_places) const;
    /// As near as floating point gets.
    [[nodiscard]] double approximately() const;
    /// With a point and without trailing zeros: {2500, 3} is "2.5".
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Decimal&, const Decimal&) = default;
};

/// Reads "-1234.5", "1,234.5", "1 234.5" or "1.2345E3", where `mark` is '.', and their like where
/// it is ','. A fraction is rounded to 15 digits, which is all that a spreadsheet keeps. Empty if
/// the text is no such number, or its whole part has more than 18 digits.
[[nodiscard]] std::optional<Decimal> parse_decimal(std::string_view text, char mark = '.');

}  // namespace bezzel::io
