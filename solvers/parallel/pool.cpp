#include <algorithm>

#include <bezzel/solvers/parallel/pool.hpp>

namespace bezzel {

void work_through(const UnitJob& job, const UnitExchange& exchange, const Deadline& deadline) {
    std::unique_ptr<UnitWorker> worker;
    for (Stretch units = exchange({}, 0); units.size() > 0;) {
        Count sum = 0;
        for (UnitIndex unit = units.begin; unit < units.end; ++unit) {
            if (deadline.passed()) return;
            if (!worker) worker = job.make_worker();
            const std::optional<Count> share = worker->run(unit, deadline);
            if (!share) return;
            sum += *share;
        }
        units = exchange(units, sum);
    }
}

UnitPool::UnitPool(const UnitJob& job, Tally start, ProgressCallback progress)
    : job_(job),
      progress_(std::move(progress)),
      tally_(std::move(start)),
      unclaimed_(tally_.missing(job.unit_count())) {
    for (const Stretch units : unclaimed_) work_to_do_ += work_of(units);
    std::ranges::reverse(unclaimed_);
}

Stretch UnitPool::exchange(std::uint64_t taker, Stretch finished, Count sum, UnitIndex most) {
    const std::scoped_lock lock(mutex_);
    tally_.add(finished, sum);
    if (progress_ && finished.size() > 0) {
        work_done_ += work_of(finished);
        const bool all_done = tally_.finished() == job_.unit_count();
        progress_(all_done ? 1.0 : std::min(1.0, work_done_ / work_to_do_));
    }
    Stretch& own = claimed_[job_.keeps_order() ? 0 : taker];
    if (own.size() == 0) refill(own);
    const Stretch next{own.begin, own.begin + std::min(most, own.size())};
    own.begin = next.end;
    return next;
}

void UnitPool::refill(Stretch& own) {
    if (!unclaimed_.empty()) {
        own = unclaimed_.back();
        unclaimed_.pop_back();
        return;
    }
    const auto size = [](const auto& claim) { return claim.second.size(); };
    Stretch& longest = std::ranges::max_element(claimed_, {}, size)->second;
    if (longest.size() == 0) return;
    own = {longest.begin + longest.size() / 2, longest.end};
    longest.end = own.begin;
}

/// A long stretch is judged by a sample.
double UnitPool::work_of(Stretch units) const {
    if (units.size() == job_.unit_count()) return job_.total_work();
    const UnitIndex samples = std::min<UnitIndex>(units.size(), 1024);
    double work = 0;
    for (UnitIndex i = 0; i < samples; ++i)
        work += job_.work(units.begin + i * units.size() / samples);
    return work * static_cast<double>(units.size()) / static_cast<double>(samples);
}

Tally UnitPool::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

}  // namespace bezzel
