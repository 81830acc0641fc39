// The min-cost flow knows nothing of the side constraints, so without them its first answer is
// optimal. Each one that it breaks gives a row, which it may go on breaking for a multiplier
// (relax-and-cut; Lucena, 2005). Any multipliers give a bound, and subgradient steps look for good
// ones (Held, Wolfe and Crowder, 1974). Now and then a dive takes placements away from the flow
// until it breaks nothing.

#include <cmath>
#include <map>

#include <bezzel/solvers/packing/flow.hpp>
#include <bezzel/solvers/packing/methods.hpp>
#include <bezzel/solvers/packing/offering.hpp>
#include <bezzel/solvers/packing/sides.hpp>

namespace bezzel::packing {
namespace {

class FlowSearch final : public Search {
public:
    FlowSearch(Collector& collector, std::uint64_t seed, const Choices& choices,
               const Places& places, Flow flow)
        : collector_(collector),
          places_(places),
          offering_(collector, choices, std::vector(choices.items.size(), true)),
          sides_(choices, places.totals, std::vector(choices.items.size(), true)),
          flow_(std::move(flow)),
          random_(seed) {}

    Outcome run(std::uint64_t work) override {
        for (const std::uint64_t end = work_ + work; work_ < end; ++stats_.nodes) {
            const bool is_solved = flow_.solve(collector_.deadline());
            work_ += flow_.work() + sides_.take_work() + offering_.take_work();
            if (offering_.is_over()) return Outcome::stopped;
            if (!is_solved && banned_.empty()) return Outcome::exhausted;
            if (is_solved) read_flow();
            if (!banned_.empty()) {
                dive(is_solved);
                continue;
            }
            raise_bound();
            if (rounded_up(best_) > wanted_cost(collector_)) return Outcome::exhausted;
            if (is_solution()) offer();
            if (std::exchange(is_dive_due_, false) && !is_solution()) {
                dive(true);
            } else if (!take_a_step()) {
                return Outcome::stopped;
            }
        }
        return Outcome::paused;
    }

    [[nodiscard]] bool is_close() const override { return offering_.leads(); }
    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }

private:
    struct Entry {
        int item, position;
        Value amount;
    };
    /// The entries that are taken add up to at most `bound`.
    struct Row {
        std::vector<Entry> entries;
        Value bound;
        Value multiplier = 0;
        double direction = 0;
    };

    void read_flow() {
        std::vector<Value> values;
        split_.clear();
        cost_ = places_.base_cost;
        for (int item = 0; item < std::ssize(places_.values); ++item) {
            values.push_back(places_.values[item][flow_.position(item)]);
            cost_ += places_.placements[item][flow_.position(item)].cost;
            if (flow_.is_split(item)) split_.push_back(item);
        }
        sides_.reset(values);
        work_ += values.size() / 2;
    }

    [[nodiscard]] bool is_solution() const { return split_.empty() && sides_.broken().empty(); }

    void offer() {
        if (cost_ > wanted_cost(collector_)) return;
        if (offering_.offer(sides_.values())) last_gain_ = work_;
    }

    /// A row that every solution keeps, and that the flow breaks as it breaks this side. For a
    /// check, it says that the items do not all stay where they are.
    const Row& row_against(int number) {
        const Sides::Side& side = sides_[number];
        const bool is_over = side.check != nullptr || side.level > side.total->allowed.max;
        std::vector<int> key{number, is_over ? 1 : 0};
        if (side.check != nullptr) {
            for (const int item : side.check->items) key.push_back(flow_.position(item));
        }
        const auto [known, is_new] = rows_.try_emplace(std::move(key));
        Row& row = known->second;
        if (!is_new) return row;
        if (side.check != nullptr) {
            for (const int item : side.check->items)
                row.entries.push_back({item, flow_.position(item), 1});
            row.bound = std::ssize(row.entries) - 1;
            return row;
        }
        for (const auto& [kind, item, value, amount] : side.total->form.terms) {
            if (const int position = places_.position(item, value); position >= 0)
                row.entries.push_back({item, position, is_over ? amount : -amount});
        }
        row.bound = is_over ? side.total->allowed.max : -side.total->allowed.min;
        return row;
    }

    // ---- The bound ----

    [[nodiscard]] Value rounded_up(Value fine) const {
        return clamped(ceiling_of(fine, flow_.fineness()) + places_.base_cost);
    }

    void raise_bound() {
        Value bound = flow_.cost();
        for (const auto& [key, row] : rows_) bound -= row.multiplier * row.bound;
        if (bound <= best_) return;
        if (rounded_up(bound) > rounded_up(best_)) last_gain_ = work_;
        best_ = bound;
        idle_ = 0;
        collector_.raise_bound(rounded_up(bound));
    }

