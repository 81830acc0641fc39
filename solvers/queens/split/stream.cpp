#include <algorithm>
#include <bit>

#include <bezzel/solvers/queens/split/index.hpp>
#include <bezzel/solvers/queens/split/stream.hpp>

namespace bezzel::queens::split {
namespace {

std::vector<Key> table_keys(const Placements& placements, std::size_t keys_each, unsigned width) {
    std::vector<Key> keys(placements.all.size() * keys_each);
    Key* key = keys.data();
    for (const Placement& placement : placements.all) {
        std::uint64_t columns = placement.columns;
        for (std::size_t table = 0; table < keys_each; ++table, columns >>= 8) {
            const auto entry = (table * width + (columns >> 4 & 15)) * width + (columns & 15);
            *key++ = static_cast<Key>(entry * Bits::words);
        }
    }
    return keys;
}

}  // namespace

Stream::Stream(const Quarter& quarter, bool for_sparse_index, StopCheck& stop)
    : board(quarter.board),
      placements(list_placements(quarter, stop)),
      keys_each(std::max(1, (std::popcount(quarter.rows) + 1) / 2)),
      keys(table_keys(placements, keys_each, board.width())) {
    for (LineSet rest = quarter.rows; rest != 0; rest &= rest - 1) {
        rows.push_back(std::countr_zero(rest));
    }
    if (!for_sparse_index) {
        cell_order = placements.cells_by_size();
        return;
    }
    words = (placements.all.size() + 63) / 64;
    users.resize(64 * words);
    for (std::size_t i = 0; i < placements.all.size(); ++i) {
        for (Diagonals rest = placements.all[i].diagonals; rest != 0; rest &= rest - 1) {
            users[std::countr_zero(rest) * words + i / 64] |= std::uint64_t{1} << i % 64;
        }
    }
}

}  // namespace bezzel::queens::split
