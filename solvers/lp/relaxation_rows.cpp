// Which rows and columns the simplex method holds, and the rounds of cuts.

#include <cmath>

#include <bezzel/solvers/lp/relaxation.hpp>

namespace bezzel::lp {

void Relaxation::simplify() {
    std::size_t fixed = 0;
    for (const int number : columns_) {
        Column& column = program_.columns[number];
        column.root = column.bounds(store_);
        if (column.root.min == column.root.max) ++fixed;
    }
    store_.spend(columns_.size() / 4);
    if (fixed * 10 > columns_.size()) rebuild();
}

/// Starts the simplex method afresh, on what is left of the rows, from the basis that it had.
void Relaxation::rebuild() {
    std::vector<bool> used(program_.columns.size());
    const auto use = [&](std::span<const Entry> entries) {
        for (const Entry& entry : entries) used[entry.column] = true;
        store_.spend(4 + entries.size());
    };
    constexpr int gone = -1;
    std::vector<int> new_place(pool_.size(), gone);
    std::vector<PooledRow> pool;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        if (!program_.simplify(pool_[i].row)) continue;
        use(pool_[i].row.entries);
        new_place[i] = static_cast<int>(pool.size());
        pool.push_back({{program_, std::move(pool_[i].row)}, pool_[i].is_cut});
    }
    pool_ = std::move(pool);
    program_.remove_fixed(program_.objective);
    use(program_.objective.entries);
    objective_ = {program_, program_.objective};
    objective_.magnitude +=
        static_cast<double>(program_.cost_weight) *
        static_cast<double>(1 + std::max(store_.max(cost_), -store_.min(cost_)));
    for (const Circuit& circuit : program_.circuits) {
        for (const Circuit::Arc& arc : circuit.arcs) use(arc.used.entries());
    }
    for (const Arborescence& tree : program_.arborescences) {
        for (const Form& node : tree.nodes) use(node.entries());
        for (const Circuit::Arc& arc : tree.arcs) use(arc.used.entries());
    }
    for (const Square& square : program_.squares) {
        for (const Form* form : {&square.base, &square.square}) use(form->entries());
    }

    columns_.clear();
    for (int column = 0; column < std::ssize(used); ++column) {
        bounds_[column] = program_.columns[column].root;
        point_[column] = static_cast<double>(bounds_[column].min);
        if (used[column] && bounds_[column].min < bounds_[column].max) columns_.push_back(column);
    }
    std::vector<int> kept;
    std::vector<int> positions;
    for (int position = 0; position < std::ssize(active_); ++position) {
        if (new_place[active_[position]] == gone) continue;
        kept.push_back(new_place[active_[position]]);
        positions.push_back(position);
    }
    const auto old = std::exchange(simplex_, std::make_unique<Simplex>(program_, store_, columns_));
    active_.clear();
    activate(kept);
    if (old) simplex_->copy_basis(*old, positions);
}

void Relaxation::activate(std::span<const int> rows) {
    std::vector<const Row*> added;
    for (const int row : rows) {
        active_.push_back(row);
        pool_[row].is_active = true;
        pool_[row].idle = 0;
        added.push_back(&pool_[row].row);
    }
    simplex_->add_rows(added);
    state_ = State::stale;
}

void Relaxation::drop_idle_rows(int patience) {
    std::vector<int> positions;
    for (int position = 0; position < std::ssize(active_); ++position) {
        PooledRow& row = pool_[active_[position]];
        if (row.idle <= patience || row.row.equality || !simplex_->is_slack(position)) continue;
        row.is_active = false;
        positions.push_back(position);
    }
    simplex_->remove_rows(positions);
    std::erase_if(active_, [&](int row) { return !pool_[row].is_active; });
}

void Relaxation::drop_slack_cuts() {
    drop_idle_rows(0);
    forget_inactive_cuts();
    state_ = State::stale;
}

void Relaxation::drop_all_cuts() {
    bool any = false;
    for (PooledRow& pooled : pool_) {
        if (!pooled.is_cut) continue;
        room_for_cuts_ += std::ssize(pooled.row.entries);
        pooled.row.entries.clear();  // so that the rebuilding leaves it out
        any = true;
    }
    if (any) rebuild();
}

void Relaxation::forget_inactive_cuts() {
    std::vector<int> new_place;
    int kept = 0;
    const auto is_dropped = [](const PooledRow& row) { return row.is_cut && !row.is_active; };
    for (const PooledRow& row : pool_) {
        new_place.push_back(is_dropped(row) ? 0 : kept++);
        if (is_dropped(row)) room_for_cuts_ += std::ssize(row.row.entries);
    }
    std::erase_if(pool_, is_dropped);
    for (int& row : active_) row = new_place[row];
}

