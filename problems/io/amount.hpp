// Numbers with a unit or a currency beside them.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::io {

struct Amount {
    Decimal number;    ///< A percentage is a fraction: 50% is 0.5, with the unit "%".
    std::string unit;  ///< In its usual spelling, so "hrs" is "hours". Empty for a bare number.
};

/// Reads "12", "2.5 kg", "3 days?", "50%", "$1,200", "($5)" and "$ -", which is 0.
[[nodiscard]] std::optional<Amount> parse_amount(std::string_view text, char mark = '.');

/// The usual spelling of a unit of time, mass, length, volume or data, or of a currency. Empty for
/// any other word.
[[nodiscard]] std::string_view known_unit(std::string_view word);
[[nodiscard]] bool is_currency(std::string_view unit);

/// The known unit in a heading's brackets: "days" for "Due (working days)".
[[nodiscard]] std::string_view unit_in_brackets(std::string_view heading);

}  // namespace bezzel::io
