// A Lagrangian bound for items with sizes (Fisher, Jaikumar and Van Wassenhove, 1986). Drop the
// rule that each item goes to exactly one place, and pay a reward for taking it instead: each place
// then fills its own knapsack. Any rewards give a bound, and subgradient steps look for good ones.
// A placement goes if forcing it lifts the bound too far (Posta, Ferland and Michelon, 2012).

#include <cmath>

#include <bezzel/csp/propagation/assignment/bounds.hpp>
#include <bezzel/csp/propagation/assignment/knapsack.hpp>
#include <bezzel/csp/propagation/assignment/prices.hpp>

namespace bezzel {

namespace {

class LagrangianBound final : public Propagator {
public:
    LagrangianBound(Engine& engine, AssignmentParts parts)
        : Propagator(Cost::heavy), parts_(std::move(parts)), places_(parts_.loads.size()) {
        for (const Var x : parts_.place_of) engine.wake_on(*this, x, On::domain);
        for (const Var load : parts_.loads) engine.wake_on(*this, load, On::max);
        engine.wake_on(*this, parts_.cost, On::max);
        for (const std::vector<Placement>& offered : *parts_.placements) {
            const auto [cheapest, dearest] = std::ranges::minmax(offered, {}, &Placement::cost);
            rewards_.push_back(static_cast<double>(cheapest.cost));
            magnitude_ += static_cast<double>(std::abs(cheapest.cost) + std::abs(dearest.cost));
        }
        // Under good rewards, each item is worth taking at two or three places.
        finest_room_ = std::clamp<Value>(most_cells / (1 + 3 * std::ssize(rewards_)), 32, 2000);
    }

    bool propagate(Store& store) override {
        if (!read_domains(store)) return store.fail();
        if (open_.empty()) return true;
        const auto limit = static_cast<double>(store.max(parts_.cost));
        if (!improve_rewards(store, limit)) return false;
        const double bound = evaluate(true) - rounding_error();
        store.spend(effort_ / 32);
        if (bound > limit) return store.fail();
        if (bound > static_cast<double>(store.min(parts_.cost)) &&
            !store.set_min(parts_.cost, static_cast<Value>(std::ceil(bound)))) {
            return false;
        }
        return remove_dear_placements(store, limit - bound);
    }

private:
    struct Candidate {
        int item;
        const Placement* placement;
    };
    struct Place {
        Value free = 0;
        std::vector<Candidate> candidates;
        std::vector<Knapsack::Item> items;  // one a candidate
        int room = 0;                       // in the unit of their weights
    };

    bool read_domains(const Store& store) {
        open_.clear();
        settled_cost_ = 0;
        for (std::size_t p = 0; p < places_.size(); ++p) {
            places_[p].free = store.max(parts_.loads[p]);
            places_[p].candidates.clear();
        }
        for (int item = 0; item < std::ssize(parts_.place_of); ++item) {
            const Var x = parts_.place_of[item];
            if (!store.fixed(x)) open_.push_back(item);
            for (const Placement& placement : (*parts_.placements)[item]) {
                if (!store.contains(x, placement.place)) continue;
                if (store.fixed(x)) {
                    places_[placement.place].free -= placement.size;
                    settled_cost_ += static_cast<double>(placement.cost);
                } else {
                    places_[placement.place].candidates.push_back({item, &placement});
                }
            }
        }
        return std::ranges::all_of(places_, [&](Place& place) { return weigh(place); });
    }

    /// Sizes are rounded down to a unit that keeps the table small: what fitted still does.
    bool weigh(Place& place) const {
        if (place.free < 0) return false;
        std::erase_if(place.candidates,
                      [&](Candidate one) { return one.placement->size > place.free; });
        Value total = 0;
        for (const Candidate one : place.candidates) total += one.placement->size;
        const Value unit = 1 + (total <= place.free ? place.free : place.free / finest_room_);
        place.room = static_cast<int>(place.free / unit);
        place.items.clear();
        for (const Candidate one : place.candidates)
            place.items.push_back({static_cast<int>(one.placement->size / unit), 0});
        return true;
    }

    /// The bound under the present rewards. It counts each item's takers.
    double evaluate(bool with_losses) {
        double bound = settled_cost_;
        takers_.assign(rewards_.size(), 0);
        for (const int item : open_) bound += rewards_[item];
        for (Place& place : places_) {
            for (std::size_t k = 0; k < place.items.size(); ++k) {
                const auto [item, placement] = place.candidates[k];
                place.items[k].profit = rewards_[item] - static_cast<double>(placement->cost);
            }
            bound -= with_losses ? knapsack_.solve_with_losses(place.items, place.room)
                                 : knapsack_.solve(place.items, place.room);
            for (std::size_t k = 0; k < place.items.size(); ++k)
                takers_[place.candidates[k].item] += place.items[k].taken ? 1 : 0;
            effort_ += knapsack_.effort() + 8 * place.items.size();
        }
        return bound;
    }

