#include <algorithm>
#include <utility>

#include <bezzel/solvers/queens/split/stream.hpp>

namespace bezzel::queens::split {
namespace {

std::vector<Key> make_records(const Placements& placements, std::size_t keys_each,
                              std::size_t width) {
    constexpr std::size_t padding = 4;
    std::vector<Key> records(placements.all.size() * (keys_each + 1) + padding);
    Key* next = records.data();
    for (const Placement& placement : placements.all) {
        std::uint64_t columns = placement.columns;
        for (std::size_t table = 0; table < keys_each; ++table, columns >>= 8) {
            const std::size_t entry =
                (table * width + (columns >> 4 & 15)) * width + (columns & 15);
            *next++ = static_cast<Key>(entry * Bits::word_count);
        }
        *next++ = placement.cell;
    }
    return records;
}

}  // namespace

Stream::Stream(const Quarter& quarter, bool for_sparse_index, StopCheck& stop)
    : board(quarter.board),
      rows(quarter.row_list()),
      keys_each(static_cast<int>(rows.size() + 1) / 2) {
    Placements placements = list_placements(quarter, stop);
    records = make_records(placements, keys_each, board.width());
    if (for_sparse_index) {
        blocks = Blocks(board.n, placements.all);
    } else {
        cell_order = placements.cells_by_size();
    }
    cell_starts = std::move(placements.cell_starts);
}

}  // namespace bezzel::queens::split
