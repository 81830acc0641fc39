// An augmented Lagrangian, solved one block at a time (as in ADMM; Boyd and others, 2011). In a
// *sweep* each row in turn is planned against the prices of the ties. While the stiffness is low,
// the prices find out what is scarce. As it grows, the pay turns into the true saving and the rows
// settle. Then a longer *cycle* begins. The prices also give a lower bound.

#include <cmath>
#include <numeric>

#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/csp/propagation/completion.hpp>
#include <bezzel/solvers/pricing/glance.hpp>
#include <bezzel/solvers/pricing/planner.hpp>
#include <bezzel/solvers/pricing/prices.hpp>
#include <bezzel/solvers/pricing/search.hpp>

namespace bezzel::pricing {

namespace {

/// The work of checking a solution against the model, which is a yardstick for reading it too.
double work_of_checking(const Model& model) {
    double work = 0.2 * model.variable_count();
    for (const Constraint& constraint : model.constraints()) {
        const double of_a_place = constraint->tag() == RuleKind::opaque ? 0.2 : 0.8;
        work += 3 + of_a_place * static_cast<double>(constraint->scope().size());
    }
    return work;
}

class PricingSearch final : public Search {
public:
    PricingSearch(Collector& collector, std::uint64_t seed, std::unique_ptr<const Problem> problem)
        : collector_(collector),
          problem_(std::move(problem)),
          random_(seed),
          planner_(*problem_, random_.next()),
          prices_(*problem_),
          plans_(problem_->rows.size()),
          order_(plans_.size()),
          invalid_rows_(plans_.size()),
          check_(work_of_checking(collector.model())),
          other_work_(checks_to_read * check_) {
        std::iota(order_.begin(), order_.end(), 0);
        prices_.set_stiffness(10, 0.001);
        for (const Row& row : problem_->rows) slots_ += static_cast<double>(row.costs.size());
    }

