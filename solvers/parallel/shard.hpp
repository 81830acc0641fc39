// A shard is a fixed share of a job's units, for processes that cannot talk to each other.
//
// The units are dealt out like cards, so that costs even out with no need to know them. In a
// large job they go in runs, since a worker is fastest on consecutive units.

#pragma once

#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {

/// Itself a job, whose answer is its plain sum: the whole job's divisor is left to whoever adds the
/// shards up.
class Shard final : public UnitJob {
public:
    /// Number `index` of `count`, from 1. `whole` must outlive it.
    Shard(const UnitJob& whole, std::uint64_t index, std::uint64_t count);

    [[nodiscard]] UnitIndex unit_count() const override { return unit_count_; }
    [[nodiscard]] std::string identity() const override;
    [[nodiscard]] double work(UnitIndex unit) const override;
    [[nodiscard]] double total_work() const override;
    [[nodiscard]] bool is_brief() const override { return whole_.is_brief(); }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override;

    /// The number that one of its units has in the whole job.
    [[nodiscard]] UnitIndex in_whole(UnitIndex unit) const;

private:
    const UnitJob& whole_;
    std::uint64_t index_;
    std::uint64_t count_;
    UnitIndex run_length_ = 1;
    UnitIndex unit_count_ = 0;
};

}  // namespace bezzel
