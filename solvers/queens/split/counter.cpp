#include <algorithm>

#include <bezzel/solvers/queens/split/counter.hpp>
#include <bezzel/solvers/queens/split/estimates.hpp>

namespace bezzel::queens::split {
namespace {

/// Whether the colour whose indexed quarter has this column parity is best counted sparsely.
bool is_crowded(const Family& family, int column_parity) {
    const int k = family.queens_on(0, column_parity) + family.queens_on(1, 1 - column_parity);
    return k >= 12;
}

Index make_index(const Tile& tile, int column_parity, StopCheck& stop) {
    const Quarter quarter = tile.quarter(0, column_parity);
    return is_crowded(*tile.family, column_parity) ? Index::sparse(quarter, stop)
                                                   : Index::dense(quarter, stop);
}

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

Count UnitCounter::count(const Unit& unit, StopCheck& stop) {
    if (unit.family != last_unit_.family || unit.leads != last_unit_.leads ||
        unit.columns != last_unit_.columns) {
        last_unit_ = unit;
        leads_.assign(unit.leads.size(), std::nullopt);
    }

    // The last lead allows the most columns, and the others stream a prefix of them.
    const Tile widest = unit.tile(unit.leads.end - 1);
    const Stream black(widest.quarter(1, 1), is_crowded(*unit.family, 0), stop);
    const Stream white(widest.quarter(1, 0), is_crowded(*unit.family, 1), stop);

    Count sum = 0;
    for (std::size_t lead = unit.leads.begin; lead < unit.leads.end; ++lead) {
        const Tile tile = unit.tile(lead);
        const auto [even, odd] = tile.columns;
        if (!unit.has(lead) || even.size() == 0 || odd.size() == 0) continue;
        if (black.rows.empty() || white.rows.empty()) {
            sum += count_plainly(tile, stop);
            continue;
        }
        const Lead& index = indexed(tile, lead - unit.leads.begin, stop);
        count_pairs(index.black, black, odd.size(), black_, scratch_, stop);
        count_pairs(index.white, white, even.size(), white_, scratch_, stop);
        const std::optional<Count> share = weigh(tile);
        sum += share ? *share : count_plainly(tile, stop);
    }
    return sum;
}

const UnitCounter::Lead& UnitCounter::indexed(const Tile& tile, std::size_t place,
                                              StopCheck& stop) {
    std::optional<Lead>& lead = leads_[place];
    if (!lead) lead = Lead{make_index(tile, 0, stop), make_index(tile, 1, stop)};
    return *lead;
}

/// Gives nothing if a matrix overflowed.
std::optional<Count> UnitCounter::weigh(const Tile& tile) {
    const Family& family = *tile.family;
    const auto [even, odd] = tile.columns;
    sums_.resize(even.size());
    if (!sum_products(black_, white_, sums_, scratch_)) return std::nullopt;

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
    const auto& white_cells = white_.index->cell_at;
    for (std::size_t tied = untied(1); tied < odd.size(); ++tied) {
        const auto at =
            std::find(white_cells.begin(), white_cells.end(), tied) - white_cells.begin();
        for (std::size_t column = 0; column < even.size(); ++column) {
            const std::size_t i = black_.index->cell_at[column];
            if (i >= even_untied) continue;
            sum -= std::uint64_t{weights[i]} * black_.matrix.row(tied)[column] *
                   white_.matrix.row(i)[at];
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
