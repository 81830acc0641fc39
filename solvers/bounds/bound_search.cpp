// Destructive bounds (Klein and Scholl, "Computing lower bounds by destructive improvement", 1999).
//
// Assume that the cost is at most a little above its bound. That is far tighter than the best
// solution, so propagation is strong and a refutation comes soon; it raises the bound. The target
// is an assumption of one learning search, so what one step has learnt serves the next.
//
// The work of a refutation grows exponentially with the target. The step is kept at a length where
// each costs a fair part of all before it: shorter ones repeat work, and a longer one may not end.

#include <bezzel/solvers/bounds/bound_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>

namespace bezzel {

namespace {

class BoundSearch final : public Search {
public:
    explicit BoundSearch(Collector& collector) : collector_(collector) {}

    Outcome run(std::uint64_t work) override {
        if (!collector_.has_solution()) return Outcome::paused;
        const std::uint64_t end = spent() + work;
        if (!learner_) start();
        if (collector_.bound() > target_) aim();  // another search has passed it
        while (spent() < end) {
            const Outcome outcome = learner_->run(std::min(end, overdue_at_) - spent());
            if (outcome == Outcome::stopped) return outcome;
            if (outcome == Outcome::exhausted) {
                if (learner_->core().empty()) return outcome;
                advance();
            } else if (spent() >= overdue_at_) {
                step_ = (step_ + 3) / 4;
                aim();
            }
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override {
        if (!learner_) return {};
        Stats stats = learner_->stats();
        stats.solver = "bounds";
        return stats;
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return spent(); }

private:
    // The work of a step, as a part of all the work before it.
    static constexpr double cheap = 0.2, dear = 0.6, overdue = 1.5;
    static constexpr double least_work = 100'000;  // steps below this are too short to compare

    [[nodiscard]] std::uint64_t spent() const { return learner_ ? *learner_->work() : 0; }
    [[nodiscard]] Var cost() { return learner_->engine().cost(); }

    void start() {
        learner_.emplace(collector_, 0, nullptr, LearnerSetup{.relaxation = false});
        constexpr Value first_steps = 16;  // to the best solution
        step_ = (collector_.cutoff() - collector_.bound()) / first_steps;
        aim();
    }

    /// The target is refuted.
    void advance() {
        collector_.raise_bound(std::max(target_ + 1, learner_->engine().store().root_min(cost())));
        const double part = static_cast<double>(spent() - aimed_at_) / work_before();
        if (part < cheap) step_ += (step_ + 1) / 2;
        if (part > dear) step_ -= step_ / 3;
        aim();
    }

    /// The target stays in the lower half of the gap, since the main search works on its top.
    void aim() {
        const Value bound = collector_.bound();
        step_ = std::max<Value>(std::min(step_, (collector_.cutoff() - bound) / 2), 1);
        target_ = bound + step_ - 1;
        learner_->assume({cost() <= target_});
        aimed_at_ = spent();
        overdue_at_ = step_ == 1 ? unlimited_work
                                 : spent() + static_cast<std::uint64_t>(overdue * work_before());
    }

    [[nodiscard]] double work_before() const { return least_work + static_cast<double>(aimed_at_); }

    Collector& collector_;
    std::optional<Learner> learner_;
    Value step_ = 1, target_ = 0;
    std::uint64_t aimed_at_ = 0, overdue_at_ = 0;  // in work
};

}  // namespace

std::unique_ptr<Search> make_bound_search(Collector& collector) {
    return collector.optimising() ? std::make_unique<BoundSearch>(collector) : nullptr;
}

}  // namespace bezzel
