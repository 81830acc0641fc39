// Asks again and again for a packing that costs less than the best: it closes the bins that this
// cost rules out, and squeezes the items into the others. Where that takes a while, dives take
// turns with it, and their linear program raises the bound. The squeeze also mends what a dive's
// packing does to the side constraints.

#include <array>
#include <numeric>

#include <bezzel/csp/propagation/packing/estimates.hpp>
#include <bezzel/solvers/packing/arranging.hpp>
#include <bezzel/solvers/packing/methods.hpp>
#include <bezzel/solvers/packing/offering.hpp>
#include <bezzel/solvers/packing/squeeze.hpp>

namespace bezzel::packing {
namespace {

std::vector<bool> packed_items(const Choices& choices, const Bins& bins) {
    std::vector<bool> is_packed;
    for (const Domain& values : choices.items) is_packed.push_back(values.size() == 1);
    for (const int item : bins.items) is_packed[item] = true;
    return is_packed;
}

class BinSearch final : public Search {
public:
    BinSearch(Collector& collector, std::uint64_t seed, const Choices& choices, Bins bins)
        : collector_(collector),
          bins_(std::move(bins)),
          offering_(collector, choices, packed_items(choices, bins_)),
          sides_(choices, bins_.totals, packed_items(choices, bins_)),
          squeeze_(choices, bins_, sides_, seed),
          dive_(bins_.sizes, seed + 1),
          random_(seed + 2),
          bin_of_(bins_.items.size(), -1) {
        // The items that may go into the fewest bins come first, and then the model's own order.
        for (const int item : bins_.items)
            priority_.push_back(choices.items[item].size() * std::ssize(choices.items) + item);
        if (!sides_.empty()) std::swap(numberings_[0], numberings_[1]);
        if (collector.optimising()) bound_ = std::max(collector.bound(), bins_.base);
    }

    Outcome run(std::uint64_t work) override {
        for (const std::uint64_t end = work_ + work; work_ < end;) {
            const Value wanted = wanted_cost(collector_);
            if (bound_ > wanted) return Outcome::exhausted;
            if (offering_.is_over() || (bins_.step == 0 && collector_.has_solution()))
                return Outcome::stopped;
            if (wanted != wanted_ || (*cost_ < wanted && (*cost_ < bound_ || work_ > leap_ends_))) {
                leap_from(wanted);
            } else if (is_loaded_ && squeeze_.fits()) {
                offer();
            } else if (can_dive_ && squeezing_ahead_ > 0) {
                dive();
            } else {
                squeeze();
            }
        }
        return Outcome::paused;
    }

    [[nodiscard]] bool is_close() const override { return offering_.leads(); }
    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }

private:
    void raise_bound(const Worth& worth) {
        bound_ = bins_.least_cost(worth, bound_, *cost_);
        collector_.raise_bound(bound_);
        work_ += bins_.bins.size() / 2;
    }

    /// The items' total size, the largest item, and the number of bins each give a bound.
    void raise_bound_by_sizes(const Supply& supply) {
        const std::vector<Value> sizes(bins_.sizes.cbegin(),
                                       std::ranges::find(std::as_const(bins_.sizes), 0));
        if (sizes.empty()) return;
        raise_bound({std::reduce(sizes.begin(), sizes.end()), std::identity()});
        raise_bound({1, [&](Value capacity) { return capacity >= sizes[0] ? 1 : 0; }});
        if (supply.classes.empty()) return;
        raise_bound({least_bins(sizes, supply.classes.back().capacity), [](Value) { return 1; }});
    }

    /// Loading a packing takes as long as many steps. So while better ones come easily, it asks for
    /// more and more at once, and where that is slow to come it goes back to asking for less.
    void leap_from(Value wanted) {
        constexpr std::uint64_t loads_per_leap = 4;
        const bool has_gained = std::exchange(wanted_, wanted) != wanted;
        const bool was_easy = has_gained && collector_.has_solution() && work_ <= leap_ends_;
        leap_ = std::min(was_easy ? 2 * leap_ + bins_.step : leap_ / 4, wanted - bound_);
        if (leap_ < bins_.step) leap_ = 0;
        const std::uint64_t before = work_;
        aim_at(wanted - leap_);
        leap_ends_ = work_ + loads_per_leap * (work_ - before);
    }

    void aim_at(Value cost) {
        const std::optional<Value> before = std::exchange(cost_, cost);
        const Supply supply = bins_.supply_at(cost);
        can_dive_ = dive_.aim_at(supply);
        if (!before) {
            raise_bound_by_sizes(supply);
        } else {
            if (is_loaded_) bin_of_ = squeeze_.bin_of();
            // So the bins that close are the emptiest.
            if (sides_.empty() && !bins_.is_restricted)
                bin_of_ = renumbered(bins_, *before, bin_of_, Numbering::by_load, priority_);
        }
        patience_ = 1000 + 20 * std::ssize(bins_.bins);
        const bool is_balancing = std::ranges::any_of(
            bins_.bins, [](const Bins::Bin& bin) { return !bin.limits.empty(); });
        load(before || is_balancing ? Fit::loosest : Fit::tightest);
    }

