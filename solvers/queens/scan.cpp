// The first program that most students write: one loop, no recursion, and a square is safe if a
// scan of the queens above it finds no attacker.
#include <cstdlib>
#include <vector>

#include <bezzel/solvers/queens/classic.hpp>

namespace bezzel::queens {
namespace {

bool scan_finds_safe(const std::vector<int>& columns, int row, std::uint64_t& checks) {
    for (int earlier = 0; earlier < row; ++earlier) {
        ++checks;
        const int distance = std::abs(columns[row] - columns[earlier]);
        if (distance == 0 || distance == row - earlier) return false;
    }
    return true;
}

}  // namespace

ClassicResult solve_by_scan(int n, const SearchOptions& options, const BoardCallback& on_board) {
    require_size(n, max_classic_size, "the scan solver");
    SearchMonitor monitor(options, on_board);
    std::uint64_t values_tried = 0;
    std::uint64_t checks = 0;

    std::vector<int> columns(n, -1);  // -1: this row's queen is still off the board
    int row = 0;
    while (row >= 0) {
        if (row == n) {
            if (!monitor.add_solution(columns)) break;
            --row;
        } else if (++columns[row] == n) {
            columns[row--] = -1;  // No column is left, so go back a row.
        } else {
            ++values_tried;
            if (!scan_finds_safe(columns, row, checks)) continue;
            if (!monitor.add_node()) break;
            ++row;
        }
    }
    return {monitor.result(row < 0), values_tried, checks};
}

}  // namespace bezzel::queens
