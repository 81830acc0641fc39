// Points with whole coordinates between two lines.

#pragma once

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// Rounded down. `divisor` must be positive.
constexpr Wide floor_quotient(Wide number, Wide divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

/// y = (slope * x + offset) / divisor, with a positive divisor.
struct Line {
    Value slope;
    Wide offset;
    Value divisor;

    static constexpr Wide largest_offset = Wide{1} << 64;
};

/// The least x from 0 to `last` at which a whole y lies from `low` to `high`, or else `last + 1`.
/// It takes logarithmic time.
[[nodiscard]] Value first_whole_point(const Line& low, const Line& high, Value last);

}  // namespace bezzel
