#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include <bezzel/problems/io/csv.hpp>

namespace bezzel::io {

using Date = std::chrono::sys_days;

/// How to read 03/04/2027. A command that reads dates offers this as `--date-order dmy|mdy`.
enum class DateOrder { unknown, day_first, month_first };

/// Reads 2027-03-04, 2027/3/4, 4.3.2027, 04/03/27, 4-Mar-27 and "Thursday, March 4, 2027", with or
/// without a time of midnight. It never guesses between day and month: one date such as 25/03/2027
/// in any observed table settles the order for all, and failing that it asks.
class DateReader {
public:
    explicit DateReader(DateOrder order = DateOrder::unknown) : order_(order) {}

    /// Looks through the table, header included, for a date that shows the order.
    void observe(const Table& table);

    [[nodiscard]] static bool looks_like_date(std::string_view text);
    [[nodiscard]] Date read(std::string_view text, const Location& where) const;
    [[nodiscard]] Date read(const Cell& cell) const { return read(cell.text(), cell.location()); }

private:
    [[nodiscard]] Date settle(std::string_view text, const Location& where) const;

    DateOrder order_;
};

/// "2027-03-04".
[[nodiscard]] std::string iso_text(Date date);

/// The day that "Mon", "tues" or "Wednesday" names.
[[nodiscard]] std::optional<std::chrono::weekday> parse_weekday(std::string_view text);

}  // namespace bezzel::io
