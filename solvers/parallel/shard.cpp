#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/shard.hpp>

namespace bezzel {
namespace {

/// Changing this, or the deal, changes what the shards hold.
constexpr UnitIndex least_rounds = 256;

class ShardWorker final : public UnitWorker {
public:
    ShardWorker(const Shard& shard, std::unique_ptr<UnitWorker> inner)
        : shard_(shard), inner_(std::move(inner)) {}

    std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
        return inner_->run(shard_.in_whole(unit), deadline);
    }

private:
    const Shard& shard_;
    std::unique_ptr<UnitWorker> inner_;
};

}  // namespace

Shard::Shard(const UnitJob& whole, std::uint64_t index, std::uint64_t count)
    : whole_(whole), index_(index), count_(count) {
    if (index < 1 || index > count)
        throw Error(fmt::format("there is no shard {} of {}", index, count));
    const UnitIndex units = whole.unit_count();
    run_length_ = std::max<UnitIndex>(1, units / count / least_rounds);
    unit_count_ = units / (count * run_length_) * run_length_;
    const UnitIndex last_run = in_whole(unit_count_);  // the last round may not go all the way
    if (last_run < units) unit_count_ += std::min(run_length_, units - last_run);
}

UnitIndex Shard::in_whole(UnitIndex unit) const {
    const UnitIndex round = unit / run_length_;
    return (round * count_ + index_ - 1) * run_length_ + unit % run_length_;
}

std::string Shard::identity() const {
    return fmt::format("shard {}/{} of {} units of {}", index_, count_, whole_.unit_count(),
                       whole_.identity());
}

double Shard::work(UnitIndex unit) const { return whole_.work(in_whole(unit)); }

double Shard::total_work() const { return whole_.total_work() / static_cast<double>(count_); }

std::unique_ptr<UnitWorker> Shard::make_worker() const {
    return std::make_unique<ShardWorker>(*this, whole_.make_worker());
}

}  // namespace bezzel
