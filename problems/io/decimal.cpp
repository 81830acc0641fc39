#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/decimal.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

bool only_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

/// Takes the sign off `text`, and tells whether it is negative.
bool take_sign(std::string_view& text) {
    for (const std::string_view sign : {"+", "-", "\u2212"}) {
        if (!text.starts_with(sign)) continue;
        text = trim(text.substr(sign.size()));
        return sign != "+";
    }
    return false;
}

/// "1,234,567" without its separators. Empty unless the digits stand in proper groups of three.
std::optional<std::string> ungrouped(std::string_view whole, char mark) {
    if (only_digits(whole)) return std::string(whole);
    for (const std::string_view gap : {mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F"}) {
        const std::size_t first = whole.find(gap);
        if (first == 0 || first > 3 || whole.starts_with('0')) continue;
        std::string digits(whole.substr(0, first));
        std::string_view rest = whole.substr(first);
        for (; rest.starts_with(gap) && rest.size() >= gap.size() + 3;
             rest.remove_prefix(gap.size() + 3)) {
            digits += rest.substr(gap.size(), 3);
        }
        if (rest.empty() && only_digits(digits)) return digits;
    }
    return std::nullopt;
}

std::optional<Decimal> decimal_from_digits(std::string digits, std::int64_t places, bool negative) {
    constexpr int kept_digits = 15;
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return Decimal{};
    for (; places < 0; ++places) digits += '0';
    bool rounds_up = false;
    for (; places > max_decimal_digits || (places > 0 && digits.size() > kept_digits); --places) {
        rounds_up = !digits.empty() && digits.back() >= '5';
        if (!digits.empty()) digits.pop_back();
    }
    if (digits.size() > max_decimal_digits) return std::nullopt;
    std::int64_t units = parse_integer(digits).value_or(0) + (rounds_up ? 1 : 0);
    for (; places > 0 && units % 10 == 0; --places) units /= 10;
    return Decimal{negative ? -units : units, static_cast<int>(places)};
}

}  // namespace

std::int64_t Decimal::scaled(int wanted_places) const {
    std::int64_t value = units;
    bool exact = true;
    for (int p = places; p < wanted_places; ++p)
        exact &= !__builtin_mul_overflow(value, 10, &value);
    for (int p = places; p > wanted_places; --p, value /= 10) exact &= value % 10 == 0;
    if (!exact) {
        throw Error(fmt::format("{} cannot be held exactly beside numbers with {} decimal places",
                                text(), wanted_places));
    }
    return value;
}

double Decimal::approximately() const { return static_cast<double>(units) / std::pow(10, places); }

std::string Decimal::text() const {
    const auto magnitude = units < 0 ? 0 - static_cast<std::uint64_t>(units) : units;
    std::string digits = fmt::format("{:0{}}", magnitude, places + 1);
    digits.insert(digits.size() - places, ".");
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return units < 0 ? "-" + digits : digits;
}

std::optional<Decimal> parse_decimal(std::string_view text, char mark) {
    if (text.empty() || is_letter(text[0])) return std::nullopt;
    if (const auto whole = parse_integer(text); whole && text.size() <= max_decimal_digits)
        return Decimal{*whole};
    const bool negative = take_sign(text);

    std::int64_t exponent = 0;
    if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
        const auto written = parse_integer(text.substr(e + 1));
        if (!written || *written < -99 || *written > 99) return std::nullopt;
        exponent = *written;
        text = text.substr(0, e);
    }

    const std::size_t at = text.find(mark);
    const std::string_view fraction = at == std::string_view::npos ? "" : text.substr(at + 1);
    const auto whole = ungrouped(text.substr(0, at), mark);
    if (!whole || !only_digits(fraction) || (whole->empty() && fraction.empty()))
        return std::nullopt;
    return decimal_from_digits(*whole + std::string(fraction), std::ssize(fraction) - exponent,
                               negative);
}

}  // namespace bezzel::io
