#include <algorithm>

#include <bezzel/solvers/queens/split/counter.hpp>
#include <bezzel/solvers/queens/split/estimates.hpp>

namespace bezzel::queens::split {
namespace {

/// Below this size, testing the pairs takes less time than setting up tables.
constexpr int smallest_board_for_kernels = 10;

std::uint64_t fitting_pairs(std::span<const Placement> some, std::span<const Placement> others,
                            StopCheck& stop) {
    std::uint64_t pairs = 0;
    for (const Placement& one : some) {
        stop.spend(others.size());
        for (const Placement& other : others) {
            pairs += (one.diagonals & other.diagonals) == 0 ? 1 : 0;
        }
    }
    return pairs;
}

}  // namespace

void ColourCounter::start(const Unit& unit, StopCheck& stop) {
    const Family& family = *unit.family;
    if (&family != unit_.family || unit.leads != unit_.leads || unit.columns != unit_.columns) {
        is_sparse_ = PairCosts(family.n(), family.queens_on(0, parity_),
                               family.queens_on(1, 1 - parity_)).favours_sparse(dense_slowdown());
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
    const bool is_tiny = unit.family->n() < smallest_board_for_kernels;
    if (!is_tiny) {
        black_.start(unit, stop);
        white_.start(unit, stop);
    }
    Count sum = 0;
    for (std::size_t lead = unit.leads.begin; lead < unit.leads.end; ++lead) {
        const Tile tile = unit.tile(lead);
        if (!unit.has(lead) || tile.columns[0].size() == 0 || tile.columns[1].size() == 0) continue;
        const std::optional<Count> share =
            is_tiny ? std::nullopt
                    : weigh(tile, black_.count(lead, scratch_, stop), white_.count(lead, scratch_, stop));
        sum += share ? *share : count_plainly(tile, stop);
    }
    return sum;
}

/// Gives nothing if a matrix overflowed.
std::optional<Count> UnitCounter::weigh(const Tile& tile, const PairCounts& black, const PairCounts& white) {
    const Family& family = *tile.family;
    const auto [even, odd] = tile.columns;
    sums_.resize(even.size());
    if (!sum_products(black, white, sums_, scratch_)) return std::nullopt;

    const std::uint32_t* const weights = &family.choices(0).weight[even.begin];
    const auto untied = [&](int parity) {
        const Range range = tile.columns[parity];
        std::size_t count = range.size();
        while (count > 0 && family.ties(parity, range.begin + count - 1, tile.lead)) --count;
        return count;
    };
    const std::size_t even_untied = untied(0);

    // Every split counts once, and those with no tie once more.
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < even.size(); ++i) {
        sum += sums_[i] * weights[i] * (i < even_untied ? 2 : 1);
    }
    const auto& white_cells = white.cells;
    for (std::size_t tied = untied(1); tied < odd.size(); ++tied) {
        const auto at =
            std::find(white_cells.begin(), white_cells.end(), tied) - white_cells.begin();
        for (std::size_t column = 0; column < even.size(); ++column) {
            const std::size_t i = black.cells[column];
            if (i >= even_untied) continue;
            sum -= std::uint64_t{weights[i]} * black.row(tied)[column] *
                   white.row(i)[at];
        }
    }
    return Count{sum} * family.row_weight(tile.lead, tile.odd_rows);
}

Count count_plainly(const Tile& tile, StopCheck& stop) {
    const Family& family = *tile.family;
    const auto [even, odd] = tile.columns;
    const Placements even_even = list_placements(tile.quarter(0, 0), stop);
    const Placements even_odd = list_placements(tile.quarter(0, 1), stop);
    const Placements odd_even = list_placements(tile.quarter(1, 0), stop);
    const Placements odd_odd = list_placements(tile.quarter(1, 1), stop);

    Count sum = 0;
    for (std::size_t i = 0; i < even.size(); ++i) {
        for (std::size_t j = 0; j < odd.size(); ++j) {
            const Count black = fitting_pairs(even_even.cell(i), odd_odd.cell(j), stop);
            const Count white = fitting_pairs(odd_even.cell(i), even_odd.cell(j), stop);
            const bool tie = family.ties(0, even.begin + i, tile.lead) ||
                             family.ties(1, odd.begin + j, tile.lead);
            sum += black * white * family.choices(0).weight[even.begin + i] * (tie ? 1 : 2);
        }
    }
    return sum * family.row_weight(tile.lead, tile.odd_rows);
}

}  // namespace bezzel::queens::split
