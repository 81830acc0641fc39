// Euclid's algorithm counts the whole points under a line. The difference of two such counts says
// whether a stretch between two lines has any, and bisection then finds the first.

#include <bezzel/csp/propagation/arithmetic/lattice.hpp>

namespace bezzel {

namespace {

/// Counts wrap round. The difference that is wanted is small, and so comes out exact.
__extension__ using Wrapping = unsigned __int128;

/// The sum of the line's values, each rounded down, for x from 0 to `count - 1`.
Wrapping floor_sum(Wide slope, Wide offset, Wide divisor, Wide count) {
    Wrapping sum = 0;
    while (count > 0) {
        const Wide whole_slope = floor_quotient(slope, divisor);
        const Wide whole_offset = floor_quotient(offset, divisor);
        sum += static_cast<Wrapping>(whole_slope) * static_cast<Wrapping>(count * (count - 1) / 2) +
               static_cast<Wrapping>(whole_offset) * static_cast<Wrapping>(count);
        slope -= whole_slope * divisor;
        offset -= whole_offset * divisor;
        // The points that are left are counted by rows, which exchanges slope and divisor.
        const Wide top = slope * count + offset;
        count = top / divisor;
        offset = top % divisor;
        std::swap(slope, divisor);
    }
    return sum;
}

}  // namespace

Value first_whole_point(const Line& low, const Line& high, Value last) {
    // `low` is not above `high` where `closing * x <= room`.
    const Wide closing = Wide{low.slope} * high.divisor - Wide{high.slope} * low.divisor;
    const Wide room = high.offset * low.divisor - low.offset * high.divisor;
    const Wide begin = closing < 0 ? std::max<Wide>(-floor_quotient(room, -closing), 0) : 0;
    const Wide end = 1 + (closing > 0 ? std::min<Wide>(floor_quotient(room, closing), last) : last);
    if (begin >= end || (closing == 0 && room < 0)) return last + 1;

    const auto has_point_in = [&](Wide count) {
        return floor_sum(high.slope, high.slope * begin + high.offset, high.divisor, count) +
                   floor_sum(-low.slope, -low.slope * begin - low.offset, low.divisor, count) +
                   static_cast<Wrapping>(count) !=
               0;
    };
    Wide without = 0;
    Wide with = 1;
    for (; !has_point_in(with); with = std::min(2 * with, end - begin)) {
        if (with == end - begin) return last + 1;
        without = with;
    }
    while (with - without > 1) {
        const Wide middle = (without + with) / 2;
        (has_point_in(middle) ? with : without) = middle;
    }
    return static_cast<Value>(begin + without);
}

}  // namespace bezzel
