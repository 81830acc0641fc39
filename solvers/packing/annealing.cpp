// Simulated annealing on an augmented Lagrangian. Room at each place has a price, at which the
// loads about balance, and an item is tried mostly where it is then cheap. A move shifts one item,
// and may push another out of its way (Yagiura, Ibaraki and Glover, 2004). Limits may be broken, at
// a penalty. It starts low, when only the prices count and items move freely, and rises as the
// search cools, most where a limit stays broken.

#include <bit>
#include <cmath>

#include <bezzel/csp/propagation/assignment/prices.hpp>
#include <bezzel/solvers/packing/methods.hpp>
#include <bezzel/solvers/packing/offering.hpp>
#include <bezzel/solvers/packing/sides.hpp>

namespace bezzel::packing {
namespace {

class Annealing final : public Search {
public:
    Annealing(Collector& collector, std::uint64_t seed, const Choices& choices,
              const Places& places)
        : collector_(collector),
          given_(places),
          offering_(collector, choices, std::vector(choices.items.size(), true)),
          sides_(choices, places.totals, std::vector(choices.items.size(), true)),
          random_(seed),
          seats_(places.placements.size()),
          cost_(places.base_cost) {
        const std::vector<double> prices = balancing_prices(places.placements, places.ranges);
        for (std::size_t place = 0; place < prices.size(); ++place)
            places_.push_back({places.ranges[place], prices[place]});
        collector.raise_bound(places.bound_at(prices));
        rank_placements(prices);
        std::vector<Value> values;
        for (int item = 0; item < std::ssize(seats_); ++item) {
            const Placement* best = seats_[item].now = seats_[item].ranked[0];
            seats_[item].index = places_[best->place].members.size();
            places_[best->place].members.push_back(item);
            places_[best->place].load += best->size;
            cost_ += best->cost;
            values.push_back(value_of(item, best));
            work_ += 20 * seats_[item].ranked.size();
        }
        sides_.reset(values);
        for (const Place& place : places_) missed_ += place.miss(place.load);
        heat_up();
    }

    Outcome run(std::uint64_t work) override {
        best_cost_ = wanted_cost(collector_) + 1;
        best_.clear();
        keep_if_best();
        const std::uint64_t round = 4 * seats_.size() + places_.size();
        for (const std::uint64_t end = work_ + work; work_ < end;) {
            for (std::uint64_t i = 0; i < round; ++i) try_a_move();
            adjust();
            stats_.nodes += round;
            work_ += 3 * round / 2 + sides_.take_work();
        }
        if (!best_.empty()) offering_.offer(best_);
        work_ += offering_.take_work();
        // Where another search finds solutions and this one none, the side constraints are the
        // crux.
        const bool is_lost = !was_feasible_ && rounds_ > patience && collector_.has_solution();
        return is_lost || offering_.is_over() ? Outcome::stopped : Outcome::paused;
    }

    /// Its first solution comes only once it has cooled, and coolings differ by about this margin.
    [[nodiscard]] bool is_close() const override {
        if (rounds_ == first_rounds) return cost_ <= wanted_cost(collector_);
        return offering_.leads(regret_ * std::sqrt(static_cast<double>(seats_.size())));
    }
    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }

private:
    struct Place {
        Interval range;
        double price;
        Value load = 0;
        double penalty = 0;
        std::vector<int> members;

        /// How far that load is outside the range.
        [[nodiscard]] Value miss(Value at) const {
            return std::max<Value>({range.min - at, at - range.max, 0});
        }
        /// The price is paid for all of the load, and for room that is left as far as the penalty
        /// goes. So under a high penalty, nothing depends on a load that is within its range.
        [[nodiscard]] double charge(Value at) const {
            const Value spare = std::max<Value>(price > 0 ? range.max - at : at - range.min, 0);
            return price * static_cast<double>(at) +
                   std::min(penalty, std::abs(price)) * static_cast<double>(spare) +
                   penalty * static_cast<double>(miss(at));
        }
        [[nodiscard]] double change_by(Value size) const {
            return charge(load + size) - charge(load);
        }
    };
    struct Seat {
        const Placement* now = nullptr;
        std::size_t index = 0;                 // among the members of its place
        std::vector<const Placement*> ranked;  // the cheapest first, at the prices
    };

    void rank_placements(const std::vector<double>& prices) {
        const auto count = static_cast<double>(seats_.size());
        for (std::size_t item = 0; item < seats_.size(); ++item) {
            std::vector<const Placement*>& ranked = seats_[item].ranked;
            for (const Placement& one : given_.placements[item]) ranked.push_back(&one);
            // Among equals, each item must not favour the same place.
            for (std::size_t k = 1; k < ranked.size(); ++k)
                std::swap(ranked[k], ranked[random_.below(k + 1)]);
            std::ranges::stable_sort(ranked, {},
                                     [&](const Placement* one) { return priced(*one, prices); });
            const Placement* second = ranked[std::min<std::size_t>(1, ranked.size() - 1)];
            regret_ += (priced(*second, prices) - priced(*ranked[0], prices)) / count;
            usual_size_ += static_cast<double>(std::max(ranked[0]->size, second->size)) / count;
        }
    }

    [[nodiscard]] Value value_of(int item, const Placement* placement) const {
        return given_.values[item][placement - given_.placements[item].data()];
    }

    /// Null if the item may not go there.
    [[nodiscard]] const Placement* at_place(int item, int place) const {
        const std::vector<Placement>& offered = given_.placements[item];
        if (place < std::ssize(offered) && offered[place].place == place) return &offered[place];
        const auto found = std::ranges::find(offered, place, &Placement::place);
        return found == offered.end() ? nullptr : &*found;
    }

