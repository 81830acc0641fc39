// The linear program of Gilmore and Gomory ("A linear programming approach to the cutting-stock
// problem", 1961): how often to use each way of filling a bin, if fractions were allowed. Its
// value, rounded up, is nearly always the fewest bins. There are far too many patterns to list, so
// the simplex method asks a knapsack for the one that would help most.

#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/csp/propagation/assignment/knapsack.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/csp/variable.hpp>

namespace bezzel::pack {

/// What one bin holds: kinds of item, each with how many.
using Pattern = std::vector<std::pair<int, int>>;

class PatternProgram {
public:
    /// `sizes`, by kind, are from 1 to `capacity`.
    PatternProgram(std::vector<int> sizes, int capacity)
        : sizes_(std::move(sizes)), capacity_(capacity) {}

    /// Starts again, for so many items of each kind. The patterns found so far are remembered.
    void begin(std::vector<int> demands, Random& random);
    /// One step of the simplex method. False once it can do no better.
    bool improve();

    /// The patterns in use, and how often each is used.
    [[nodiscard]] const std::vector<Pattern>& patterns() const { return basis_; }
    [[nodiscard]] const std::vector<double>& amounts() const { return amounts_; }
    /// No packing of these demands has fewer bins.
    [[nodiscard]] Value least_bins() const { return least_bins_; }
    /// The additions since the last call.
    [[nodiscard]] std::int64_t take_effort() { return std::exchange(effort_, 0); }

private:
    [[nodiscard]] double worth(const Pattern& pattern) const;
    [[nodiscard]] Pattern best_pattern();
    bool pivot(const Pattern& entering);

    std::vector<int> sizes_, demands_;
    int capacity_;
    std::vector<Pattern> known_, usable_;  // the latter fit the demands
    std::vector<Pattern> basis_;
    std::vector<std::vector<double>> inverse_;  // of the basis: by its pattern, and by kind
    std::vector<double> amounts_, prices_;      // by pattern of the basis, and by kind
    Knapsack knapsack_;
    Value least_bins_ = 0;
    std::size_t steps_left_ = 0;
    std::int64_t effort_ = 0;
};

}  // namespace bezzel::pack
