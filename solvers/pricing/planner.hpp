// Plans one row against given prices.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/pricing/beam.hpp>

namespace bezzel::pricing {

/// What the largest step of a counter costs where the table has no room for it. It is learnt over
/// many plans: the change grows while it keeps its direction, and shrinks when it turns.
struct Multiplier {
    double rate = 0, change = 0;
    int direction = 0;

    void push(int towards, double scale);
};

/// A word for a row, and what the row's own rules make of it.
struct Plan {
    static constexpr double rejected = std::numeric_limits<double>::infinity();

    Word word;
    std::vector<int> counts;
    double violation = rejected;  ///< Of the counters, unless the automaton or a cell refuses it.
    double cost = 0;
};

class Planner {
public:
    Planner(const Problem& problem, std::uint64_t seed);

    /// Makes the plan more nearly valid, or else cheaper at these prices, if it can. They are by
    /// slot, and include the row's own costs. False if the row has no valid plan.
    bool improve(int row, std::span<const double> prices, Plan& plan);

    /// No valid plan costs less at these prices.
    [[nodiscard]] double bound(int row, std::span<const double> prices);

    /// In the units of Search::run.
    [[nodiscard]] double work() const { return work_; }

private:
    void assess(Plan& plan) const;
    [[nodiscard]] double priced(const Plan& plan) const;
    void make_wishes(const Plan& plan, int leeway, double pull);
    CostTable::Request fill_table(const Plan& plan, int budget, double broken);
    bool follow_table(Plan& plan) const;
    void adjust_multipliers(const CostTable::Request& request, const Plan& found);
    bool replan(Plan& plan, int budget, int leeway, double pull);
    void turn_to(int row, std::span<const double> prices);
    [[nodiscard]] bool is_brief(const Counter& counter) const {
        return 2 * (counter.last - counter.first + 1) < row_->size();
    }

    const Problem& problem_;
    Random random_;
    CostTable table_;
    Beam beam_;
    std::vector<std::vector<Multiplier>> multipliers_;  // by row and counter
    double work_ = 0;
    // Of the row at hand.
    const Row* row_ = nullptr;
    std::span<const double> prices_;
    std::span<Multiplier> own_;
    bool has_brief_counter_ = false;
    std::vector<CostTable::Wish> wishes_;
    std::vector<double> rates_;
    Plan trial_;
};

}  // namespace bezzel::pricing
