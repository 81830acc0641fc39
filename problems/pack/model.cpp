// One variable an item. Bins are numbered as they first appear among the items, largest first, so
// the i-th of those is in one of the first i bins.

#include <map>
#include <numeric>

#include <fmt/core.h>

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/pack/dive.hpp>
#include <bezzel/problems/pack/model.hpp>
#include <bezzel/problems/pack/squeeze.hpp>

namespace bezzel::pack {
namespace {

/// What the model and its heuristic share. Items are numbered from the largest down.
struct Layout {
    std::vector<Value> sizes;
    Value capacity;
    std::vector<int> first_packing;
    Vars bin_of;
    Var count;
};

/// Puts each item into the fullest bin that has room for it.
std::vector<int> best_fit(const std::vector<Value>& sizes, Value capacity) {
    std::multimap<Value, int> by_room;
    std::vector<int> bin_of;
    for (const Value size : sizes) {
        auto bin = by_room.lower_bound(size);
        if (bin == by_room.end()) bin = by_room.emplace(capacity, by_room.size());
        const auto [room, number] = *bin;
        by_room.erase(bin);
        by_room.emplace(room - size, number);
        bin_of.push_back(number);
    }
    return bin_of;
}

/// Offers the first packing, and then squeezes out one bin after another. Where that takes a
/// while, dives take turns with it.
class FewerBins final : public Search {
public:
    FewerBins(Collector& collector, std::uint64_t seed, const Layout& layout)
        : collector_(collector),
          layout_(layout),
          squeeze_(layout.sizes, layout.capacity, layout.first_packing, seed),
          dive_(Dive::make(layout.sizes, layout.capacity, seed)) {}

    Outcome run(std::uint64_t work) override {
        // The general search keeps books on every item and bin; past this size it gets no turn.
        constexpr Value most_pairs = 4'000'000;
        const Interval range = collector_.model().bounds(layout_.count);
        const bool alone = std::ssize(layout_.sizes) * range.max > most_pairs;
        Outcome outcome = take_turn(work, range);
        while (alone && outcome == Outcome::paused)
            outcome = collector_.deadline().passed() ? Outcome::stopped : take_turn(work, range);
        return outcome;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    Outcome take_turn(std::uint64_t work, Interval range) {
        constexpr std::int64_t looks_per_unit = 40;
        for (auto left = static_cast<std::int64_t>(work) * looks_per_unit; left > 0;) {
            const Value wanted = std::min(range.max, collector_.cutoff());
            if (wanted < range.min) return Outcome::stopped;
            if (!squeeze_.fits() && dive_ && squeezing_ahead_ > 0) {
                if (!dive(wanted, left)) return Outcome::stopped;
            } else if (!squeeze_.fits()) {
                const std::int64_t effort = 50 + squeeze_.step();
                left -= effort;
                squeezing_ahead_ += effort;
                ++stats_.nodes;
            } else if (squeeze_.bin_count() > wanted) {
                squeeze_.drop_a_bin();
                left -= 4 * std::ssize(layout_.sizes);
            } else if (!offer(squeeze_.bin_of())) {
                return Outcome::stopped;
            }
        }
        return Outcome::paused;
    }

    /// Diving mostly succeeds soon or not at all, so its share falls. False to end the search.
    bool dive(Value wanted, std::int64_t& effort_left) {
        constexpr std::int64_t long_effort = 100'000'000;
        const std::int64_t effort = dive_->step(wanted) / 4;
        effort_left -= effort;
        dived_ += effort;
        squeezing_ahead_ -= effort * std::min<std::int64_t>(1 + dived_ / long_effort, 8);
        collector_.raise_bound(dive_->least_bins());
        const std::vector<int> packing = dive_->take_packing();
        return packing.empty() || offer(packing);
    }

    bool offer(const std::vector<int>& bin_of) {
        std::vector<Value> values(collector_.model().variable_count());
        std::vector<Value> renamed(bin_of.size(), -1);
        Value used = 0;
        for (std::size_t item = 0; item < bin_of.size(); ++item) {
            Value& bin = renamed[bin_of[item]];
            if (bin < 0) bin = used++;
            values[layout_.bin_of[item].index()] = bin;
        }
        if (!layout_.count.is_constant()) values[layout_.count.index()] = used;
        return collector_.offer(values);
    }

    Collector& collector_;
    Layout layout_;
    Squeeze squeeze_;
    std::optional<Dive> dive_;
    std::int64_t squeezing_ahead_ = -1'000'000, dived_ = 0;  // in effort
    Stats stats_{.solver = "squeeze"};
};

/// States what rules a packing out at a glance, if anything does.
bool add_plain_obstacle(Model& model, const Cargo& cargo, int least, int most) {
    const auto largest = std::ranges::max_element(cargo.sizes);
    if (largest != cargo.sizes.end() && *largest > cargo.capacity) {
        model.add(never,
                  fmt::format("{} has size {}, but a bin holds {}",
                              cargo.names[largest - cargo.sizes.begin()],
                              cargo.without_kerf(*largest), cargo.without_kerf(cargo.capacity)));
        return true;
    }
    if (least <= most) return false;
    model.add(never, fmt::format("the items need at least {} bins of {}, but there may be only {}",
                                 least, cargo.without_kerf(cargo.capacity), most));
    return true;
}

}  // namespace

std::vector<std::vector<int>> PackModel::bins(const Solution& solution) const {
    std::vector<std::vector<int>> contents(solution[count]);
    for (int item = 0; item < std::ssize(bin_of); ++item)
        contents.at(solution[bin_of[item]]).push_back(item);
    if (!numbered) std::erase(contents, std::vector<int>());
    return contents;
}

PackModel make_model(const Cargo& cargo, const PackOptions& options) {
    std::vector<int> order(cargo.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int item) { return cargo.sizes[item]; });
    Layout layout{.capacity = cargo.capacity};
    for (const int item : order) layout.sizes.push_back(cargo.sizes[item]);
    layout.first_packing = best_fit(layout.sizes, cargo.capacity);
    const int least = least_bins(cargo.sizes, cargo.capacity);
    const int most =
        options.bins.value_or(order.empty() ? 0 : 1 + std::ranges::max(layout.first_packing));

    PackModel made{.bin_of = Vars(cargo.size()), .numbered = options.keep_symmetry};
    Model& model = made.model;
    if (add_plain_obstacle(model, cargo, least, most)) return made;
    for (int i = 0; i < cargo.size(); ++i) {
        const int highest = options.keep_symmetry ? most - 1 : std::min(i, most - 1);
        made.bin_of[order[i]] = model.int_var(0, highest, cargo.names[order[i]]);
        layout.bin_of.push_back(made.bin_of[order[i]]);
    }
    model.add(bin_packing_within(layout.bin_of, layout.sizes, std::vector(most, cargo.capacity)),
              fmt::format("the items must fit into {} bins of {}", most,
                          cargo.without_kerf(cargo.capacity)));
    made.count = layout.count = options.bins ? Var(most) : model.int_var(least, most);
    if (!options.bins) {
        if (cargo.size() > 0) model.add(is_max(made.count - 1, made.bin_of));
        model.minimize(made.count);
    }
    model.branch_on(layout.bin_of);
    model.add_heuristic([layout](Collector& collector, std::uint64_t seed) {
        return std::make_unique<FewerBins>(collector, seed, layout);
    });
    return made;
}

}  // namespace bezzel::pack
