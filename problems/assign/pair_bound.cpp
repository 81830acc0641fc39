// A lower bound that knows about pairs (Lagrangian relaxation; Held, Wolfe and Crowder, "Validation
// of subgradient optimization", 1974). The flow may break a pair's rule at a place, but for a
// multiplier. Any multipliers give a bound. They rise where the flow breaks a rule, and fall where
// it has no need to. Branching on pairs doubles its work with each pair that is in the way, and
// this does not.

#include <cmath>

#include <bezzel/csp/propagation/assignment/transport.hpp>
#include <bezzel/problems/assign/heuristics.hpp>

namespace bezzel::assign {
namespace {

class PairBound final : public Search {
public:
    static constexpr Value fineness = 1024;  // multipliers are fractions of a cost

    PairBound(Collector& collector, std::shared_ptr<const Task> task)
        : collector_(collector),
          task_(std::move(task)),
          relaxed_(std::make_shared<Placements>(task_->placements)),
          flow_(relaxed_, task_->ranges) {
        for (std::vector<Placement>& offered : *relaxed_) {
            for (Placement& one : offered) one.cost *= fineness;
        }
        for (const Pair& pair : task_->pairs) add_multipliers(pair);
    }

    Outcome run(std::uint64_t work) override {
        if (!collector_.has_solution()) return Outcome::paused;
        constexpr std::uint64_t looks_per_unit = 8;
        for (std::uint64_t effort = 0; effort < work * looks_per_unit; ++stats_.nodes) {
            if (!flow_.solve([&] { return !collector_.deadline().passed(); }) || !take_a_step())
                return Outcome::stopped;
            effort += flow_.effort() + 4 * multipliers_.size() + 200;
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    /// On `first + second <= 1` for a pair that is apart, and on `first - second == 0` for one that
    /// is together, where each is 1 if that item is at the place. Null if it may not go there.
    struct Multiplier {
        Pair pair;
        Placement *first, *second;
        Value amount = 0;
        double direction = 0;
    };

    void add_multipliers(const Pair& pair) {
        const auto find = [&](int item, int place) {
            const auto found = std::ranges::find((*relaxed_)[item], place, &Placement::place);
            return found == (*relaxed_)[item].end() ? nullptr : &*found;
        };
        for (Placement& one : (*relaxed_)[pair.first]) {
            Placement* other = find(pair.second, one.place);
            if (pair.together || (other != nullptr && one.place != task_->nowhere()))
                multipliers_.push_back({pair, &one, other});
        }
        for (Placement& other : (*relaxed_)[pair.second]) {
            if (pair.together && find(pair.first, other.place) == nullptr)
                multipliers_.push_back({pair, nullptr, &other});
        }
    }

    [[nodiscard]] int excess(const Multiplier& multiplier) const {
        const int first = &flow_.chosen(multiplier.pair.first) == multiplier.first ? 1 : 0;
        const int second = &flow_.chosen(multiplier.pair.second) == multiplier.second ? 1 : 0;
        if (multiplier.pair.together) return first - second;
        return multiplier.amount == 0 && first + second == 0 ? 0 : first + second - 1;
    }

    /// False once the steps have become too short to matter.
    bool take_a_step() {
        Value bound = flow_.cost();
        double length = 0;
        for (Multiplier& multiplier : multipliers_) {
            if (!multiplier.pair.together) bound -= multiplier.amount;
            multiplier.direction = excess(multiplier) + multiplier.direction / 2;
            length += multiplier.direction * multiplier.direction;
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
        for (Multiplier& multiplier : multipliers_) {
            Value change = std::llround(pace_ * gap * multiplier.direction / std::max(length, 1.0));
            if (!multiplier.pair.together) change = std::max(change, -multiplier.amount);
            multiplier.amount += change;
            if (multiplier.first != nullptr) multiplier.first->cost += change;
            if (multiplier.second != nullptr)
                multiplier.second->cost += multiplier.pair.together ? -change : change;
        }
        constexpr std::uint64_t most_steps = 2000;
        return pace_ > 1e-3 && stats_.nodes < most_steps;
    }

    Collector& collector_;
    std::shared_ptr<const Task> task_;
    std::shared_ptr<Placements> relaxed_;
    Transport flow_;
    std::vector<Multiplier> multipliers_;
    Value best_ = -max_value;
    double pace_ = 1;
    int idle_ = 0;
    Stats stats_{.solver = "multipliers"};
};

}  // namespace

std::unique_ptr<Search> make_pair_bound(Collector& collector, std::shared_ptr<const Task> task) {
    constexpr Value largest_cost = Value{1} << 32;  // so that no sum of multipliers can overflow
    const Interval cost = collector.model().bounds(task->cost);
    if (std::max(cost.max, -cost.min) > largest_cost) return nullptr;
    return std::make_unique<PairBound>(collector, std::move(task));
}

}  // namespace bezzel::assign
