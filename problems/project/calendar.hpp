#pragma once

#include <optional>
#include <string>

#include <bezzel/csp/variable.hpp>
#include <bezzel/problems/io/dates.hpp>

namespace bezzel::project {

/// What a plan's times mean. They count from 0 in units of 10^-places; with a `first_day`, in days
/// from the morning of that day.
struct Calendar {
    int places = 0;
    std::optional<io::Date> first_day;
    bool skips_weekends = false;

    /// How many whole days of work lie before the morning of `date`; negative before `first_day`.
    [[nodiscard]] Value days_before(io::Date date) const;

    [[nodiscard]] std::string number(Value time) const { return io::Decimal{time, places}.text(); }
    /// The date on which work that begins at `time` is done, or without dates the number.
    [[nodiscard]] std::string beginning(Value time) const;
    /// The same for work that ends at `time`: its last day.
    [[nodiscard]] std::string ending(Value time) const;
};

}  // namespace bezzel::project
