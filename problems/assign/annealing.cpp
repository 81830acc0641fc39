// Simulated annealing on an augmented Lagrangian. Room at each place has a price, at which the
// loads about balance, and a party is tried mostly where it is then cheap. A move shifts one party,
// and may push another out of its way (Yagiura, Ibaraki and Glover, 2004). Limits may be broken, at
// a penalty. It starts low, when only the prices count and parties move freely, and rises as the
// search cools, most where a limit stays broken.

#include <bit>
#include <cmath>

#include <bezzel/csp/propagation/assignment/prices.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/assign/parties.hpp>

namespace bezzel::assign {
namespace {

Placements placements_of(const std::vector<Party>& parties) {
    Placements all;
    for (const Party& party : parties) all.push_back(party.placements);
    return all;
}

class Annealing final : public Search {
public:
    Annealing(Collector& collector, std::uint64_t seed, std::shared_ptr<const Task> task,
              std::vector<Party> parties)
        : collector_(collector),
          task_(std::move(task)),
          random_(seed),
          parties_(std::move(parties)),
          prices_(balancing_prices(placements_of(parties_), task_->ranges)),
          places_(prices_.size()),
          seats_(parties_.size()) {
        rank_placements();
        for (int party = 0; party < std::ssize(parties_); ++party) {
            const Placement* best = seats_[party].ranked[0];
            seats_[party].now = best;
            seats_[party].index = places_[best->place].members.size();
            places_[best->place].members.push_back(party);
            places_[best->place].load += best->size;
            cost_ += best->cost;
        }
        for (int place = 0; place < std::ssize(places_); ++place) faults_ += miss(place);
        for (int party = 0; party < std::ssize(parties_); ++party) faults_ += rivals_present(party);
        heat_up();
    }

