#include <algorithm>
#include <array>

#include <bezzel/problems/io/amount.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

/// The spellings of each unit, the usual one first. A plural needs no entry.
constexpr auto unit_spellings = std::to_array<std::string_view>({
    "seconds, second, sec",
    "minutes, minute, min",
    "hours, hour, hr, h",
    "days, day, d, working day, workday, work day, business day",
    "weeks, week, wk, w",
    "months, month, mo, mon",
    "years, year, yr",
    "kg, kilo, kilogram",
    "g, gram",
    "mg",
    "t, ton, tonne",
    "lb, pound",
    "oz, ounce",
    "mm, millimetre, millimeter",
    "cm, centimetre, centimeter",
    "m, metre, meter",
    "km",
    "in, inch, inches, \"",
    "ft, foot, feet",
    "l, litre, liter",
    "ml",
    "m2",
    "m3, cbm",
    "kB, kb",
    "MB, mb",
    "GB, gb",
    "TB, tb",
    "$, usd, us$, dollar",
    "€, eur, euro",
    "£, gbp",
    "¥, jpy",
    "₹, inr",
    "CHF, chf",
});

/// Those that may stand before a number.
constexpr auto currencies = std::to_array<std::string_view>(
    {"$", "€", "£", "¥", "₹", "CHF", "USD", "US$", "EUR", "GBP", "JPY", "INR"});

/// How much of `text` is made of digits, marks, gaps and an exponent.
std::size_t number_length(std::string_view text) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (is_digit(text[i]) || (text[i] == '.' && i == length)) length = i + 1;
    }
    // The digit of "m3" belongs to the unit.
    return length > 1 && text[length - 2] == 'm' ? number_length(text.substr(0, length - 2))
                                                 : length;
}

}  // namespace

std::string_view known_unit(std::string_view word) {
    std::string folded = fold(word);
    if (folded.size() > 1 && folded.ends_with('.')) folded.pop_back();
    if (folded.size() > 2 && folded.ends_with('s') && folded != "inches") folded.pop_back();
    for (const std::string_view spellings : unit_spellings) {
        if (is_listed(folded, spellings)) return first_listed(spellings);
    }
    return {};
}

bool is_currency(std::string_view unit) { return std::ranges::count(currencies, unit) > 0; }

std::optional<Amount> parse_amount(std::string_view text, char mark) {
    if (const auto number = parse_decimal(text, mark)) return Amount{*number};
    // Accountants put a debt in brackets.
    const bool is_debt = text.starts_with('(') && text.ends_with(')');
    const bool has_minus = text.starts_with('-') && text.size() > 1 && !is_digit(text[1]);
    if (is_debt) text = text.substr(1, text.size() - 2);
    const std::string_view unsigned_text = trim(text.substr(has_minus && !is_debt ? 1 : 0));
    for (const std::string_view currency : currencies) {
        if (!unsigned_text.starts_with(currency)) continue;
        const std::string_view digits = trim(unsigned_text.substr(currency.size()));
        const bool is_nil = digits.starts_with('-')
                                ? digits.find_first_not_of("-? ") == std::string_view::npos
                                : digits.empty() && has_minus;
        auto number = is_nil ? Decimal() : parse_decimal(digits, mark);
        if (!number) return std::nullopt;
        if (is_debt || has_minus) number->units = -number->units;
        return Amount{*number, std::string(known_unit(currency))};
    }

    const std::size_t length = number_length(text);
    auto number = parse_decimal(text.substr(0, length), mark);
    if (!number || is_debt) return std::nullopt;
    std::string_view unit = trim(text.substr(length));
    if (unit == "%") {
        for (number->places += 2; number->places > 0 && number->units % 10 == 0; --number->places)
            number->units /= 10;
        return number->places <= max_decimal_digits ? std::optional(Amount{*number, "%"})
                                                    : std::nullopt;
    }
    // Microsoft Project marks an estimate so.
    if (unit.ends_with('?')) unit.remove_suffix(1);
    if (const std::string_view usual = known_unit(unit); !usual.empty())
        return Amount{*number, std::string(usual)};
    std::string word = fold(unit);
    if (word.empty() || !std::ranges::all_of(word, is_letter)) return std::nullopt;
    if (word.size() > 2 && word.ends_with('s')) word.pop_back();
    return Amount{*number, word};
}

std::string_view unit_in_brackets(std::string_view heading) {
    const std::vector<std::string_view> parts = split(heading, "()[]");
    if (parts.size() < 2) return {};
    // "Van (L)" is large, and holds no litres.
    if (parts[1].size() == 1 && parts[1][0] >= 'A' && parts[1][0] <= 'Z') return {};
    return known_unit(parts[1].substr(parts[1].starts_with("in ") ? 3 : 0));
}

}  // namespace bezzel::io
