// A long count, cut into numbered units whose results add up. Anything that shares out work
// (threads, checkpoints, shards, ranks) needs only this view of a job.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/csp/runtime/threads.hpp>

namespace bezzel {

class Cluster;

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

    /// One line that names the problem and the way it is cut. Two jobs with the same identity and
    /// number of units must have the same units. Checkpoints, shards and ranks need it.
    [[nodiscard]] virtual std::string identity() const;

    /// An estimate of the unit's cost, in a scale of the job's own.
    [[nodiscard]] virtual double work(UnitIndex /*unit*/) const { return 1; }
    /// The sum of `work` over all units, which may be too many to visit.
    [[nodiscard]] virtual double total_work() const { return static_cast<double>(unit_count()); }

    /// Whether the whole job takes too little time to be worth starting a thread.
    [[nodiscard]] virtual bool is_brief() const { return false; }

    /// Whether the units must be started in the order of their numbers.
    [[nodiscard]] virtual bool keeps_order() const { return false; }

    [[nodiscard]] virtual std::unique_ptr<UnitWorker> make_worker() const = 0;

    /// The answer is the sum over all units, divided by this.
    [[nodiscard]] virtual unsigned divisor() const { return 1; }
};

/// Is told the fraction of the work done, from 0 to 1, by one thread at a time.
using ProgressCallback = std::function<void(double)>;

struct UnitOptions {
    int threads = 0;  ///< 0 means one for each core.
    Deadline deadline = Deadline();
    ProgressCallback progress;  ///< Called after each unit, so it should be cheap.
    /// A file that keeps the finished units, and from which a later run resumes. Empty for none.
    std::string checkpoint;
    /// Shares the units among these ranks. Only rank 0 gets an answer and uses the checkpoint.
    Cluster* cluster = nullptr;
};

/// Runs every unit and returns the job's answer, or nothing if the deadline passed first.
/// An exception on any thread stops the others and is rethrown here.
std::optional<Count> run_units(const UnitJob& job, const UnitOptions& options = {});

}  // namespace bezzel
