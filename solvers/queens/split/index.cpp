#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include <bezzel/solvers/queens/split/index.hpp>

namespace bezzel::queens::split {
namespace {

constexpr Diagonals no_placement = ~Diagonals{0};

/// The diagonal outside `known` that most placements use, judged by a sample, or 0 if none.
Diagonals busiest_diagonal(std::span<const Placement> placements, Diagonals known) {
    constexpr std::size_t sample_size = 128;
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

/// Orders the placements so that each block's worth has many diagonals in common: the users of
/// the busiest diagonal fill as many whole blocks as they can, and both parts are ordered in turn.
void cluster(std::span<Placement> placements, Diagonals common, StopCheck& stop) {
    while (placements.size() > Bits::size) {
        stop.spend(placements.size());
        const Diagonals diagonal = busiest_diagonal(placements, common);
        const auto uses_it = [&](const Placement& p) { return (p.diagonals & diagonal) != 0; };
        const std::size_t users =
            std::partition(placements.begin(), placements.end(), uses_it) - placements.begin();
        const std::size_t taken = std::max(Bits::size, users - users % Bits::size);
        cluster(placements.first(taken), common | diagonal, stop);
        placements = placements.subspan(taken);
    }
}

}  // namespace

void Blocks::add(const Content& content) {
    std::array<Bits, 64> used{};
    Bits present{};
    for (std::size_t bit = 0; bit < Bits::size; ++bit) {
        if (content[bit] == no_placement) continue;
        present.lane[bit / 16] |= 1U << bit % 16;
        for (Diagonals rest = content[bit]; rest != 0; rest &= rest - 1) {
            used[std::countr_zero(rest)].lane[bit / 16] |= 1U << bit % 16;
        }
    }
    for (std::size_t half : {0, 32}) {
        for (std::size_t d = 0; d < n_; ++d) {
            Bits free = present;
            for (std::size_t i = 0; i < Bits::lanes; ++i) free.lane[i] &= ~used[half + d].lane[i];
            strings_.push_back(free);
        }
    }
    ++size_;
}

Index Index::dense(const Quarter& quarter, StopCheck& stop) {
    const Placements placements = list_placements(quarter, stop);
    // With neighbours of like size, few lanes of a block stand empty.
    Index index{false, Blocks(quarter.board.n), placements.cells_by_size()};
    const std::size_t columns = index.cell_at.size();

    for (std::size_t first = 0; first < columns; first += Bits::lanes) {
        const std::size_t fullest = placements.cell(index.cell_at[first]).size();
        for (std::size_t done = 0; done < fullest; done += Bits::lane_size) {
            Blocks::Content content;
            content.fill(no_placement);
            for (std::size_t lane = 0; lane < std::min(Bits::lanes, columns - first); ++lane) {
                const auto cell = placements.cell(index.cell_at[first + lane]);
                for (std::size_t i = done; i < std::min(cell.size(), done + Bits::lane_size); ++i) {
                    content[lane * Bits::lane_size + i - done] = cell[i].diagonals;
                }
            }
            index.blocks.add(content);
            index.first_column.push_back(static_cast<std::uint16_t>(first));
        }
    }
    return index;
}

Index Index::sparse(const Quarter& quarter, StopCheck& stop) {
    std::vector<Placement> placements = list_placements(quarter, stop).all;
    cluster(placements, 0, stop);
    Index index{true, Blocks(quarter.board.n)};
    index.cell_at.resize(quarter.column_sets.size());
    std::iota(index.cell_at.begin(), index.cell_at.end(), 0);

    for (std::size_t first = 0; first < placements.size(); first += Bits::size) {
        stop.spend(Bits::size);
        Blocks::Content content;
        content.fill(no_placement);
        Diagonals common = no_placement;
        for (std::size_t bit = 0; bit < std::min(Bits::size, placements.size() - first); ++bit) {
            content[bit] = placements[first + bit].diagonals;
            common &= content[bit];
            index.column_of.push_back(placements[first + bit].cell);
        }
        index.blocks.add(content);
        index.common.push_back(common);
    }
    return index;
}

}  // namespace bezzel::queens::split
