#include <cmath>

#include <bezzel/problems/pack/patterns.hpp>

namespace bezzel::pack {

namespace {

constexpr double tolerance = 1e-7;

}  // namespace

/// The first basis fills each bin with one kind.
void PatternProgram::begin(std::vector<int> demands, Random& random) {
    demands_ = std::move(demands);
    const auto kinds = static_cast<int>(sizes_.size());
    basis_.clear();
    inverse_.clear();
    amounts_.clear();
    prices_.assign(kinds, 0);
    for (int kind = 0; kind < kinds; ++kind) {
        if (demands_[kind] == 0) continue;
        const int count = std::min(demands_[kind], capacity_ / sizes_[kind]);
        basis_.push_back({{kind, count}});
        prices_[kind] = inverse_.emplace_back(kinds)[kind] = 1.0 / count;
        // A little more than is asked for keeps the method from going round in circles.
        amounts_.push_back((demands_[kind] + 1e-5 * (1 + random.fraction())) / count);
    }
    usable_.clear();
    for (const Pattern& pattern : known_) {
        const auto is_wanted = [&](auto entry) { return entry.second <= demands_[entry.first]; };
        if (std::ranges::all_of(pattern, is_wanted)) usable_.push_back(pattern);
    }
    least_bins_ = 0;
    steps_left_ = 100 * basis_.size();
    effort_ += kinds * std::ssize(basis_) + 40 * std::ssize(known_);
}

double PatternProgram::worth(const Pattern& pattern) const {
    double total = 0;
    for (const auto& [kind, count] : pattern) total += count * prices_[kind];
    return total;
}

/// No bin holds more worth than the best pattern, so the worth of all the items gives a bound
/// (Farley, 1990).
Pattern PatternProgram::best_pattern() {
    std::vector<Knapsack::Item> items;
    Pattern bundles;  // of 1, 2, 4, ... items, from which any count can be made
    double all = 0;
    for (int kind = 0; kind < std::ssize(sizes_); ++kind) {
        if (prices_[kind] <= 0) continue;
        all += demands_[kind] * prices_[kind];
        int left = std::min(demands_[kind], capacity_ / sizes_[kind]);
        for (int count = 1; left > 0; left -= count, count = std::min(2 * count, left)) {
            bundles.emplace_back(kind, count);
            items.push_back({count * sizes_[kind], count * prices_[kind]});
        }
    }
    const double most = knapsack_.solve(items, capacity_);
    effort_ += static_cast<std::int64_t>(knapsack_.effort());
    if (most > 0)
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

bool PatternProgram::pivot(const Pattern& entering) {
    std::vector<double> column(basis_.size());
    std::size_t leaving = basis_.size();
    for (std::size_t row = 0; row < basis_.size(); ++row) {
        for (const auto& [kind, count] : entering) column[row] += count * inverse_[row][kind];
        if (column[row] > tolerance &&
            (leaving == basis_.size() ||
             amounts_[row] * column[leaving] < amounts_[leaving] * column[row]))
            leaving = row;
    }
    if (leaving == basis_.size()) return false;
    std::vector<double>& pivot_row = inverse_[leaving];
    for (double& entry : pivot_row) entry /= column[leaving];
    amounts_[leaving] /= column[leaving];
    const auto subtract = [&](std::vector<double>& row, double factor) {
        for (std::size_t kind = 0; kind < row.size(); ++kind) row[kind] -= factor * pivot_row[kind];
        effort_ += std::ssize(row);
    };
    for (std::size_t row = 0; row < basis_.size(); ++row) {
        if (row == leaving || std::abs(column[row]) < 1e-12) continue;
        subtract(inverse_[row], column[row]);
        amounts_[row] -= column[row] * amounts_[leaving];
    }
    subtract(prices_, worth(entering) - 1);
    basis_[leaving] = entering;
    return true;
}

bool PatternProgram::improve() {
    if (steps_left_ == 0) return false;
    --steps_left_;
    const auto best = std::ranges::max_element(
        usable_, {}, [&](const Pattern& pattern) { return worth(pattern); });
    effort_ += 20 * std::ssize(usable_) + 200;
    if (best != usable_.end() && worth(*best) > 1 + tolerance) return pivot(*best);
    const Pattern found = best_pattern();
    if (worth(found) <= 1 + tolerance) return false;
    constexpr std::size_t most_known = 20'000;
    if (known_.size() < most_known) known_.push_back(found);
    usable_.push_back(found);
    return pivot(found);
}

}  // namespace bezzel::pack