    /// Each is tried less often than the one before it.
    const Placement* likely_placement(int item) {
        const Seat& seat = seats_[item];
        const std::uint64_t bits = random_.next();
        std::size_t rank = std::countr_zero(bits);
        if (rank >= seat.ranked.size() || bits >> 60 == 0) rank = random_.below(seat.ranked.size());
        if (seat.ranked[rank] == seat.now) rank = rank + 1 < seat.ranked.size() ? rank + 1 : 0;
        return seat.ranked[rank];
    }

    /// In cost and charges, if `item` goes `to` a place that `other`, unless it is the same item,
    /// leaves for `other_to`.
    [[nodiscard]] double change_of(int item, const Placement* to, int other,
                                   const Placement* other_to) const {
        const Placement* was = seats_[item].now;
        Value cost = to->cost - was->cost, here = -was->size, there = to->size;
        double change = 0;
        if (other != item) {
            cost += other_to->cost - seats_[other].now->cost;
            there -= seats_[other].now->size;
            if (other_to->place == was->place) here += other_to->size;
            if (other_to->place != was->place)
                change = places_[other_to->place].change_by(other_to->size);
        }
        return change + static_cast<double>(cost) + places_[was->place].change_by(here) +
               places_[to->place].change_by(there);
    }

    void try_a_move() {
        const auto item = static_cast<int>(random_.below(seats_.size()));
        const Placement* was = seats_[item].now;
        const Placement* to = likely_placement(item);
        if (to == was) return;
        const std::vector<int>& there = places_[to->place].members;
        const int kind = there.empty() ? 0 : random_.below(4);  // a shift, a push, or twice a swap
        const int other = kind == 0 ? item : there[random_.below(there.size())];
        const Placement* other_to = kind == 0   ? to
                                    : kind == 1 ? likely_placement(other)
                                                : at_place(other, was->place);
        if (other_to == nullptr || other_to == seats_[other].now) return;

        constexpr double never_taken = 12;  // times the heat
        double change = change_of(item, to, other, other_to);
        const double hope = regret_ * (sides_.at_stake(item) + sides_.at_stake(other));
        if (change - hope > never_taken * heat_) return;
        const double most = -heat_ * std::log(1 - random_.fraction());
        if (change - hope > most) return;
        change += regret_ * sides_.move(item, value_of(item, to));
        if (other != item) change += regret_ * sides_.move(other, value_of(other, other_to));
        if (change > most) {
            if (other != item) sides_.move(other, value_of(other, seats_[other].now));
            sides_.move(item, value_of(item, was));
            return;
        }
        move(item, to);
        if (other != item) move(other, other_to);
        keep_if_best();
    }

    void move(int item, const Placement* to) {
        Seat& seat = seats_[item];
        const auto load = [&](Place& place, Value size) {
            missed_ += place.miss(place.load + size) - place.miss(place.load);
            place.load += size;
        };
        Place& left = places_[seat.now->place];
        load(left, -seat.now->size);
        seats_[left.members.back()].index = seat.index;
        left.members[seat.index] = left.members.back();
        left.members.pop_back();
        Place& entered = places_[to->place];
        load(entered, to->size);
        seat.index = entered.members.size();
        entered.members.push_back(item);
        cost_ += to->cost - std::exchange(seat.now, to)->cost;
    }

    [[nodiscard]] bool is_feasible() const { return missed_ == 0 && sides_.broken().empty(); }

    void keep_if_best() {
        if (cost_ >= best_cost_ || !is_feasible()) return;
        best_cost_ = cost_;
        best_ = sides_.values();
        work_ += best_.size() / 64;
    }

    /// Each cooling takes longer than the one before.
    void heat_up() {
        rounds_left_ = rounds_ = std::max(rounds_ + rounds_ / 2, first_rounds);
        heat_ = hottest * regret_;
        for (Place& place : places_) place.penalty = first_penalty * regret_ / usual_size_;
        sides_.reset_weights();
    }

    /// Once it is cold, the penalties rise quickly until all limits are kept.
    void adjust() {
        const double pace = 1.0 / static_cast<double>(rounds_);
        const bool is_cold = --rounds_left_ <= 0;
        const double rise = is_cold ? 1.1 : std::exp(10 * pace);
        const double ease = is_cold ? 1 : std::exp(2 * pace);
        for (Place& place : places_) place.penalty *= place.miss(place.load) > 0 ? rise : ease;
        for (const int side : sides_.broken()) sides_.set_weight(side, sides_[side].weight * rise);
        heat_ *= is_cold ? 1 : std::pow(coldest / hottest, pace);
        constexpr int longest_cold = 150;
        was_feasible_ = was_feasible_ || is_feasible();
        if (is_cold && (is_feasible() || rounds_left_ < -longest_cold)) heat_up();
    }

    static constexpr double hottest = 0.25, coldest = 0.1, first_penalty = 0.3;  // times `regret_`
    static constexpr std::int64_t first_rounds = 12, patience = 256;             // of one cooling

    Collector& collector_;
    const Places& given_;
    Offering offering_;
    Sides sides_;
    Random random_;
    std::vector<Place> places_;
    std::vector<Seat> seats_;  // by item
    double regret_ = 0.1;      // what an item loses by its second choice, on average
    double usual_size_ = 1e-3;
    double heat_ = 0;
    std::int64_t rounds_ = 0, rounds_left_ = 0;
    Value cost_, missed_ = 0, best_cost_ = 0;
    bool was_feasible_ = false;
    std::vector<Value> best_;
    std::uint64_t work_ = 0;
    Stats stats_{.solver = "priced annealing"};
};

}  // namespace

std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                       const Choices& choices, const Places& places) {
    return std::make_unique<Annealing>(collector, seed, choices, places);
}

}  // namespace bezzel::packing
