// The thread pool behind run_units. Threads take the next unit as they fall idle, so units of
// unequal cost balance themselves.
#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {
namespace {

/// What the threads of one run share: the next unit to hand out and the sum so far.
class UnitPool {
public:
    UnitPool(const UnitJob& job, const UnitOptions& options) : job_(job), options_(options) {}

    /// One thread's whole life.
    void work() {
        try {
            const auto worker = job_.make_worker();
            while (const auto unit = take()) {
                const auto share = worker->run(*unit, options_.deadline);
                if (!share) return;
                record(*unit, *share);
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            failure_ = std::current_exception();
        }
    }

    /// To be called once every thread has ended.
    [[nodiscard]] std::optional<Count> result() const {
        if (failure_) std::rethrow_exception(failure_);
        if (finished_ < job_.unit_count()) return std::nullopt;
        return job_.finish(sum_);
    }

private:
    std::optional<UnitIndex> take() {
        const std::lock_guard lock(mutex_);
        if (failure_ || next_ == job_.unit_count() || options_.deadline.passed()) return {};
        return next_++;
    }

    void record(UnitIndex unit, Count share) {
        const std::lock_guard lock(mutex_);
        sum_ += share;
        ++finished_;
        if (!options_.progress) return;
        work_done_ += job_.work(unit);
        const bool all_done = finished_ == job_.unit_count();
        options_.progress(all_done ? 1.0 : std::min(1.0, work_done_ / job_.total_work()));
    }

    const UnitJob& job_;
    const UnitOptions& options_;
    std::mutex mutex_;
    UnitIndex next_ = 0;
    UnitIndex finished_ = 0;
    Count sum_ = 0;
    double work_done_ = 0;
    std::exception_ptr failure_;
};

UnitIndex threads_for(const UnitJob& job, int wanted) {
    if (job.unit_count() <= 1) return 1;
    const UnitIndex threads = wanted > 0 ? wanted : std::thread::hardware_concurrency();
    return std::clamp<UnitIndex>(threads, 1, job.unit_count());
}

}  // namespace

std::optional<Count> run_units(const UnitJob& job, const UnitOptions& options) {
    UnitPool pool(job, options);
    {
        std::vector<std::jthread> helpers(threads_for(job, options.threads) - 1);
        for (auto& helper : helpers) helper = std::jthread([&pool] { pool.work(); });
        pool.work();
    }
    return pool.result();
}

}  // namespace bezzel
