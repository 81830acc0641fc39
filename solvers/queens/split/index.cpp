#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include <bezzel/solvers/queens/split/index.hpp>

namespace bezzel::queens::split {
namespace {

/// The diagonal outside `known` that most placements use, judged by a sample, or 0 if none.
Diagonals busiest_diagonal(std::span<const Placement> placements, Diagonals known) {
    constexpr std::size_t sample_size = 64;
    std::array<int, 64> users{};
    const std::size_t step = placements.size() / sample_size + 1;
    for (std::size_t i = 0; i < placements.size(); i += step) {
        for (Diagonals rest = placements[i].diagonals & ~known; rest != 0; rest &= rest - 1) {
            ++users[std::countr_zero(rest)];
        }
    }
    const auto* busiest = std::max_element(users.begin(), users.end());
    return *busiest == 0 ? 0 : Diagonals{1} << (busiest - users.begin());
}

/// Moves the users of a diagonal to the front. std::partition would mispredict every other branch.
std::span<Placement> users_first(std::span<Placement> placements, Diagonals diagonal) {
    std::size_t users = 0;
    for (Placement& placement : placements) {
        const bool is_user = (placement.diagonals & diagonal) != 0;
        std::swap(placement, placements[users]);
        users += is_user ? 1 : 0;
    }
    return placements.first(users);
}

std::size_t whole_blocks(std::size_t placements) {
    return std::max(Bits::size, placements - placements % Bits::size);
}

/// Orders placements that all use `common` so that each block's worth shares many more diagonals.
/// It peels off a quarter at a time, narrowed to the users of one busy diagonal after another.
void cluster(std::span<Placement> placements, Diagonals common, StopCheck& stop) {
    const std::size_t enough = whole_blocks(placements.size() / 4);
    while (placements.size() > Bits::size) {
        std::span<Placement> group = placements;
        Diagonals shared = common;
        do {
            stop.spend(group.size());
            const Diagonals diagonal = busiest_diagonal(group, shared);
            const std::span<Placement> users = users_first(group, diagonal);
            if (users.size() < enough && shared != common) break;
            group = users;
            shared |= diagonal;
        } while (group.size() > enough);

        const std::size_t taken = whole_blocks(group.size());
        cluster(placements.first(taken), shared, stop);
        placements = placements.subspan(taken);
    }
}

}  // namespace

void Index::add_section(std::vector<std::uint16_t> cells) {
    const std::size_t padded = divide_up(cells.size(), Bits::lane_count) * Bits::lane_count;
    sections.push_back({column_count, std::move(cells)});
    column_count += padded;
}

Index Index::dense(const Quarter& quarter, StopCheck& stop) {
    const Placements placements = list_placements(quarter, stop);
    Index index;
    // With neighbours of like size, few lanes of a block stand empty.
    index.add_section(placements.cells_by_size());
    const std::vector<std::uint16_t>& cells = index.sections[0].cells;

    std::vector<Placement> layout;
    std::size_t first_block = 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::span<const Placement> cell = placements.cell(cells[column]);
        const std::size_t lane = column % Bits::lane_count;
        if (lane == 0) {
            first_block = index.first_column_of.size();
            const std::size_t depth = divide_up(cell.size(), Bits::lane_size);
            index.first_column_of.resize(first_block + depth, static_cast<std::uint16_t>(column));
            layout.resize((first_block + depth) * Bits::size, gap);
        }
        for (std::size_t i = 0; i < cell.size(); ++i) {
            const std::size_t block = first_block + i / Bits::lane_size;
            layout[block * Bits::size + lane * Bits::lane_size + i % Bits::lane_size] = cell[i];
        }
    }
    index.blocks = Blocks(quarter.board.n, layout);
    return index;
}

Index Index::sparse(std::span<const Quarter> quarters, StopCheck& stop) {
    Index index;
    index.is_sparse = true;
    std::vector<Placement> pool;
    for (const Quarter& quarter : quarters) {
        const std::size_t first = pool.size();
        append_placements(quarter, pool, stop);
        // In the pool, a placement's cell is its column of the matrix.
        for (std::size_t i = first; i < pool.size(); ++i) pool[i].cell += index.column_count;
        std::vector<std::uint16_t> cells(quarter.column_sets.size());
        std::iota(cells.begin(), cells.end(), 0);
        index.add_section(std::move(cells));
    }
    cluster(pool, 0, stop);

    index.blocks = Blocks(quarters.front().board.n, pool);
    index.common.assign(index.blocks.size(), ~Diagonals{0});
    index.column_of.resize(pool.size());
    for (std::size_t i = 0; i < pool.size(); ++i) {
        index.common[i / Bits::size] &= pool[i].diagonals;
        index.column_of[i] = pool[i].cell;
    }
    return index;
}

}  // namespace bezzel::queens::split
