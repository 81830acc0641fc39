#include <cmath>
#include <numeric>

#include <bezzel/csp/propagation/completion.hpp>
#include <bezzel/solvers/pricing/bound.hpp>
#include <bezzel/solvers/pricing/glance.hpp>
#include <bezzel/solvers/pricing/search.hpp>

namespace bezzel {

namespace pricing {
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
    PricingSearch(Collector& collector, std::uint64_t seed, std::shared_ptr<const Problem> problem,
                  std::shared_ptr<Sweeps> sweeps)
        : collector_(collector),
          problem_(std::move(problem)),
          sweeps_(std::move(sweeps)),
          planner_(*problem_, seed),
          check_(work_of_checking(collector.model())),
          other_work_(checks_to_read * check_) {}

    Outcome run(std::uint64_t work) override {
        for (const double end = spent() + static_cast<double>(work); spent() < end;) {
            if (collector_.deadline().passed()) {
                hand_in();
                return Outcome::stopped;
            }
            other_work_ += sweeps_->hand_out(job_);
            // If a row has no valid plan, there is no solution, which is for others to prove.
            const bool is_possible = planner_.improve(job_);
            other_work_ += sweeps_->take_back(job_);
            ++stats_.nodes;
            const bool is_due = spent() > next_offer_ && (job_.ends_sweep || spent() >= end);
            if (!is_possible || (is_due && !hand_in())) return Outcome::stopped;
            if (job_.ends_cycle) end_cycle();
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] bool is_close() const override {
        const auto best = static_cast<double>(collector_.cutoff() + 1);
        return problem_->has_exact_cost && own_best_ <= best + std::abs(best) / 100;
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return static_cast<std::uint64_t>(spent());
    }

private:
    static constexpr double checks_to_read = 20, checks_to_offer = 3;
    /// After an offer or a bound, so many times its work go into planning. After a bound that is
    /// less than half the cost, more.
    static constexpr double pause = 9, pause_after_weak_bound = 30;

    [[nodiscard]] double spent() const {
        return planner_.work() + other_work_ +
               (completion_ ? static_cast<double>(completion_->work()) : 0);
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

    /// False if the search should end.
    bool hand_in() {
        Sweeps::Best best = sweeps_->take_best();
        if (best.symbols.empty()) return true;
        const Value cutoff = collector_.cutoff();
        if (problem_->has_exact_cost && best.cost > static_cast<double>(cutoff) + 0.5) {
            own_best_ = best.cost;
            return true;
        }
        const double before = spent();
        const std::vector<Value> values = values_at(std::move(best.symbols));
        other_work_ += checks_to_offer * check_;
        const bool goes_on =
            collector_.model().violation(values) ? complete(values) : collector_.offer(values);
        if (collector_.cutoff() < cutoff) {
            own_best_ = best.cost;
        } else {
            sweeps_->look_below(own_best_);  // one that the model refused must not bar others
        }
        next_offer_ = spent() + pause * (spent() - before);
        return goes_on;
    }

    void end_cycle() {
        ++stats_.restarts;
        const double before = spent();
        if (!collector_.optimising() || !problem_->has_exact_cost || before < next_bound_) return;
        const std::optional<Value> bound =
            lower_bound(*problem_, sweeps_->duals(), planner_, collector_.deadline());
        if (bound) collector_.raise_bound(*bound);
        const bool is_weak = !bound || 2 * *bound < collector_.cutoff();
        next_bound_ = spent() + (is_weak ? pause_after_weak_bound : pause) * (spent() - before);
    }

    Collector& collector_;
    std::shared_ptr<const Problem> problem_;
    std::shared_ptr<Sweeps> sweeps_;
    Planner planner_;
    Job job_;
    std::optional<Completion> completion_;
    double own_best_ = std::numeric_limits<double>::infinity();
    double check_, other_work_, next_offer_ = 0, next_bound_ = 0;
    Stats stats_{.solver = "pricing"};
};

}  // namespace
}  // namespace pricing

std::unique_ptr<Search> PricingSearches::make(std::uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    const Model& model = collector_.model();
    if (!std::exchange(is_read_, true) && collector_.goal() == Goal::one &&
        pricing::may_have_rows(model))
        problem_ = pricing::problem_of(model, collector_.deadline());
    if (!problem_) return nullptr;
    Random random(seed);
    if (!sweeps_ || !sweeps_->admit())
        sweeps_ = std::make_shared<pricing::Sweeps>(problem_, random.next());
    return std::make_unique<pricing::PricingSearch>(collector_, random.next(), problem_, sweeps_);
}

}  // namespace bezzel