    /// With these rewards the bound is about that of the linear relaxation, or better.
    void start_from_prices() {
        Placements offered(rewards_.size());
        std::vector<Interval> ranges;
        for (const Place& place : places_) {
            for (const auto [item, placement] : place.candidates)
                offered[item].push_back(*placement);
            ranges.push_back({0, place.free});
        }
        Placements open = offered;
        std::erase_if(open, [](const std::vector<Placement>& list) { return list.empty(); });
        const std::vector<double> prices = balancing_prices(open, ranges);
        const auto cost = [&](const Placement& one) { return priced(one, prices); };
        double regrets = 0;
        for (std::size_t item = 0; item < offered.size(); ++item) {
            if (offered[item].size() < 2) continue;
            std::ranges::partial_sort(offered[item], offered[item].begin() + 2, {}, cost);
            regrets += cost(offered[item][1]) - cost(offered[item][0]);
            rewards_[item] = (cost(offered[item][0]) + cost(offered[item][1])) / 2;
        }
        stride_ = 1 + regrets / std::sqrt(static_cast<double>(open.size()) + 1);
    }

    /// Raises the reward of an item that nobody takes, and lowers it where several do. False if the
    /// deadline has passed.
    bool improve_rewards(Store& store, double limit) {
        const bool first_time = std::exchange(is_new_, false);
        if (first_time) start_from_prices();
        const int patience = first_time ? 20 : 4;
        std::vector<double> best_rewards = rewards_;
        std::vector<double> direction(rewards_.size());
        double best = -HUGE_VAL;
        double pace = first_time ? 2 : 1;
        effort_ = 0;
        for (int round = 0, idle = 0; round < 30 * patience && effort_ < 20 * most_cells; ++round) {
            if (!store.keep_going()) return false;
            const double bound = evaluate(false);
            if (bound > best) {
                best = bound;
                best_rewards = rewards_;
                idle = 0;
            } else if (++idle % patience == 0) {
                pace /= 2;
            }
            const bool all_placed =
                std::ranges::all_of(open_, [&](int i) { return takers_[i] == 1; });
            if (all_placed || best > limit + 0.01 || pace < 0.02) break;
            double length = 0;
            for (const int item : open_) {
                direction[item] = 1 - takers_[item] + direction[item] / 2;
                length += direction[item] * direction[item];
            }
            const double step =
                pace * (std::min(limit + 1, best + stride_) - bound) / std::max(length, 1.0);
            const double cap = 4 * magnitude_ + 1;
            for (const int item : open_)
                rewards_[item] = std::clamp(rewards_[item] + step * direction[item], -cap, cap);
        }
        rewards_ = std::move(best_rewards);
        return true;
    }

    /// More than floating point can have lost in sums of these costs and rewards.
    [[nodiscard]] double rounding_error() const {
        double total = magnitude_ + 1;
        for (const int item : open_) total += std::abs(rewards_[item]) * (1 + takers_[item]);
        return total * static_cast<double>(rewards_.size() + places_.size() + 8) * 1e-15;
    }

    /// To be at one place, an item must go into that knapsack and out of all the others.
    bool remove_dear_placements(Store& store, double room) {
        std::vector<double> loss_if_nowhere(rewards_.size());
        for (const Place& place : places_) {
            for (std::size_t k = 0; k < place.items.size(); ++k)
                loss_if_nowhere[place.candidates[k].item] += place.items[k].loss_if_out;
        }
        for (const Place& place : places_) {
            for (std::size_t k = 0; k < place.items.size(); ++k) {
                const auto [item, placement] = place.candidates[k];
                const Knapsack::Item& here = place.items[k];
                const double loss = here.loss_if_in + loss_if_nowhere[item] - here.loss_if_out;
                if (loss > room && !store.remove(parts_.place_of[item], placement->place))
                    return false;
            }
        }
        return true;
    }

    static constexpr Value most_cells = 4'000'000;

    AssignmentParts parts_;
    std::vector<Place> places_;
    std::vector<double> rewards_;  // by item; kept from one run to the next
    std::vector<int> takers_, open_;
    Knapsack knapsack_;
    double settled_cost_ = 0, magnitude_ = 0;
    double stride_ = 1;  // how far above the best bound a step aims
    Value finest_room_;
    std::uint64_t effort_ = 0;
    bool is_new_ = true;
};

}  // namespace

void post_lagrangian_bound(Engine& engine, AssignmentParts parts) {
    engine.add<LagrangianBound>(std::move(parts));
}

}  // namespace bezzel
