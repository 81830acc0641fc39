// The linear program of Gilmore and Gomory ("A linear programming approach to the cutting-stock
// problem", 1961): how often to use each way of filling a bin, if fractions were allowed. Its
// value, rounded up, is nearly always the fewest bins. There are far too many patterns to list, so
// the simplex method asks a knapsack for the one that would help most.

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <bezzel/csp/propagation/assignment/knapsack.hpp>
#include <bezzel/csp/variable.hpp>

class ClpSimplex;

namespace bezzel::pack {

/// What one bin holds: kinds of item, each with how many.
using Pattern = std::vector<std::pair<int, int>>;

class PatternProgram {
public:
    /// `sizes`, by kind, are from 1 to `capacity`.
    PatternProgram(std::vector<int> sizes, int capacity);
    PatternProgram(PatternProgram&&) noexcept;
    PatternProgram& operator=(PatternProgram&&) noexcept;
    ~PatternProgram();

    /// Starts again, for so many items of each kind. The patterns found so far are remembered.
    void begin(std::vector<int> demands);
    /// Takes in a few more patterns. False once none would help.
    bool improve();

    /// The patterns in use, and how often each is used.
    [[nodiscard]] const std::vector<Pattern>& patterns() const { return in_use_; }
    [[nodiscard]] const std::vector<double>& amounts() const { return amounts_; }
    /// No packing of these demands has fewer bins.
    [[nodiscard]] Value least_bins() const { return least_bins_; }
    /// The additions since the last call.
    [[nodiscard]] std::int64_t take_effort() { return std::exchange(effort_, 0); }

private:
    [[nodiscard]] double worth(const Pattern& pattern) const;
    [[nodiscard]] Pattern best_pattern(const std::vector<double>& prices, bool for_bound);
    [[nodiscard]] std::vector<Pattern> helpful_patterns();
    void solve_with(const std::vector<Pattern>& patterns);

    std::vector<int> sizes_, demands_;
    int capacity_;
    std::vector<Pattern> known_, usable_;  // the latter fit the demands
    std::unique_ptr<ClpSimplex> clp_;      // a row for each kind
    std::vector<Pattern> columns_, in_use_;
    std::vector<double> amounts_, prices_;  // by pattern in use, and by kind
    Knapsack knapsack_;
    Value least_bins_ = 0;
    std::size_t steps_left_ = 0;
    std::int64_t effort_ = 0;
};

}  // namespace bezzel::pack