    Outcome run(std::uint64_t work) override {
        best_cost_ = collector_.cutoff() + 1;
        best_.clear();
        const std::uint64_t round = 4 * parties_.size() + places_.size();
        for (std::uint64_t moves = 0; moves < work; moves += round) {
            for (std::uint64_t i = 0; i < round; ++i) try_a_move();
            adjust();
            stats_.nodes += round;
        }
        return best_.empty() || task_->offer(collector_, best_) ? Outcome::paused
                                                                : Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    struct Place {
        Value load = 0;
        double penalty = 0;
        std::vector<int> members;
    };
    struct Seat {
        const Placement* now = nullptr;
        std::size_t index = 0;                 // among the members of its place
        std::vector<const Placement*> ranked;  // the cheapest first, at the prices
    };

    void rank_placements() {
        const auto count = static_cast<double>(parties_.size());
        for (std::size_t party = 0; party < parties_.size(); ++party) {
            std::vector<const Placement*>& ranked = seats_[party].ranked;
            for (const Placement& one : parties_[party].placements) ranked.push_back(&one);
            std::ranges::sort(ranked, {},
                              [&](const Placement* one) { return priced(*one, prices_); });
            const Placement* second = ranked[std::min<std::size_t>(1, ranked.size() - 1)];
            regret_ += (priced(*second, prices_) - priced(*ranked[0], prices_)) / count;
            usual_size_ += static_cast<double>(ranked[0]->size) / count;
        }
    }

    /// How far the place's load is outside its range.
    [[nodiscard]] Value miss(int place) const {
        const auto [least, most] = task_->ranges[place];
        return std::max<Value>({least - places_[place].load, places_[place].load - most, 0});
    }

    /// The price is paid for all of the load, and for room that is left as far as the penalty goes.
    /// So under a high penalty, nothing depends on a load that is within its range.
    [[nodiscard]] double dues(int place) const {
        const auto [least, most] = task_->ranges[place];
        const Value load = places_[place].load;
        const double price = prices_[place];
        const Value spare = std::max<Value>(price > 0 ? most - load : load - least, 0);
        return price * static_cast<double>(load) +
               std::min(places_[place].penalty, std::abs(price)) * static_cast<double>(spare) +
               places_[place].penalty * static_cast<double>(miss(place));
    }

    [[nodiscard]] Value rivals_present(int party) const {
        const int place = seats_[party].now->place;
        if (place == task_->nowhere()) return 0;
        return std::ranges::count(parties_[party].rivals, place,
                                  [&](int rival) { return seats_[rival].now->place; });
    }

    /// Moves a party but for the lists of members, and returns the change in cost and dues.
    double move(int party, const Placement* to) {
        const Placement* from = seats_[party].now;
        auto change = static_cast<double>(to->cost - from->cost);
        const auto load = [&](int place, Value size) {
            faults_ -= miss(place);
            change -= dues(place);
            places_[place].load += size;
            faults_ += miss(place);
            change += dues(place);
        };
        load(from->place, -from->size);
        load(to->place, to->size);
        cost_ += to->cost - from->cost;
        Value clashes = -rivals_present(party);
        seats_[party].now = to;
        clashes += rivals_present(party);
        faults_ += 2 * clashes;  // each is seen from both sides
        return change + rival_penalty_ * static_cast<double>(clashes);
    }

    void change_lists(int party, int from) {
        Seat& seat = seats_[party];
        std::vector<int>& left = places_[from].members;
        seats_[left.back()].index = seat.index;
        left[seat.index] = left.back();
        left.pop_back();
        seat.index = places_[seat.now->place].members.size();
        places_[seat.now->place].members.push_back(party);
    }

    /// Each is tried less often than the one before it.
    const Placement* likely_placement(int party) {
        const Seat& seat = seats_[party];
        std::size_t rank = std::countr_zero(random_.next()) % seat.ranked.size();
        if (random_.below(16) == 0) rank = random_.below(seat.ranked.size());
        if (seat.ranked[rank] == seat.now) rank = (rank + 1) % seat.ranked.size();
        return seat.ranked[rank];
    }

    void try_a_move() {
        const auto party = static_cast<int>(random_.below(parties_.size()));
        const Placement* was = seats_[party].now;
        const Placement* to = likely_placement(party);
        if (to == was) return;
        const std::vector<int>& there = places_[to->place].members;
        const int kind = there.empty() ? 0 : random_.below(4);  // a shift, a push, or twice a swap
        const int other = kind == 0 ? party : there[random_.below(there.size())];
        const Placement* other_was = seats_[other].now;
        const Placement* other_to = kind == 0   ? to
                                    : kind == 1 ? likely_placement(other)
                                                : at_place(parties_[other].placements, was->place);
        if (other_to == nullptr) return;

        double change = move(party, to);
        if (kind != 0) change += move(other, other_to);
        if (change > 0 && (change > 12 * heat_ || random_.fraction() > std::exp(-change / heat_))) {
            if (kind != 0) move(other, other_was);
            move(party, was);
            return;
        }
        change_lists(party, was->place);
        if (kind != 0) change_lists(other, other_was->place);
        if (faults_ == 0 && cost_ < best_cost_) keep_as_best();
    }

    void keep_as_best() {
        best_cost_ = cost_;
        best_.resize(task_->placements.size());
        for (std::size_t party = 0; party < parties_.size(); ++party) {
            for (const int item : parties_[party].items)
                best_[item] = *at_place(task_->placements[item], seats_[party].now->place);
        }
    }

    /// Each cooling takes longer than the one before.
    void heat_up() {
        rounds_left_ = rounds_ = rounds_ * 2;
        heat_ = hottest * regret_;
        for (Place& place : places_) place.penalty = first_penalty * regret_ / usual_size_;
        rival_penalty_ = regret_;
    }

    /// Once it is cold, the penalties rise quickly until all limits are kept.
    void adjust() {
        const double pace = 1.0 / static_cast<double>(rounds_);
        const bool is_cold = --rounds_left_ <= 0;
        const double rise = is_cold ? 1.1 : std::exp(8 * pace);
        const double ease = is_cold ? 1 : std::exp(2 * pace);
        Value missed = 0;
        for (int place = 0; place < std::ssize(places_); ++place) {
            missed += miss(place);
            places_[place].penalty *= miss(place) > 0 ? rise : ease;
        }
        rival_penalty_ *= faults_ > missed ? rise : 1;
        heat_ *= is_cold ? 1 : std::pow(coldest / hottest, pace);
        constexpr int longest_cold = 150;
        if (is_cold && (faults_ == 0 || rounds_left_ < -longest_cold)) heat_up();
    }

    static constexpr double hottest = 0.4, coldest = 0.08, first_penalty = 0.3;  // times `regret_`

    Collector& collector_;
    std::shared_ptr<const Task> task_;
    Random random_;
    std::vector<Party> parties_;
    std::vector<double> prices_;  // by place
    std::vector<Place> places_;
    std::vector<Seat> seats_;  // by party
    double regret_ = 0.1;      // what a party loses by its second choice, on average
    double usual_size_ = 1e-3;
    double heat_ = 0, rival_penalty_ = 0;
    std::int64_t rounds_ = 16, rounds_left_ = 0;
    Value cost_ = 0, faults_ = 0, best_cost_ = 0;
    std::vector<Placement> best_;
    Stats stats_{.solver = "annealing"};
};

}  // namespace

std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Task> task) {
    std::vector<Party> parties = form_parties(*task);
    if (std::ranges::any_of(parties, [](const Party& party) { return party.placements.empty(); }))
        return nullptr;
    return std::make_unique<Annealing>(collector, seed, std::move(task), std::move(parties));
}

}  // namespace bezzel::assign
