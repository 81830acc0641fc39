#include <utility>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

Collector::Collector(const Model& model, const Options& options, Goal goal,
                     SolutionCallback callback)
    : model_(model),
      options_(options),
      goal_(goal),
      callback_(std::move(callback)),
      relay_(options.stop, [this] { stop(); }),
      deadline_(options.time_limit, stop_.get_token()),
      offered_(model) {
    if (optimising() && !model.later_objectives().empty())
        throw Error("this search takes one objective; only solve() takes several in order of rank");
    if (optimising()) bound_ = model.bounds(model.objective()->cost).min;
    if (options.limit == 0U) count_up(0);
}

bool Collector::add_count(Count count) {
    const std::scoped_lock lock(mutex_);
    return count_up(count);
}

bool Collector::accept() {
    if (full_) return false;
    if (const auto broken = model_.violation(offered_.values())) {
        throw std::logic_error("a solver offered a solution that breaks " + *broken);
    }
    if (optimising()) {
        const Value cost = offered_[model_.objective()->cost];
        if (cost > cutoff()) return true;  // another search got there first
        gains_[std::this_thread::get_id()].cost +=
            best_ ? static_cast<double>(cutoff() + 1 - cost) : 1;
        cutoff_ = cost - 1;
    }
    if (goal_ == Goal::one) best_ = offered_;
    has_solution_ = true;
    if (callback_) callback_(offered_);
    if (optimising()) report(&offered_);
    return count_up(1) && !stop_.stop_requested();
}

bool Collector::count_up(Count count) {
    count_ += count;
    const std::optional<std::uint64_t> limit =
        goal_ == Goal::one && !optimising() ? 1 : options_.limit;
    if (limit && count_ >= *limit) {
        count_ = *limit;
        full_ = true;
        stop();
    }
    return !full_;
}

std::vector<Value> Collector::best() const {
    const std::scoped_lock lock(mutex_);
    return best_ ? std::vector(best_->values().begin(), best_->values().end())
                 : std::vector<Value>();
}

void Collector::raise_bound(Value cost) {
    const std::scoped_lock lock(mutex_);
    cost = std::min(cost, cutoff() + 1);
    if (!optimising() || cost <= bound_) return;
    gains_[std::this_thread::get_id()].bound += static_cast<double>(cost - bound_);
    bound_ = cost;
    report(nullptr);
}

Value Collector::bound() const {
    const std::scoped_lock lock(mutex_);
    return bound_;
}

Collector::Gain Collector::take_gain() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(gains_[std::this_thread::get_id()], {});
}

void Collector::report(const Solution* improved) {
    const Objective& objective = *model_.objective();
    Progress progress{improved, std::nullopt, objective.shown(bound_), deadline_.elapsed()};
    if (best_) progress.objective = objective.shown(cutoff() + 1);
    if (best_ && (bound_ > cutoff() || progress.gap() <= options_.gap)) stop();
    if (options_.on_progress) options_.on_progress(progress);
}

Result Collector::finish(bool exhausted, Stats stats) const {
    const std::scoped_lock lock(mutex_);
    stats.seconds = deadline_.elapsed();
    Result result{.solution = best_, .count = count_, .stats = std::move(stats)};
    if (goal_ != Goal::one) {
        // Stopping at the limit answers the question; being cut short does not.
        if (full_ && count_ > 0) result.status = Status::solved;
        if (exhausted && !full_) result.status = Status::complete;
        return result;
    }
    if (best_) result.status = Status::solved;
    if (!best_ && exhausted) result.status = Status::unsatisfiable;
    if (optimising() && result.status != Status::unsatisfiable) {
        const Objective& objective = *model_.objective();
        const bool proved = best_ && (exhausted || bound_ > cutoff());
        if (proved) result.status = Status::optimal;
        if (best_) result.objective = objective.shown(cutoff() + 1);
        result.bound = proved ? result.objective : objective.shown(bound_);
    }
    return result;
}

}  // namespace bezzel
