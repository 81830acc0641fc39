#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/position.hpp>

namespace bezzel::queens {

void require_size(int n, int most, std::string_view job) {
    if (n >= 0 && n <= most) return;
    throw Error(fmt::format("{} takes a board of at most {} rows, not {}", job, most, n));
}

void validate(const Position& position) {
    const int n = position.n;
    require_size(n, max_position_size, "N-Queens");
    const auto require = [](int value, int low, int high, const char* what) {
        if (value >= low && value <= high) return;
        throw Error(fmt::format("{} is {}, outside {} to {}", what, value, low, high));
    };
    for (const auto* cells : {&position.placed, &position.blocked}) {
        for (const Cell cell : *cells) {
            require(cell.row, 0, n - 1, "a square's row");
            require(cell.column, 0, n - 1, "a square's column");
        }
    }
    for (const int sum : position.excluded_sums) require(sum, 0, 2 * n - 2, "an excluded sum");
    for (const int difference : position.excluded_differences) {
        require(difference, 1 - n, n - 1, "an excluded difference");
    }
}

}  // namespace bezzel::queens