bool Relaxation::take_in_violated_rows() {
    constexpr int patience = 30;
    int idle = 0;
    for (int position = 0; position < std::ssize(active_); ++position) {
        PooledRow& row = pool_[active_[position]];
        row.idle = simplex_->is_slack(position) && !row.row.equality ? row.idle + 1 : 0;
        if (row.idle > patience) ++idle;
    }
    std::vector<std::pair<double, int>> violated;
    std::size_t entries = 0;
    for (int i = 0; i < std::ssize(pool_); ++i) {
        if (pool_[i].is_active) continue;
        const double excess = pool_[i].row.excess(point_) / pool_[i].row.largest;
        if (excess > 1e-7) violated.emplace_back(-excess, i);
        entries += 4 + pool_[i].row.entries.size();
    }
    store_.spend(entries / 24);

    if (violated.empty()) {
        Separation separation{program_, point_, store_, columns_.size(), {}};
        for (const Circuit& circuit : program_.circuits) find_subtours(separation, circuit);
        for (const Arborescence& tree : program_.arborescences)
            find_directed_cuts(separation, tree);
        for (const Square& square : program_.squares) find_chord(separation, square);
        if (take_in(std::move(separation).best(columns_.size()))) return true;
        // Dropping rows costs as much as several solves, so it waits until they are many.
        if (store_.level() == 0 || 3 * idle <= std::ssize(active_) || idle < 8) return false;
    }
    std::ranges::sort(violated);
    violated.resize(std::min(violated.size(), 100 + active_.size()));
    std::vector<int> rows;
    for (const auto& entry : violated) rows.push_back(entry.second);
    drop_idle_rows(patience);
    activate(rows);
    return true;
}

bool Relaxation::take_in(std::vector<Row> cuts) {
    std::vector<int> rows;
    for (Row& cut : cuts) {
        if (std::ssize(cut.entries) > room_for_cuts_) continue;
        room_for_cuts_ -= std::ssize(cut.entries);
        rows.push_back(static_cast<int>(pool_.size()));
        pool_.push_back({{program_, std::move(cut)}, true});
    }
    if (!rows.empty()) activate(rows);
    return !rows.empty();
}

/// Rounds the rows of the tableau whose columns are furthest from whole.
void Relaxation::cut_tableau(Separation& separation) {
    constexpr std::size_t most_rows = 50;
    std::vector<std::pair<double, int>> fractional;
    for (const int column : columns_) {
        const double distance = std::abs(point_[column] - std::rint(point_[column]));
        if (distance > 0.02) fractional.emplace_back(-distance, column);
    }
    std::ranges::sort(fractional);
    fractional.resize(std::min(fractional.size(), most_rows));
    for (const auto& entry : fractional) {
        const std::vector<double> multipliers = simplex_->tableau_row(entry.second);
        std::vector<RowSum::Part> parts;
        for (std::size_t position = 0; position < multipliers.size(); ++position) {
            const MeasuredRow& row = pool_[active_[position]].row;
            if (std::abs(multipliers[position]) * row.largest < 1e-11) continue;
            parts.push_back({&row, multipliers[position]});
            store_.spend(row.entries.size() / 16);
        }
        round_row(separation, sums_.of(parts, 0x1p56), parts);
    }
}

bool Relaxation::cut() {
    Separation separation{program_, point_, store_, columns_.size(), {}};
    std::vector<const MeasuredRow*> own_rows;
    std::size_t waiting = 0;  // entries of cuts, which are checked after every solve
    for (const PooledRow& pooled : pool_) {
        if (pooled.is_cut && !pooled.is_active) waiting += pooled.row.entries.size();
        if (pooled.is_cut) continue;
        own_rows.push_back(&pooled.row);
        if (!pooled.is_active || pooled.row.largest == 1) continue;
        Row row = pooled.row;
        for (int way = 0; way < (pooled.row.equality ? 2 : 1); ++way) {
            cover_row(separation, row);
            round_row(separation, row);
            for (Entry& entry : row.entries) entry.coefficient = -entry.coefficient;
            row.bound = -row.bound;
        }
    }
    const bool at_root = store_.level() == 0;
    if (at_root) find_cliques(separation, own_rows);
    if (at_root) round_aggregates(separation, own_rows);
    // The tableau's cuts are long and have large numbers, so they are the last resort.
    if (at_root && separation.cuts.empty()) cut_tableau(separation);
    std::vector<Row> cuts = std::move(separation).best(at_root ? 100 : 10);
    if (cuts.empty()) return false;
    if (waiting > 10'000 + 4 * columns_.size()) forget_inactive_cuts();
    drop_idle_rows(at_root ? 2 : 10);
    state_ = State::stale;  // rows may have gone, even if there is no room for the cuts
    take_in(std::move(cuts));
    return true;
}

}  // namespace bezzel::lp
