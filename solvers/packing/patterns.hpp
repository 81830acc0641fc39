// The linear program of Gilmore and Gomory ("A linear programming approach to the cutting-stock
// problem", 1961): how often to use each way of filling a bin, if fractions were allowed. Its
// value, rounded up, is nearly always the best. There are far too many patterns to list, so a
// knapsack finds those that would help most.
//
// It is solved from the dual side: each kind of item gets a worth, and a pattern is a row that says
// that its items are worth at most the price of their bin.

#pragma once

#include <bezzel/csp/propagation/assignment/knapsack.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/lp/simplex.hpp>
#include <bezzel/solvers/packing/bins.hpp>

namespace bezzel::packing {

struct Pattern {
    int bin_class;
    std::vector<std::pair<int, int>> counts;  ///< Kinds of item, each with how many.
};

class PatternProgram {
public:
    /// `sizes`, by kind, are multiples of `unit`. The classes keep their capacities and prices.
    PatternProgram(Tuple sizes, Value unit, const std::vector<BinClass>& classes,
                   std::uint64_t seed);

    /// Starts again, for so many items of each kind and so many bins of each class. The patterns
    /// found so far are remembered.
    void begin(std::vector<int> demands, const std::vector<BinClass>& classes);
    /// From now on, chance picks among the solutions that are equally good, which takes longer.
    void vary() { varies_ = true; }
    /// Takes in a few more patterns. False once none would help.
    bool improve();

    /// The patterns in use, each with how often.
    [[nodiscard]] std::vector<std::pair<Pattern, double>> solution() const;
    /// Of these demands, for bins no larger than the classes', if the last `improve` found one.
    [[nodiscard]] const std::optional<Worth>& worth() const { return worth_; }
    /// The simplex method takes half as long on these short rows as it charges.
    [[nodiscard]] std::uint64_t work() const { return meter_.work() / 2; }

private:
    [[nodiscard]] bool is_usable(const Pattern& pattern) const;
    [[nodiscard]] double gain(const Pattern& pattern) const;
    [[nodiscard]] std::vector<Pattern> known_patterns();
    [[nodiscard]] std::vector<Pattern> new_patterns();
    [[nodiscard]] Pattern best_pattern(const std::vector<Value>& worths, bool is_proof);
    void drop_idle_patterns();
    void solve_with(std::vector<Pattern> patterns);

    struct Class {
        int capacity;  // in units, like the sizes
        Value price;   // in the program's scale
        Value count = 0;
    };
    std::vector<int> sizes_, demands_;
    Value unit_;
    Random random_;
    bool varies_ = false;
    std::vector<Class> classes_;
    std::vector<Pattern> known_, usable_;  // the latter fit the demands
    std::vector<Pattern> rows_;
    Store meter_;          // of work
    lp::Program program_;  // a column for each kind, and then for the scarcity of each class
    std::optional<lp::Simplex> simplex_;
    std::vector<double> point_;
    Knapsack knapsack_;
    std::optional<Worth> worth_;
    std::size_t steps_left_ = 0;
};

}  // namespace bezzel::packing
