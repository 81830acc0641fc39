#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/decimal.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

constexpr int max_decimal_digits = 18;

bool only_digits(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text = trim(text.substr(prefix.size()));
    return found;
}

/// Takes the sign and any currency symbol off `text`, and tells whether it is negative.
bool take_sign(std::string_view& text) {
    const auto take_minus = [&] { return take_prefix(text, "-") || take_prefix(text, "\u2212"); };
    const bool negative = !take_prefix(text, "+") && take_minus();
    for (const std::string_view currency : {"$", "€", "£"}) {
        if (take_prefix(text, currency)) return negative || take_minus();
        if (text.ends_with(currency)) text = trim(text.substr(0, text.size() - currency.size()));
    }
    return negative;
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
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return Decimal{};
    for (; places > 0 && digits.back() == '0'; --places) digits.pop_back();
    for (; places < 0; ++places) digits += '0';
    if (digits.size() > max_decimal_digits || places > max_decimal_digits) return std::nullopt;
    const std::int64_t units = std::stoll(digits);
    return Decimal{negative ? -units : units, static_cast<int>(places)};
}

struct PlainNumber {
    Decimal value;
    char mark = 0;
    int digits_after_mark = 0;
};

/// Digits with at most one point or comma. Most cells hold no more, and this reads them in one
/// pass.
std::optional<PlainNumber> plain_number(std::string_view text) {
    if (text.empty() || text.size() > max_decimal_digits || !only_digits(text.substr(0, 1)))
        return std::nullopt;
    PlainNumber plain;
    auto& [units, places] = plain.value;
    for (const char c : text) {
        if (c >= '0' && c <= '9') {
            units = 10 * units + (c - '0');
            if (plain.mark != 0) ++plain.digits_after_mark;
        } else if (plain.mark == 0 && (c == '.' || c == ',')) {
            plain.mark = c;
        } else {
            return std::nullopt;
        }
    }
    for (places = plain.digits_after_mark; places > 0 && units % 10 == 0; --places) units /= 10;
    return plain;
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

std::string Decimal::text() const {
    const auto magnitude = units < 0 ? 0 - static_cast<std::uint64_t>(units) : units;
    std::string digits = fmt::format("{:0{}}", magnitude, places + 1);
    digits.insert(digits.size() - places, ".");
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return units < 0 ? "-" + digits : digits;
}

int common_places(std::span<const Decimal> numbers) {
    int places = 0;
    for (const Decimal& number : numbers) places = std::max(places, number.places);
    return places;
}

std::int64_t in_units(Decimal number, int places, std::int64_t most, const Location& where) {
    for (int place = number.places; place < places; ++place) most /= 10;
    if (number.units < -most || number.units > most) {
        where.fail(fmt::format(
            "{} is too large{}; the limit is {}", number.text(),
            places > 0 ? fmt::format(" beside numbers of {} decimal places", places) : "",
            Decimal{most, number.places}.text()));
    }
    return number.scaled(places);
}

std::optional<Decimal> parse_decimal(std::string_view text, char mark) {
    if (const auto plain = plain_number(text)) {
        if (plain->mark == 0 || plain->mark == mark) return plain->value;
        if (plain->digits_after_mark != 3) return std::nullopt;  // so it is no thousands separator
    }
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
