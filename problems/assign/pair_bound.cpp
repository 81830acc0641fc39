// A lower bound that knows about pairs (Lagrangian relaxation; Held, Wolfe and Crowder, "Validation
// of subgradient optimization", 1974). The flow may break a pair's rule at a place, but for a toll.
// Any tolls give a bound. They rise where the flow breaks a rule, and fall where it has no need to.
// Branching on pairs doubles its work with each pair that is in the way, and this does not.

#include <cmath>

#include <bezzel/csp/constraints/transport.hpp>
#include <bezzel/problems/assign/heuristics.hpp>

namespace bezzel::assign {
namespace {

class PairBound final : public Search {
public:
    static constexpr Value fineness = 1024;  // tolls are fractions of a cost

    PairBound(Collector& collector, std::shared_ptr<const Task> task)
        : collector_(collector),
          task_(std::move(task)),
          tolled_(std::make_shared<Placements>(task_->placements)),
          flow_(tolled_, task_->ranges) {
        for (std::vector<Placement>& offered : *tolled_) {
            for (Placement& one : offered) one.cost *= fineness;
        }
        for (const Pair& pair : task_->pairs) add_tolls(pair);
    }

    Outcome run(std::uint64_t work) override {
        if (!collector_.has_solution()) return Outcome::paused;
        constexpr std::uint64_t looks_per_unit = 8;
        for (std::uint64_t effort = 0; effort < work * looks_per_unit; ++stats_.nodes) {
            if (!flow_.solve([&] { return !collector_.deadline().passed(); }) || !take_a_step())
                return Outcome::stopped;
            effort += flow_.effort() + 4 * tolls_.size() + 200;
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    /// On `first + second <= 1` for a pair that is apart, and on `first - second == 0` for one that
    /// is together, where each is 1 if that item is at the place. Null if it may not go there.
    struct Toll {
        Pair pair;
        Placement *first, *second;
        Value amount = 0;
        double direction = 0;
    };

    void add_tolls(const Pair& pair) {
        const auto find = [&](int item, int place) {
            const auto found = std::ranges::find((*tolled_)[item], place, &Placement::place);
            return found == (*tolled_)[item].end() ? nullptr : &*found;
        };
        for (Placement& one : (*tolled_)[pair.first]) {
            Placement* other = find(pair.second, one.place);
            if (pair.together || (other != nullptr && one.place != task_->nowhere()))
                tolls_.push_back({pair, &one, other});
        }
        for (Placement& other : (*tolled_)[pair.second]) {
            if (pair.together && find(pair.first, other.place) == nullptr)
                tolls_.push_back({pair, nullptr, &other});
        }
    }

    [[nodiscard]] int excess(const Toll& toll) const {
        const int first = &flow_.chosen(toll.pair.first) == toll.first ? 1 : 0;
        const int second = &flow_.chosen(toll.pair.second) == toll.second ? 1 : 0;
        if (toll.pair.together) return first - second;
        return toll.amount == 0 && first + second == 0 ? 0 : first + second - 1;
    }

    /// False once the steps have become too short to matter.
    bool take_a_step() {
        Value bound = flow_.cost();
        double length = 0;
        for (Toll& toll : tolls_) {
            if (!toll.pair.together) bound -= toll.amount;
            toll.direction = excess(toll) + toll.direction / 2;
            length += toll.direction * toll.direction;
        }
        constexpr int patience = 12;
        if (bound > best_) {
            best_ = bound;
            idle_ = 0;
            collector_.raise_bound(bound > 0 ? (bound + fineness - 1) / fineness
                                             : bound / fineness);
        } else if (++idle_ % patience == 0) {
            pace_ /= 2;
        }
        const auto gap = static_cast<double>((collector_.cutoff() + 1) * fineness - best_);
        for (Toll& toll : tolls_) {
            Value change = std::llround(pace_ * gap * toll.direction / std::max(length, 1.0));
            if (!toll.pair.together) change = std::max(change, -toll.amount);
            toll.amount += change;
            if (toll.first != nullptr) toll.first->cost += change;
            if (toll.second != nullptr) toll.second->cost += toll.pair.together ? -change : change;
        }
        constexpr std::uint64_t most_steps = 2000;
        return pace_ > 1e-3 && stats_.nodes < most_steps;
    }

    Collector& collector_;
    std::shared_ptr<const Task> task_;
    std::shared_ptr<Placements> tolled_;
    Transport flow_;
    std::vector<Toll> tolls_;
    Value best_ = -max_value;
    double pace_ = 1;
    int idle_ = 0;
    Stats stats_{.solver = "tolls"};
};

}  // namespace

std::unique_ptr<Search> make_pair_bound(Collector& collector, std::shared_ptr<const Task> task) {
    constexpr Value largest_cost = Value{1} << 32;  // so that no sum of tolls can overflow
    const Interval cost = collector.model().bounds(task->cost);
    if (std::max(cost.max, -cost.min) > largest_cost) return nullptr;
    return std::make_unique<PairBound>(collector, std::move(task));
}

}  // namespace bezzel::assign
