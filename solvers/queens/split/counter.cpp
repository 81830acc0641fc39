#include <bezzel/solvers/queens/split/counter.hpp>
#include <bezzel/solvers/queens/split/estimates.hpp>
#include <bezzel/solvers/queens/split/plain.hpp>

namespace bezzel::queens::split {
namespace {

/// Below this size, testing the pairs takes less time than setting up tables.
constexpr int smallest_board_for_kernels = 10;

/// Weighs the sums of products of each even cell. The odd cells all weigh as much as the first,
/// but for the last one or two, which may tie with the lead and then weigh less.
Count weigh(const Tile& tile, const PairCounts& black, const PairCounts& white,
            std::span<const std::uint64_t> sums) {
    std::uint64_t sum = 0;
    for (std::size_t even = 0; even < sums.size(); ++even) sum += sums[even] * tile.weight(even, 0);

    for (std::size_t white_column = 0; white_column < white.cells.size(); ++white_column) {
        const std::size_t odd = white.cells[white_column];
        if (!tile.family->ties(1, tile.columns[1].begin + odd, tile.lead)) continue;
        for (std::size_t black_column = 0; black_column < black.cells.size(); ++black_column) {
            const std::size_t even = black.cells[black_column];
            const std::uint64_t excess = tile.weight(even, 0) - tile.weight(even, odd);
            sum -= excess * black.row(odd)[black_column] * white.row(even)[white_column];
        }
    }
    return sum;
}

}  // namespace

void ColourCounter::start(const Unit& unit, StopCheck& stop) {
    const Family& family = *unit.family;
    if (&family != unit_.family || unit.leads != unit_.leads || unit.columns != unit_.columns) {
        is_sparse_ =
            PairCosts(family.n(), family.queens_on(0, parity_), family.queens_on(1, 1 - parity_))
                .favours_sparse(dense_slowdown());
        indexes_.assign(is_sparse_ ? 1 : unit.leads.size(), std::nullopt);
    }
    unit_ = unit;
    counted_ = nullptr;
    // The last lead allows the most columns, and the others stream a prefix of them.
    stream_.emplace(unit.tile(unit.leads.end - 1).quarter(1, 1 - parity_), is_sparse_, stop);
}

PairCounts ColourCounter::count(std::size_t lead, Scratch& scratch, StopCheck& stop) {
    // A sparse index pools all the leads of the unit, and a dense one holds a single lead.
    const Range leads = is_sparse_ ? unit_.leads : Range{lead, lead + 1};
    std::optional<Index>& index = indexes_[leads.begin - unit_.leads.begin];
    if (!index) index = make_index(leads, stop);
    if (counted_ != &*index) {
        const Range streamed = unit_.tile(leads.end - 1).columns[1 - parity_];
        count_pairs(*index, *stream_, streamed.size(), matrix_, scratch, stop);
        counted_ = &*index;
    }
    const auto& [first_column, cells] = index->sections[lead - leads.begin];
    return {matrix_.row(0) + first_column, matrix_.stride(), cells};
}

Index ColourCounter::make_index(Range leads, StopCheck& stop) const {
    std::vector<Quarter> quarters;
    for (std::size_t lead = leads.begin; lead < leads.end; ++lead) {
        quarters.push_back(unit_.tile(lead).quarter(0, parity_));
    }
    return is_sparse_ ? Index::sparse(quarters, stop) : Index::dense(quarters.front(), stop);
}

Count UnitCounter::count(const Unit& unit, StopCheck& stop) {
    Count sum = 0;
    if (unit.family->n() < smallest_board_for_kernels) {
        for (const Tile& tile : unit.tiles()) sum += count_plainly(tile, stop);
        return sum;
    }
    black_.start(unit, stop);
    white_.start(unit, stop);
    for (const Tile& tile : unit.tiles()) {
        const PairCounts black = black_.count(tile.lead, scratch_, stop);
        const PairCounts white = white_.count(tile.lead, scratch_, stop);
        sums_.resize(black.cells.size());
        const bool is_exact = sum_products(black, white, sums_, scratch_);
        sum += is_exact ? weigh(tile, black, white, sums_) : count_plainly(tile, stop);
    }
    return sum;
}

}  // namespace bezzel::queens::split
