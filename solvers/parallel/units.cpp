// Puts the pieces of a run together. The units are worked on by a crew of threads, while the
// calling thread watches the deadline and serves any other ranks.

#include <algorithm>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>
#include <bezzel/solvers/parallel/crew.hpp>
#include <bezzel/solvers/parallel/pool.hpp>
#include <bezzel/solvers/parallel/remote_units.hpp>

namespace bezzel {
namespace {

using namespace std::chrono_literals;

int threads_for(const UnitJob& job, int wanted) {
    if (job.unit_count() <= 1 || job.is_brief()) return 1;
    return static_cast<int>(std::min<UnitIndex>(thread_count(wanted), job.unit_count()));
}

void work_from_pool(const UnitJob& job, UnitPool& pool, int thread, const Deadline& deadline) {
    const auto exchange = [&](Stretch done, Count sum) { return pool.exchange(thread, done, sum); };
    work_through(job, exchange, deadline);
}

/// Has a thread of its own, so that neither a long unit nor a slow disk holds the other up.
void keep_saving(Checkpoint& checkpoint, const UnitPool& pool, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    for (bool last = false; !last;) {
        last = sleeper.wait_for(lock, stop, 400ms, [&] { return stop.stop_requested(); });
        checkpoint.save(pool.tally());
    }
}

void supervise(const UnitJob& job, const UnitOptions& options, UnitPool& pool,
               Checkpoint* checkpoint) {
    Crew saver(checkpoint != nullptr ? 1 : 0,
               [&](int, const std::stop_token& stop) { keep_saving(*checkpoint, pool, stop); });
    {
        Crew workers(
            threads_for(job, options.threads), [&](int thread, const std::stop_token& stop) {
                work_from_pool(job, pool, thread, Deadline(options.deadline.remaining(), stop));
            });
        std::optional<UnitServer> server;
        if (options.cluster != nullptr) server.emplace(*options.cluster, job, pool);
        for (bool working = true; working || (server && !server->all_have_left());) {
            const bool was_busy = server && server->serve();
            const std::chrono::microseconds nap = was_busy ? 0us : server ? 500us : 5ms;
            if (!working) std::this_thread::sleep_for(nap);
            working = !workers.wait(nap);
            static_cast<void>(saver.wait(0us));  // throws if it could not save
            if (options.deadline.passed() || (server && server->one_gave_up())) {
                workers.stop();
                if (server) server->dismiss_all();
            }
        }
    }
    saver.stop();
    while (!saver.wait(1s)) {
    }
}

}  // namespace

std::string UnitJob::identity() const {
    throw Error("this job cannot be saved, or shared among processes");
}

std::optional<Count> run_units(const UnitJob& job, const UnitOptions& options) {
    const int threads = threads_for(job, options.threads);
    if (options.cluster != nullptr && options.cluster->rank() > 0) {
        work_for_rank_zero(*options.cluster, job, threads, options.deadline);
        return std::nullopt;
    }
    std::optional<Checkpoint> checkpoint;
    if (!options.checkpoint.empty()) checkpoint.emplace(options.checkpoint, job);
    UnitPool pool(job, checkpoint ? checkpoint->saved() : Tally(), options.progress);
    if (threads == 1 && !checkpoint && options.cluster == nullptr) {
        work_from_pool(job, pool, 0, options.deadline);
    } else {
        supervise(job, options, pool, checkpoint ? &*checkpoint : nullptr);
    }
    const Tally tally = pool.tally();
    if (tally.finished() < job.unit_count()) return std::nullopt;
    return tally.sum() / job.divisor();
}

}  // namespace bezzel