    Outcome run(std::uint64_t work) override {
        for (const double end = spent() + static_cast<double>(work); spent() < end;) {
            if (collector_.deadline().passed()) {
                hand_in();
                return Outcome::stopped;
            }
            if (!plan_next_row()) return Outcome::stopped;
            if (next_ == 0) end_sweep();
            const bool is_due = spent() > next_offer_ && (next_ == 0 || spent() >= end);
            if (is_due && !hand_in()) return Outcome::stopped;
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return static_cast<std::uint64_t>(spent());
    }

private:
    static constexpr double checks_to_read = 20, checks_to_offer = 3;

    [[nodiscard]] double spent() const {
        return planner_.work() + prices_.work() + other_work_ +
               (completion_ ? static_cast<double>(completion_->work()) : 0);
    }

    /// False if the row has no valid plan, so that the model has no solution for others to find.
    bool plan_next_row() {
        const int number = order_[next_];
        next_ = (next_ + 1) % order_.size();
        const Row& row = problem_->rows[number];
        Plan& plan = plans_[number];
        prices_.quote(row, random_, quoted_);
        trial_ = plan;
        ++stats_.nodes;
        other_work_ += 20 + row.size();
        if (!planner_.improve(number, quoted_, trial_)) return false;
        const bool mends = trial_.violation < plan.violation;
        const double saving =
            mends ? std::numeric_limits<double>::infinity() : plan.cost - trial_.cost;
        if (trial_.word == plan.word || !prices_.change(row, trial_.word, saving)) return true;
        if (mends && trial_.violation == 0) --invalid_rows_;
        cost_of_rows_ += trial_.cost - plan.cost;
        std::swap(plan, trial_);
        note_if_best();
        return true;
    }

    void note_if_best() {
        if (invalid_rows_ > 0 || prices_.is_violated()) return;
        const double cost = problem_->reading.constant + cost_of_rows_ + prices_.cost();
        if (cost >= best_cost_) return;
        if (problem_->has_exact_cost && cost > static_cast<double>(collector_.cutoff()) + 0.5)
            return;
        prices_.check_large_sides();
        if (prices_.is_violated()) return;
        best_cost_ = cost;
        best_.assign(prices_.symbols().begin(), prices_.symbols().end());
    }

    /// The variables that follow from these symbols, and 0 for the others.
    [[nodiscard]] std::vector<Value> values_at(std::vector<Value> nodes) const {
        const Expressions& expressions = problem_->reading.expressions;
        std::vector<int> all(expressions.size());
        std::iota(all.begin(), all.end(), 0);
        nodes.resize(all.size());
        expressions.evaluate(all, nodes);
        std::vector<Value> values;
        for (const std::optional<Affine>& x : problem_->reading.variables)
            values.push_back(x ? expressions.value(*x, nodes) : 0);
        return values;
    }

    /// Lets propagation find what the reading left open.
    bool complete(const std::vector<Value>& values) {
        Vars decisions;
        std::vector<Value> chosen;
        for (int i = 0; i < std::ssize(values); ++i) {
            if (problem_->reading.cell_of[i] < 0) continue;
            decisions.push_back(collector_.model().var(i));
            chosen.push_back(values[i]);
        }
        if (!completion_) completion_.emplace(collector_, std::move(decisions));
        return completion_->offer(chosen);
    }

    /// At most a tenth of the work goes into this. False if the search should end.
    bool hand_in() {
        if (best_.empty()) return true;
        const double before = spent();
        const Value cutoff = collector_.cutoff();
        const std::vector<Value> values = values_at(std::exchange(best_, {}));
        other_work_ += checks_to_offer * check_;
        const bool goes_on =
            collector_.model().violation(values) ? complete(values) : collector_.offer(values);
        // One that the model refused must not bar others that cost as much.
        if (collector_.cutoff() < cutoff) accepted_cost_ = best_cost_;
        best_cost_ = accepted_cost_;
        next_offer_ = spent() + 9 * (spent() - before);
        return goes_on;
    }

    void end_sweep() {
        for (std::size_t i = order_.size() - 1; i > 0; --i)
            std::swap(order_[i], order_[random_.below(i + 1)]);
        note_if_best();
        const bool is_settling = ++age_ > length_;
        prices_.adapt(is_settling);
        if (2 * age_ < length_) prices_.average(4 / std::max(length_, 8.0));
        if (age_ > length_ + 2) prices_.weigh_broken_limits_more();
        // A cycle that ends with a hard limit unmet gives no solution, so it settles for longer.
        if (age_ > length_ + (prices_.is_violated() ? 15 : 3)) {
            prove_bound();
            prices_.return_to_usual();
            age_ = 0;
            length_ = std::max(length_ * 2, std::min(30.0, 3e7 / slots_));
            ++stats_.restarts;
        }
        // Every other long cycle starts softer, which lets the small weights have their say.
        const double softest = length_ > 150 && stats_.restarts % 2 == 0 ? 0.004 : 0.02;
        const double left = std::max(1 - age_ / length_, 0.0);
        prices_.set_stiffness(left == 0 ? 200 : 2 * std::pow(softest / 2, left),
                              0.001 + 0.004 * left);
    }

    /// With any prices, the cost is at least that of the ties less their pay, plus each row's
    /// cheapest plan were it paid those prices. At most a tenth of the work goes into this, and
    /// less while the bound is weak.
    void prove_bound() {
        if (!collector_.optimising() || !problem_->has_exact_cost || length_ == 1 ||
            spent() < next_bound_)
            return;
        const double before = spent();
        double bound = problem_->reading.constant + prices_.least_at_usual();
        double magnitude = std::abs(problem_->reading.constant) + std::abs(bound);
        for (int row = 0; row < std::ssize(plans_); ++row) {
            if (collector_.deadline().passed()) return;
            prices_.quote_usual(problem_->rows[row], quoted_);
            const double least = planner_.bound(row, quoted_);
            bound += least;
            magnitude += std::abs(least);
        }
        const bool is_weak =
            2 * bound < std::min(best_cost_, static_cast<double>(collector_.cutoff()));
        next_bound_ = spent() + (is_weak ? 30 : 9) * (spent() - before);
        bound -= 1e-6 + 1e-9 * magnitude;  // far more than doubles can have lost
        if (magnitude < 1e15) collector_.raise_bound(static_cast<Value>(std::ceil(bound)));
    }

    Collector& collector_;
    std::unique_ptr<const Problem> problem_;
    Random random_;
    Planner planner_;
    Prices prices_;
    std::vector<Plan> plans_;  // by row
    std::vector<int> order_;
    std::size_t next_ = 0, invalid_rows_;
    double cost_of_rows_ = 0;
    Plan trial_;
    std::vector<double> quoted_;
    double age_ = 0, length_ = 1;  // of this cycle, in sweeps
    std::vector<Value> best_;      // by cell, until it is handed in
    double best_cost_ = std::numeric_limits<double>::infinity(), accepted_cost_ = best_cost_;
    std::optional<Completion> completion_;
    double check_, slots_ = 0;
    double other_work_, next_offer_ = 0, next_bound_ = 0;
    Stats stats_{.solver = "pricing"};
};

}  // namespace

}  // namespace bezzel::pricing

namespace bezzel {

std::unique_ptr<Search> make_pricing_search(Collector& collector, std::uint64_t seed) {
    if (collector.goal() != Goal::one || !pricing::may_have_rows(collector.model())) return nullptr;
    auto problem = pricing::problem_of(collector.model(), collector.deadline());
    if (!problem) return nullptr;
    return std::make_unique<pricing::PricingSearch>(collector, seed, std::move(problem));
}

}  // namespace bezzel