    /// False once it has long gained nothing, or if a sum could overflow.
    bool take_a_step() {
        constexpr int patience = 8, steps_per_dive = 4, least_steps = 200;
        for (const int side : sides_.broken()) row_against(side);
        double length = 0;
        for (auto& [key, row] : rows_) {
            auto excess = static_cast<double>(-row.bound);
            for (const auto [item, position, amount] : row.entries)
                excess += flow_.share(item, position) * static_cast<double>(amount);
            row.direction = excess + row.direction / 2;
            if (row.multiplier == 0) row.direction = std::max(row.direction, 0.0);
            length += row.direction * row.direction;
            work_ += 2 + row.entries.size() / 2;
        }
        if (++idle_ % patience == 0) pace_ /= 2;
        const double step = pace_ * hoped_for_gain() / std::max(length, 1.0);
        double magnitude = 0;
        for (auto& [key, row] : rows_) {
            const double wanted =
                std::max(static_cast<double>(row.multiplier) + step * row.direction, 0.0);
            magnitude += (wanted + 1) * std::abs(static_cast<double>(row.bound));
            for (const Entry& entry : row.entries)
                magnitude += (wanted + 1) * std::abs(static_cast<double>(entry.amount));
            if (magnitude > 0x1p52) return false;
            const Value change = std::llround(wanted) - row.multiplier;
            row.multiplier += change;
            for (const auto [item, position, amount] : row.entries)
                flow_.add_cost(item, position, change * amount);
        }
        is_dive_due_ = ++steps_ % steps_per_dive == 0;
        return steps_ < least_steps || work_ < 3 * last_gain_;
    }

    /// In the flow's units. Until there is a solution, each broken side is taken to cost 1.
    [[nodiscard]] double hoped_for_gain() const {
        const Value gap = collector_.has_solution() ? collector_.cutoff() + 2 - rounded_up(best_)
                                                    : std::ssize(sides_.broken());
        return static_cast<double>(gap) * static_cast<double>(flow_.fineness());
    }

    // ---- Diving ----

    void ban(int item, int position) {
        if (!flow_.is_allowed(item, position) || leaving_cost(item, position) == max_value) return;
        flow_.allow(item, position, false);
        banned_.emplace_back(item, position);
    }

    void lift_bans_from(std::size_t first) {
        for (; banned_.size() > first; banned_.pop_back())
            flow_.allow(banned_.back().first, banned_.back().second, true);
    }

    /// max_value if the item has nowhere else to go.
    [[nodiscard]] Value leaving_cost(int item, int position) const {
        Value least = max_value;
        for (int k = 0; k < std::ssize(places_.values[item]); ++k)
            least = k == position ? least : std::min(least, flow_.regret(item, k));
        return least;
    }

    /// Moves the entries that cost least to move, until the row would hold.
    void mend(const Row& row) {
        std::vector<std::pair<double, const Entry*>> ways;
        Value excess = -row.bound;
        for (const Entry& entry : row.entries) {
            const auto [item, position, amount] = entry;
            const bool is_taken = flow_.position(item) == position;
            excess += is_taken ? amount : 0;
            if (is_taken != (amount > 0)) continue;
            if (!flow_.is_allowed(item, position)) return;  // another row has seen to it
            const Value cost =
                is_taken ? leaving_cost(item, position) : flow_.regret(item, position);
            const double noise = 1 + random_.fraction() * (1 + retries_);
            if (cost < max_value)
                ways.emplace_back(
                    noise * static_cast<double>(cost + 1) / static_cast<double>(std::abs(amount)),
                    &entry);
        }
        std::ranges::sort(ways);
        for (auto way = ways.begin(); way != ways.end() && excess > 0; ++way) {
            const auto [item, position, amount] = *way->second;
            for (int k = 0; k < std::ssize(places_.values[item]); ++k) {
                if ((k == position) == (amount > 0)) ban(item, k);
            }
            excess -= std::abs(amount);
        }
        work_ += 10 + row.entries.size();
    }

    /// One round of bans. If the last has left no flow, it is taken back for another try.
    void dive(bool is_solved) {
        constexpr int most_retries = 4;
        if (!is_solved)
            return lift_bans_from(++retries_ > most_retries ? retries_ = 0 : last_round_);
        last_round_ = banned_.size();
        if (is_solution()) offer();
        for (const int side : sides_.broken()) mend(row_against(side));
        for (const int item : split_)
            ban(item, flow_.position(item, random_.below(flow_.units(item))));
        if (banned_.size() > last_round_) return;
        lift_bans_from(0);
        retries_ = 0;
    }

    Collector& collector_;
    const Places& places_;
    Offering offering_;
    Sides sides_;
    Flow flow_;
    Random random_;
    std::vector<int> split_;  // the items whose units the flow has parted
    Value cost_ = 0;          // of the flow, without multipliers

    std::map<std::vector<int>, Row> rows_;
    Value best_ = -max_value;  // the bound, in the flow's units
    double pace_ = 1;
    int idle_ = 0, steps_ = 0;

    std::vector<std::pair<int, int>> banned_;  // item and position; a dive is under way if any
    std::size_t last_round_ = 0;               // the bans before it
    int retries_ = 0;
    bool is_dive_due_ = true;

    std::uint64_t work_ = 0, last_gain_ = 0;
    Stats stats_{.solver = "flow"};
};

}  // namespace

std::unique_ptr<Search> make_flow_search(Collector& collector, std::uint64_t seed,
                                         const Choices& choices, const Places& places) {
    std::optional<Flow> flow = Flow::make(places);
    if (!flow) return nullptr;
    return std::make_unique<FlowSearch>(collector, seed, choices, places, *std::move(flow));
}

}  // namespace bezzel::packing
