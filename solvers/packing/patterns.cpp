#include <cmath>

#include <bezzel/solvers/packing/patterns.hpp>

namespace bezzel::packing {

namespace {

/// The highest price. Worths are whole numbers in this scale, so that the knapsack is exact.
constexpr Value dearest = Value{1} << 24;
/// No worth is higher: it is what the program pays for an item that it finds no bin for.
constexpr Value priceless = 16 * dearest;
constexpr double least_gain = 1e-6 * dearest;

}  // namespace

/// Where the bins cost nothing, it uses as little room as it can.
PatternProgram::PatternProgram(Tuple sizes, Value unit, const std::vector<BinClass>& classes,
                               std::uint64_t seed)
    : unit_(unit), random_(seed) {
    for (const Value size : sizes) sizes_.push_back(static_cast<int>(size / unit));
    const auto price_of =
        std::ranges::any_of(classes, &BinClass::price) ? &BinClass::price : &BinClass::capacity;
    const Value highest = std::ranges::max(classes, {}, price_of).*price_of;
    for (const BinClass& one : classes) {
        classes_.push_back({static_cast<int>(one.capacity / unit),
                            static_cast<Value>(Wide{dearest} * one.*price_of / highest)});
    }
    program_.columns.assign(sizes.size() + classes.size(),
                            {lp::Column::Kind::auxiliary, always, {0, priceless}});
}

bool PatternProgram::is_usable(const Pattern& pattern) const {
    return classes_[pattern.bin_class].count > 0 &&
           std::ranges::all_of(pattern.counts,
                               [&](auto entry) { return entry.second <= demands_[entry.first]; });
}

/// It starts from the patterns last in use, and from bins that are filled with one kind.
void PatternProgram::begin(std::vector<int> demands, const std::vector<BinClass>& classes) {
    std::vector<Pattern> first;
    for (auto& [pattern, amount] : solution()) first.push_back(std::move(pattern));
    demands_ = std::move(demands);
    std::vector<int> columns;
    program_.objective.entries.clear();
    const auto add_column = [&](std::size_t column, Value cost) {
        columns.push_back(static_cast<int>(column));
        program_.objective.entries.push_back({columns.back(), cost});
    };
    for (std::size_t kind = 0; kind < sizes_.size(); ++kind) {
        if (demands_[kind] > 0) add_column(kind, -demands_[kind]);
    }
    int largest = 0;
    for (int k = 0; k < std::ssize(classes_); ++k) {
        classes_[k].count = classes[k].count;
        if (classes_.size() > 1 && classes[k].count > 0)
            add_column(sizes_.size() + k, classes[k].count);
        if (classes[k].count > 0) largest = k;
    }
    for (int kind = 0; kind < std::ssize(sizes_); ++kind) {
        const int count = std::min(demands_[kind], classes_[largest].capacity / sizes_[kind]);
        if (count > 0) first.push_back({largest, {{kind, count}}});
    }
    const auto usable = [&](const Pattern& pattern) { return is_usable(pattern); };
    std::erase_if(first, std::not_fn(usable));
    usable_.clear();
    std::ranges::copy_if(known_, std::back_inserter(usable_), usable);
    meter_.spend(known_.size() / 2 + 2 * usable_.size());
    rows_.clear();
    simplex_.emplace(program_, meter_, columns);
    point_.assign(program_.columns.size(), 0);
    steps_left_ = 100 * first.size();
    solve_with(std::move(first));
}

void PatternProgram::drop_idle_patterns() {
    if (rows_.size() < 3 * program_.objective.entries.size()) return;
    std::vector<int> idle;
    std::vector<Pattern> kept;
    for (int row = 0; row < std::ssize(rows_); ++row) {
        const bool is_idle = simplex_->is_slack(row) && gain(rows_[row]) < -0.01 * dearest;
        if (is_idle) idle.push_back(row);
        if (!is_idle) kept.push_back(std::move(rows_[row]));
    }
    simplex_->remove_rows(idle);
    rows_ = std::move(kept);
}

void PatternProgram::solve_with(std::vector<Pattern> patterns) {
    if (patterns.empty()) return;
    drop_idle_patterns();
    std::vector<lp::Row> rows(patterns.size());
    std::vector<const lp::Row*> added;
    for (Pattern& pattern : patterns) {
        lp::Row& row = rows[added.size()];
        for (const auto& [kind, count] : pattern.counts) row.entries.push_back({kind, count});
        if (classes_.size() > 1)
            row.entries.push_back({static_cast<int>(sizes_.size()) + pattern.bin_class, -1});
        row.bound = classes_[pattern.bin_class].price + (varies_ ? random_.below(8) : 0);
        added.push_back(&row);
        rows_.push_back(std::move(pattern));
    }
    simplex_->add_rows(added);
    if (simplex_->solve(HUGE_VAL, HUGE_VAL) != lp::Simplex::Status::optimal) steps_left_ = 0;
    simplex_->read_point(point_);
}

std::vector<std::pair<Pattern, double>> PatternProgram::solution() const {
    std::vector<std::pair<Pattern, double>> used;
    if (rows_.empty()) return used;
    const std::vector<double> amounts = simplex_->duals();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (amounts[row] > 1e-6) used.emplace_back(rows_[row], amounts[row]);
    }
    return used;
}

