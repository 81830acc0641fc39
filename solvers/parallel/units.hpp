// A long count, cut into numbered units whose results add up. Anything that shares out work
// (threads, checkpoints, shards, ranks) needs only this view of a job.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <bezzel/csp/count.hpp>
#include <bezzel/csp/deadline.hpp>

namespace bezzel {

/// The number of a unit, from 0.
using UnitIndex = std::uint64_t;

/// Computes units, in any order. It is fastest on consecutive ones, since it may keep tables that
/// neighbours share. It holds one thread's memory and must not outlive its job.
class UnitWorker {
public:
    virtual ~UnitWorker() = default;

    /// The unit's share of the sum, or nothing if the deadline passed first.
    virtual std::optional<Count> run(UnitIndex unit, const Deadline& deadline) = 0;
};

/// The units depend only on the problem, never on the machine or the number of threads.
/// Any thread may call any of these functions.
class UnitJob {
public:
    virtual ~UnitJob() = default;

    [[nodiscard]] virtual UnitIndex unit_count() const = 0;

    /// An estimate of the unit's cost, in a scale of the job's own.
    [[nodiscard]] virtual double work(UnitIndex /*unit*/) const { return 1; }
    /// The sum of `work` over all units, which may be too many to visit.
    [[nodiscard]] virtual double total_work() const { return static_cast<double>(unit_count()); }

    /// Whether the whole job takes too little time to be worth starting a thread.
    [[nodiscard]] virtual bool is_brief() const { return false; }

    [[nodiscard]] virtual std::unique_ptr<UnitWorker> make_worker() const = 0;

    /// Turns the sum over all units into the answer.
    [[nodiscard]] virtual Count finish(Count sum) const { return sum; }
};

/// Is told the fraction of the work done, from 0 to 1, by one thread at a time.
using ProgressCallback = std::function<void(double)>;

struct UnitOptions {
    int threads = 0;  ///< 0 means one for each core.
    Deadline deadline = Deadline();
    ProgressCallback progress;  ///< Called after each unit, so it should be cheap.
};

/// Runs every unit and returns the job's answer, or nothing if the deadline passed first.
/// The calling thread is one of the workers. An exception in any of them is rethrown here.
std::optional<Count> run_units(const UnitJob& job, const UnitOptions& options = {});

}  // namespace bezzel