    /// Hands `bin_of_` to the squeeze. Items that cannot stay where they are get other bins.
    void load(Fit fit) {
        const std::vector<Interval> ranges = open_bins(bins_, *cost_, bin_of_, random_);
        std::vector<Value> capacities;
        for (const Interval range : ranges) capacities.push_back(range.max);
        for (int item = 0; item < std::ssize(bin_of_); ++item) {
            int& bin = bin_of_[item];
            if (bin >= 0 && (capacities[bin] < 0 || !squeeze_.allows(item, bin))) bin = -1;
        }
        std::uint64_t looks = 0;
        is_loaded_ = fit_items(bins_.sizes, capacities, fit, bin_of_, [&](int item, int bin) {
            ++looks;
            return squeeze_.allows(item, bin);
        });
        if (is_loaded_) squeeze_.load(bin_of_, ranges);
        steps_left_ = is_loaded_ ? patience_ : 0;
        work_ += 100 + looks + 3 * bin_of_.size() + 10 * ranges.size() + sides_.take_work();
    }

    /// A search that is slow to succeed seldom does, so it starts again, from an even spread.
    void squeeze() {
        const std::uint64_t before = work_;
        if (--steps_left_ >= 0) {
            work_ += squeeze_.step();
            ++stats_.nodes;
        } else {
            std::ranges::fill(bin_of_, -1);
            patience_ += patience_ / 32;
            load(Fit::loosest);
            ++stats_.restarts;
        }
        squeezing_ahead_ += static_cast<std::int64_t>(work_ - before);
    }

    /// Diving mostly succeeds soon or not at all, so its share falls.
    void dive() {
        constexpr std::int64_t long_work = 5'000'000;
        const auto work = static_cast<std::int64_t>(dive_.step());
        work_ += work;
        dived_ += work;
        squeezing_ahead_ -= work * std::min<std::int64_t>(1 + dived_ / long_work, 8);
        if (dive_.worth()) raise_bound(*dive_.worth());
        if (dive_.packing().empty()) return;
        bin_of_ = renumbered(bins_, *cost_, seated(bins_, *cost_, dive_.packing()),
                             Numbering::by_first_item, priority_);
        load(Fit::tightest);
        // If it breaks a side constraint, the squeeze needs time before the next one comes.
        if (!is_loaded_ || !squeeze_.fits()) squeezing_ahead_ -= dived_ / 2;
    }

    /// A model often has equal bins in some order, and that which served last is tried first.
    void offer() {
        for (Numbering& numbering : numberings_) {
            if (bins_.is_restricted && numbering != Numbering::as_it_is) continue;
            const std::vector<int> bin_of =
                renumbered(bins_, *cost_, squeeze_.bin_of(), numbering, priority_);
            const bool has_gained = offering_.offer(squeeze_.values_of(bin_of));
            work_ += offering_.take_work() + 10 * bins_.bins.size();
            if (has_gained) return std::swap(numbering, numberings_[0]);
        }
        bin_of_ = squeeze_.bin_of();
        if (!bins_.is_restricted)
            bin_of_ = renumbered(bins_, *cost_, bin_of_, Numbering::by_first_item, priority_);
        load(Fit::loosest);
        if (!is_loaded_ || !squeeze_.fits()) return;
        // It breaks a constraint that could not be read, so any other packing is worth a try.
        for (std::size_t k = 0; k <= random_.below(bin_of_.size()) / 4; ++k)
            std::swap(bin_of_[random_.below(bin_of_.size())],
                      bin_of_[random_.below(bin_of_.size())]);
        load(Fit::loosest);
    }

    Collector& collector_;
    Bins bins_;
    Offering offering_;
    Sides sides_;
    Squeeze squeeze_;
    Dive dive_;
    Random random_;
    std::vector<int> bin_of_;
    std::vector<Value> priority_;  // by item
    std::array<Numbering, 3> numberings_{Numbering::by_first_item, Numbering::as_it_is,
                                         Numbering::by_load};
    std::optional<Value> wanted_, cost_;  // it aims at the latter, which is a leap lower
    Value leap_ = 0;
    std::uint64_t leap_ends_ = 0;  // in work
    Value bound_ = 0;
    bool is_loaded_ = false, can_dive_ = false;
    std::int64_t patience_ = 0, steps_left_ = 0;
    std::int64_t squeezing_ahead_ = -50'000, dived_ = 0;  // in work
    std::uint64_t work_ = 0;
    Stats stats_{.solver = "bins"};
};

}  // namespace

std::unique_ptr<Search> make_bin_search(Collector& collector, std::uint64_t seed,
                                        const Choices& choices, Bins bins) {
    return std::make_unique<BinSearch>(collector, seed, choices, std::move(bins));
}

}  // namespace bezzel::packing
