// The symbols of all cells, and what the ties and the side rules charge for changing them.
//
// Each limit on a tie pays a cell that helps to meet it. The pay is a price, which rises while the
// limit is broken, plus a stiffness times what is lacking now, up to what breaking it really costs.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/pricing/cost_table.hpp>

namespace bezzel::pricing {

class Prices {
public:
    /// Every cell starts at symbol 0.
    explicit Prices(const Problem& problem);

    /// By cell.
    [[nodiscard]] Tuple symbols() const {
        return Tuple(values_).first(problem_.reading.expressions.cells());
    }
    /// Of the ties and the side rules, like the next.
    [[nodiscard]] double cost() const { return cost_; }
    [[nodiscard]] bool is_violated() const { return violation_ > 0; }
    /// Evaluates the side rules that are too large to be watched until they are first broken.
    void check_large_sides();

    /// Sets the price of each slot: its own cost, and what it would change were it the only change.
    void quote(const Row& row, Random& random, std::vector<double>& prices);
    /// Gives the row this word, unless that raises the charges by `saving` or more.
    bool change(const Row& row, const Word& word, double saving);

    /// Both are in multiples of the problem's scale. The noise is the width of what is added to
    /// each slot's price at random.
    void set_stiffness(double stiffness, double noise) {
        stiffness_ = stiffness * problem_.scale;
        noise_ = noise * problem_.scale;
    }
    /// Moves the prices a step against what is lacking: all, or those of hard limits only.
    void adapt(bool only_hard);
    /// Moves the usual prices this part of the way towards the present ones.
    void average(double part);
    void weigh_broken_limits_more();
    /// To a part of the usual ones.
    void lower();

    /// By tie: what a total of 1 is charged at the usual prices.
    [[nodiscard]] std::vector<double> usual_rates() const;

    /// Since it was last asked, in the units of Search::run.
    [[nodiscard]] double take_work() { return std::exchange(work_, 0); }

private:
    /// A least or a most. Its lack is counted in its tie's units, and its prices are for one of
    /// those.
    struct Limit {
        double gain;   // by how much a total of 1 lessens the lack
        double bound;  // the lack at a total of 0
        double weight;
        bool is_hard;
        double price = 0, usual_price = 0;

        [[nodiscard]] double lack(Value total) const {
            return bound - gain * static_cast<double>(total);
        }
    };
    struct TieState {
        Value total = 0;
        int first_limit = 0, end_limit = 0;
    };
    struct SideState {
        Limit limit;
        Value value = 0;
        bool is_watched = true;
    };

    void add_limits(const Tie& tie, int direction);
    [[nodiscard]] std::span<const Limit> limits_of(int tie) const {
        return {limits_.data() + ties_[tie].first_limit, limits_.data() + ties_[tie].end_limit};
    }
    [[nodiscard]] double charge(Share share) const;
    void move_total(int tie, Value change);
    double set_symbol(const Row& row, int position, Value symbol);
    void for_each_limit(auto visit);

    Value evaluate(int side);
    [[nodiscard]] double side_charge(int side, Value value) const;
    void count_side(int side, Value value);
    double update_sides(const Row& row);
    void quote_side(const Row& row, int side, std::span<const int> positions, Random& random,
                    std::span<double> prices);

    const Problem& problem_;
    std::vector<Value> values_;  // by node
    std::vector<TieState> ties_;
    std::vector<Limit> limits_;
    std::vector<SideState> sides_;
    double stiffness_ = 0, noise_ = 0;
    double cost_ = 0;
    Wide violation_ = 0;
    double work_ = 0;
    Word before_;
};

}  // namespace bezzel::pricing
