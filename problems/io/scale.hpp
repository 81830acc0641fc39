#pragma once

#include <optional>
#include <string>

#include <bezzel/problems/io/reading.hpp>

namespace bezzel::io {

/// Rounding sizes down keeps what fits fitting: three thirds still make no more than one.
enum class Rounding { nearest, down };

/// Numbers of one kind, such as all sizes and capacities. They must share a unit, and they become
/// whole numbers in the last decimal place of the finest. Read them all, `settle`, and then
/// convert.
class Scale {
public:
    /// A long fraction, as formulas give, is rounded to this many places, or to fewer if need be.
    static constexpr int rounded_places = 6;

    /// No whole number may be farther from zero than `most`.
    explicit Scale(std::int64_t most, Rounding rounding = Rounding::down,
                   bool allows_negative = false)
        : most_(most), rounding_(rounding), allows_negative_(allows_negative) {}

    /// One of a column's numbers: if some of them have a unit, all need it.
    Decimal read(const Cell& cell);
    /// A limit or an option, which may leave the unit unsaid.
    Decimal add(const Amount& amount, const Location& where);

    /// Fixes `places`. Throws an Error if a number is too large.
    void settle(Reading& reading);
    [[nodiscard]] std::int64_t whole(Decimal number) const;
    [[nodiscard]] int places() const { return places_; }
    [[nodiscard]] const std::string& unit() const { return unit_; }

private:
    /// Returns what is wrong with it, if anything.
    std::optional<std::string> take(const Amount& amount, const auto& locate);

    std::int64_t most_;
    Rounding rounding_;
    bool allows_negative_;
    std::string unit_;
    bool has_bare_cell_ = false, has_cell_with_unit_ = false, has_percentage_ = false;
    int places_ = 0, long_places_ = 0;
    Decimal largest_;
    bool largest_is_percentage_ = false;
    Location largest_at_;
};

}  // namespace bezzel::io
