// The thread pool behind run_units. Each thread works through a stretch of consecutive units, and
// one that falls idle takes the far half of the longest stretch left, so unequal costs even out.
#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {
namespace {

struct Stretch {
    UnitIndex next = 0;
    UnitIndex end = 0;

    [[nodiscard]] UnitIndex size() const { return end - next; }
};

/// What the threads of one run share: the units left and the sum so far.
class UnitPool {
public:
    UnitPool(const UnitJob& job, const UnitOptions& options, std::size_t threads)
        : job_(job), options_(options), stretches_(threads) {
        stretches_[0].end = job.unit_count();
    }

    /// One thread's whole life.
    void work(std::size_t thread) {
        try {
            const auto worker = job_.make_worker();
            while (const auto unit = take(stretches_[thread])) {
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
    std::optional<UnitIndex> take(Stretch& own) {
        const std::lock_guard lock(mutex_);
        if (failure_ || options_.deadline.passed()) return std::nullopt;
        if (own.size() == 0) {
            Stretch& longest = *std::max_element(
                stretches_.begin(), stretches_.end(),
                [](const Stretch& a, const Stretch& b) { return a.size() < b.size(); });
            if (longest.size() == 0) return std::nullopt;
            own = {longest.next + longest.size() / 2, longest.end};
            longest.end = own.next;
        }
        return own.next++;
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
    std::vector<Stretch> stretches_;  ///< By thread.
    UnitIndex finished_ = 0;
    Count sum_ = 0;
    double work_done_ = 0;
    std::exception_ptr failure_;
};

std::size_t threads_for(const UnitJob& job, int wanted) {
    if (job.unit_count() <= 1 || job.is_brief()) return 1;
    const UnitIndex threads = wanted > 0 ? wanted : std::thread::hardware_concurrency();
    return std::clamp<UnitIndex>(threads, 1, job.unit_count());
}

}  // namespace

std::optional<Count> run_units(const UnitJob& job, const UnitOptions& options) {
    const std::size_t threads = threads_for(job, options.threads);
    UnitPool pool(job, options, threads);
    {
        std::vector<std::jthread> helpers;
        for (std::size_t thread = 1; thread < threads; ++thread) {
            helpers.emplace_back([&pool, thread] { pool.work(thread); });
        }
        pool.work(0);
    }
    return pool.result();
}

}  // namespace bezzel
