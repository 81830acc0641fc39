#include <cmath>

#include <ClpSimplex.hpp>

#include <bezzel/problems/pack/patterns.hpp>

namespace bezzel::pack {

namespace {

constexpr double tolerance = 1e-6;

}  // namespace

PatternProgram::PatternProgram(std::vector<int> sizes, int capacity)
    : sizes_(std::move(sizes)), capacity_(capacity), clp_(std::make_unique<ClpSimplex>()) {
    clp_->setLogLevel(0);
    clp_->scaling(0);
}
PatternProgram::PatternProgram(PatternProgram&&) noexcept = default;
PatternProgram& PatternProgram::operator=(PatternProgram&&) noexcept = default;
PatternProgram::~PatternProgram() = default;

/// It starts from the patterns last in use, and from bins that are filled with one kind.
void PatternProgram::begin(std::vector<int> demands) {
    demands_ = std::move(demands);
    const auto is_usable = [&](const Pattern& pattern) {
        return std::ranges::all_of(
            pattern, [&](auto entry) { return entry.second <= demands_[entry.first]; });
    };
    usable_.clear();
    std::ranges::copy_if(known_, std::back_inserter(usable_), is_usable);
    std::vector<Pattern> first;
    std::ranges::copy_if(in_use_, std::back_inserter(first), is_usable);
    const auto kinds = static_cast<int>(sizes_.size());
    for (int kind = 0; kind < kinds; ++kind) {
        if (demands_[kind] > 0)
            first.push_back({{kind, std::min(demands_[kind], capacity_ / sizes_[kind])}});
    }
    const std::vector<double> wanted(demands_.begin(), demands_.end());
    const CoinBigIndex no_entries = 0;
    clp_->loadProblem(0, kinds, &no_entries, nullptr, nullptr, nullptr, nullptr, nullptr,
                      wanted.data(), nullptr);
    columns_.clear();
    least_bins_ = 0;
    steps_left_ = 100 * first.size();
    effort_ += 40 * std::ssize(known_);
    solve_with(first);
}

void PatternProgram::solve_with(const std::vector<Pattern>& patterns) {
    in_use_.clear();
    amounts_.clear();
    if (patterns.empty()) return;
    std::vector<CoinBigIndex> starts{0};
    std::vector<int> kinds;
    std::vector<double> counts;
    for (const Pattern& pattern : patterns) {
        for (const auto& [kind, count] : pattern) {
            kinds.push_back(kind);
            counts.push_back(count);
        }
        starts.push_back(static_cast<CoinBigIndex>(kinds.size()));
        columns_.push_back(pattern);
    }
    const std::vector<double> costs(patterns.size(), 1);
    clp_->addColumns(static_cast<int>(patterns.size()), nullptr, nullptr, costs.data(),
                     starts.data(), kinds.data(), counts.data());
    clp_->primal();
    effort_ += (10 + clp_->numberIterations()) *
               (2000 + 40 * std::ssize(sizes_) + 20 * std::ssize(columns_));

    prices_.assign(clp_->dualRowSolution(), clp_->dualRowSolution() + sizes_.size());
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (clp_->primalColumnSolution()[column] < tolerance) continue;
        in_use_.push_back(columns_[column]);
        amounts_.push_back(clp_->primalColumnSolution()[column]);
    }
}

double PatternProgram::worth(const Pattern& pattern) const {
    double total = 0;
    for (const auto& [kind, count] : pattern) total += count * prices_[kind];
    return total;
}

/// No bin holds more worth than the best pattern, so the worth of all the items gives a bound
/// (Farley, 1990).
Pattern PatternProgram::best_pattern(const std::vector<double>& prices, bool for_bound) {
    std::vector<Knapsack::Item> items;
    Pattern bundles;  // of 1, 2, 4, ... items, from which any count can be made
    double all = 0;
    for (int kind = 0; kind < std::ssize(sizes_); ++kind) {
        if (prices[kind] <= 0) continue;
        all += demands_[kind] * prices[kind];
        int left = std::min(demands_[kind], capacity_ / sizes_[kind]);
        for (int count = 1; left > 0; left -= count, count = std::min(2 * count, left)) {
            bundles.emplace_back(kind, count);
            items.push_back({count * sizes_[kind], count * prices[kind]});
        }
    }
    const double most = knapsack_.solve(items, capacity_);
    effort_ += static_cast<std::int64_t>(knapsack_.effort());
    if (for_bound && most > 0)
        least_bins_ = std::max(least_bins_, static_cast<Value>(std::ceil(all / most * (1 - 1e-9))));
    Pattern best;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!items[i].taken) continue;
        if (best.empty() || best.back().first != bundles[i].first)
            best.emplace_back(bundles[i].first, 0);
        best.back().second += bundles[i].second;
    }
    return best;
}

/// Known ones if there are any. Else the best there is, and the best of the kinds that it leaves,
/// and so on, since a solve costs more than several knapsacks.
std::vector<Pattern> PatternProgram::helpful_patterns() {
    constexpr std::size_t most_at_once = 20, most_new = 8, most_known = 20'000;
    std::vector<std::pair<double, std::size_t>> helpful;
    for (std::size_t i = 0; i < usable_.size(); ++i) {
        if (const double gain = worth(usable_[i]) - 1; gain > tolerance)
            helpful.emplace_back(-gain, i);
    }
    effort_ += 20 * std::ssize(usable_) + 200;
    std::ranges::sort(helpful);
    helpful.resize(std::min(helpful.size(), most_at_once));
    std::vector<Pattern> patterns;
    for (const auto& entry : helpful) patterns.push_back(usable_[entry.second]);

    for (std::vector<double> prices = prices_; helpful.empty() && patterns.size() < most_new;) {
        const Pattern found = best_pattern(prices, patterns.empty());
        if (worth(found) <= 1 + tolerance) break;
        for (const auto& entry : found) prices[entry.first] = 0;
        if (known_.size() < most_known) known_.push_back(found);
        usable_.push_back(found);
        patterns.push_back(found);
    }
    return patterns;
}

bool PatternProgram::improve() {
    if (steps_left_ == 0) return false;
    --steps_left_;
    const std::vector<Pattern> patterns = helpful_patterns();
    if (!patterns.empty()) solve_with(patterns);
    return !patterns.empty();
}

}  // namespace bezzel::pack
