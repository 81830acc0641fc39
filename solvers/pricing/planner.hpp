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

/// A row to be planned.
struct Job {
    int row = 0;
    std::vector<double> prices;           ///< By slot. They include the row's own costs.
    std::vector<Multiplier> multipliers;  ///< By counter.
    Plan plan;
    bool ends_sweep = false, ends_cycle = false;  ///< Known once it is taken back.
};

class Planner {
public:
    Planner(const Problem& problem, std::uint64_t seed)
        : problem_(problem), random_(seed), table_(problem), beam_(problem) {}

    /// Makes the plan more nearly valid, or else cheaper at the prices, if it can. False if the row
    /// has no valid plan.
    bool improve(Job& job);

    /// No valid plan costs less at the prices.
    [[nodiscard]] double bound(Job& job);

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
    void turn_to(Job& job);
    [[nodiscard]] bool is_brief(const Counter& counter) const {
        return 2 * (counter.last - counter.first + 1) < row_->size();
    }

    const Problem& problem_;
    Random random_;
    CostTable table_;
    Beam beam_;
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
