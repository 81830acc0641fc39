#include <algorithm>
#include <iterator>

#include <bezzel/solvers/queens/split/estimates.hpp>
#include <bezzel/solvers/queens/split/plan.hpp>

namespace bezzel::queens::split {
namespace {

// These bound a worker's memory and a unit's time. Changing one renumbers the units.
constexpr double placements_per_quarter = 1 << 17;
constexpr double placements_per_band = 1 << 20;
constexpr double splits_per_unit = 3 << 19;
constexpr double max_tile_width = 512;
constexpr double max_leads_per_band = 48;

std::size_t whole_number_up_to(double most, double value) {
    return static_cast<std::size_t>(std::clamp(value, 1.0, most));
}

}  // namespace

Quarter Tile::quarter(int row_parity, int column_parity) const {
    const auto sets = [&](const Choices& choices) {
        return std::span(row_parity == column_parity ? choices.black : choices.white);
    };
    const Range range = columns[column_parity];
    return {
        .board = {family->n(), row_parity, column_parity},
        .rows = row_parity == 0 ? sets(family->leads())[lead] : sets(family->choices(1))[odd_rows],
        .column_sets = sets(family->choices(column_parity))
                           .subspan(range.size() == 0 ? 0 : range.begin, range.size()),
    };
}

Tile Unit::tile(std::size_t lead) const {
    Tile tile{family, lead, odd_rows, columns};
    for (const int parity : {0, 1}) {
        tile.columns[parity].end = std::min(columns[parity].end, family->allowed(parity, lead));
    }
    return tile;
}

std::vector<Tile> Unit::tiles() const {
    std::vector<Tile> list;
    list.reserve(leads.size());
    for (std::size_t lead = leads.begin; lead < leads.end; ++lead) {
        const Tile next = tile(lead);
        const bool has_columns = next.columns[0].size() > 0 && next.columns[1].size() > 0;
        if (has_columns && odd_rows < family->allowed(1, lead)) list.push_back(next);
    }
    return list;
}

Plan::Plan(int n) : families_(Family::all(n)) {
    for (std::size_t family = 0; family < families_.size(); ++family) add_bands(family);
}

void Plan::add_bands(std::size_t family_index) {
    const Family& family = families_[family_index];
    const int n = family.n();
    const int black = family.queens_on(0, 0);
    const int white = family.queens_on(0, 1);
    const double cell_size = expected_cell_size(n, black) + expected_cell_size(n, white);
    const double split_cost =
        PairCosts(n, black, family.queens_on(1, 1)).least() + PairCosts(n, white, white).least();

    const std::size_t width =
        std::min(whole_number_up_to(max_tile_width, placements_per_quarter / cell_size),
                 std::max(family.choices(0).size(), family.choices(1).size()));
    const std::size_t lead_count = family.leads().size();
    const auto cells = static_cast<double>(width);
    const std::size_t leads_per_band = whole_number_up_to(
        max_leads_per_band,
        std::min(placements_per_band / cell_size, splits_per_unit / cells) / cells);

    // The highest leads have the most tiles, so the one short band takes the lowest.
    for (std::size_t end = lead_count; end > 0; end -= std::min(end, leads_per_band)) {
        const Range leads{end - std::min(end, leads_per_band), end};
        double splits = 0;
        for (std::size_t lead = leads.begin; lead < leads.end; ++lead) {
            const std::size_t odd = family.allowed(1, lead);
            splits += static_cast<double>(family.allowed(0, lead) * odd * odd);
        }
        const std::size_t even = family.allowed(0, end - 1);
        const std::size_t odd = family.allowed(1, end - 1);
        const UnitIndex units = divide_up(even, width) * divide_up(odd, width) * odd;
        if (units == 0) continue;
        const double work = splits * split_cost;
        bands_.push_back(
            {unit_count_, family_index, leads, width, work / static_cast<double>(units)});
        unit_count_ += units;
        total_work_ += work;
    }
}

const Plan::Band& Plan::band_of(UnitIndex index) const {
    const auto starts_after = [](UnitIndex unit, const Band& band) {
        return unit < band.first_unit;
    };
    return *std::prev(std::upper_bound(bands_.begin(), bands_.end(), index, starts_after));
}

Unit Plan::unit(UnitIndex index) const {
    const Band& band = band_of(index);
    const Family& family = families_[band.family];
    const std::size_t width = band.tile_width;
    const std::size_t odd = family.allowed(1, band.leads.end - 1);
    const auto columns = [&](std::size_t piece) {
        return Range{piece * width, (piece + 1) * width};
    };

    const UnitIndex place = index - band.first_unit;
    const std::size_t piece = place / odd;
    return {
        .family = &family,
        .leads = band.leads,
        .odd_rows = place % odd,
        .columns = {columns(piece / divide_up(odd, width)), columns(piece % divide_up(odd, width))},
    };
}

}  // namespace bezzel::queens::split