double PatternProgram::gain(const Pattern& pattern) const {
    double total = -static_cast<double>(classes_[pattern.bin_class].price) -
                   point_[sizes_.size() + pattern.bin_class];
    for (const auto& [kind, count] : pattern.counts) total += count * point_[kind];
    return total;
}

/// The knapsack's table says what a bin of any capacity can hold, which makes the worths a proof
/// (Farley, 1990).
Pattern PatternProgram::best_pattern(const std::vector<Value>& worths, bool is_proof) {
    const int room = classes_.back().capacity;
    std::vector<Knapsack::Item> items;
    std::vector<std::pair<int, int>> bundles;  // of 1, 2, 4, ... items, which make any count
    Wide total = 0;
    for (int kind = 0; kind < std::ssize(sizes_); ++kind) {
        total += Wide{demands_[kind]} * worths[kind];
        int left = worths[kind] > 0 ? std::min(demands_[kind], room / sizes_[kind]) : 0;
        for (int count = 1; left > 0; left -= count, count = std::min(2 * count, left)) {
            bundles.emplace_back(kind, count);
            items.push_back({count * sizes_[kind], static_cast<double>(count * worths[kind])});
        }
    }
    knapsack_.solve(items, room);
    meter_.spend(20 + knapsack_.effort() / 48);
    const std::span<const double> most = knapsack_.by_room();
    if (is_proof) {
        worth_ = {total,
                  [table = std::vector(most.begin(), most.end()), unit = unit_](Value capacity) {
                      return static_cast<Value>(table.at(capacity / unit));
                  }};
    }
    Pattern best{0};
    double highest = -HUGE_VAL;
    for (int k = 0; k < std::ssize(classes_); ++k) {
        const double its = most[classes_[k].capacity] + gain({k});
        if (classes_[k].count > 0 && its > highest)
            std::tie(highest, best.bin_class) = std::pair(its, k);
    }
    knapsack_.take_within(classes_[best.bin_class].capacity);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!items[i].taken) continue;
        if (best.counts.empty() || best.counts.back().first != bundles[i].first)
            best.counts.emplace_back(bundles[i].first, 0);
        best.counts.back().second += bundles[i].second;
    }
    return best;
}

std::vector<Pattern> PatternProgram::known_patterns() {
    constexpr std::size_t most_at_once = 20;
    std::vector<std::pair<double, std::size_t>> helpful;
    for (std::size_t i = 0; i < usable_.size(); ++i) {
        if (const double its = gain(usable_[i]); its > least_gain) helpful.emplace_back(-its, i);
    }
    meter_.spend(usable_.size() / 3);
    std::ranges::sort(helpful);
    helpful.resize(std::min(helpful.size(), most_at_once));
    std::vector<Pattern> patterns;
    for (const auto& entry : helpful) patterns.push_back(usable_[entry.second]);
    return patterns;
}

/// The best there is, and the best of the kinds that it leaves, and so on, since a solve costs more
/// than several knapsacks.
std::vector<Pattern> PatternProgram::new_patterns() {
    constexpr std::size_t most_at_once = 8, most_known = 20'000;
    std::vector<Value> worths;
    for (std::size_t kind = 0; kind < sizes_.size(); ++kind)
        worths.push_back(point_[kind] > 0 ? std::llround(std::min<double>(point_[kind], priceless))
                                          : 0);
    std::vector<Pattern> patterns;
    while (patterns.size() < most_at_once) {
        const Pattern found = best_pattern(worths, patterns.empty());
        if (!is_usable(found) || !(gain(found) > least_gain)) break;
        for (const auto& entry : found.counts) worths[entry.first] = 0;
        if (known_.size() < most_known) known_.push_back(found);
        usable_.push_back(found);
        patterns.push_back(found);
    }
    return patterns;
}

bool PatternProgram::improve() {
    worth_.reset();
    if (steps_left_ == 0) return false;
    --steps_left_;
    std::vector<Pattern> patterns = known_patterns();
    if (patterns.empty()) patterns = new_patterns();
    if (patterns.empty()) return false;
    solve_with(std::move(patterns));
    return true;
}

}  // namespace bezzel::packing
