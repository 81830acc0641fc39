#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <bezzel/problems/io/scale.hpp>

namespace bezzel::io {
namespace {

/// Nobody types 33.3333333 or 5.6E-17.
bool is_long_fraction(Decimal number) {
    constexpr std::int64_t nine_digits = 100'000'000;
    return number.places > 12 || (number.places >= 3 && std::abs(number.units) >= nine_digits);
}

double magnitude(Decimal number) { return std::abs(number.approximately()); }

}  // namespace

std::optional<std::string> Scale::take(const Amount& amount, const auto& locate) {
    const auto& [number, unit] = amount;
    if (number.units < 0 && !allows_negative_) return number.text() + " is negative";
    if (unit == "%") {
        has_percentage_ = true;
    } else if (!unit.empty()) {
        if (!unit_.empty() && unit != unit_)
            return fmt::format("{} {} stands beside numbers in {}; give them all in the same unit",
                               number.text(), unit, unit_);
        unit_ = unit;
    }
    int& places = is_long_fraction(number) ? long_places_ : places_;
    places = std::max(places, number.places);
    if (number.places == largest_.places ? std::abs(number.units) > std::abs(largest_.units)
                                         : magnitude(number) > magnitude(largest_)) {
        largest_ = number;
        largest_is_percentage_ = unit == "%";
        largest_at_ = locate();
    }
    return std::nullopt;
}

Decimal Scale::read(const Cell& cell) {
    const Amount amount = cell.amount();
    if (const auto fault = take(amount, [&] { return cell.location(); })) cell.fail(*fault);
    if (amount.number.units != 0 && amount.unit != "%")
        (amount.unit.empty() ? has_bare_cell_ : has_cell_with_unit_) = true;
    // Money and days are what people leave unsaid.
    if (has_bare_cell_ && has_cell_with_unit_ && !is_currency(unit_) && unit_ != "days")
        cell.fail(fmt::format(
            "some numbers are in {} and some have no unit; give them all in the same unit", unit_));
    return amount.number;
}

Decimal Scale::add(const Amount& amount, const Location& where) {
    if (const auto fault = take(amount, [&] { return where; })) where.fail(*fault);
    return amount.number;
}

void Scale::settle(Reading& reading) {
    constexpr double unlikely_multiple = 10;
    if (has_percentage_ && !largest_is_percentage_ && magnitude(largest_) >= unlikely_multiple)
        largest_at_.fail(
            fmt::format("{0} stands beside percentages; write {0}% or {0}00%", largest_.text()));
    const auto fits = [&](int places) {
        return magnitude(largest_) * std::pow(10, places) < static_cast<double>(most_) + 0.5;
    };
    while (places_ < std::min(long_places_, rounded_places) && fits(places_ + 1)) ++places_;
    if (places_ < long_places_)
        reading.note(fmt::format("long fractions are rounded to {} places", places_));
    if (fits(places_)) return;
    largest_at_.fail(
        fmt::format("{} is too large{}; the limit is {}", largest_.text(),
                    places_ > 0 ? fmt::format(" beside numbers of {} decimal places", places_) : "",
                    Decimal{most_, places_}.text()));
}

std::int64_t Scale::whole(Decimal number) const {
    if (number.places <= places_) return number.scaled(places_);
    const std::int64_t step = Decimal{1}.scaled(number.places - places_);
    // 0.299999999999997 is a spreadsheet's 0.3, whichever way the rest are rounded.
    const std::int64_t nudge = rounding_ == Rounding::nearest ? step / 2 : step / 10'000;
    return (number.units + (number.units < 0 ? -nudge : nudge)) / step;
}

}  // namespace bezzel::io
