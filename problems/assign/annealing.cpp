// Simulated annealing for items with sizes. A move shifts one item or swaps two. Limits may be
// broken, at a fine for each place that rises while it is broken and falls while all is well, so
// the search keeps to the edge of what is allowed (Yagiura, Ibaraki and Glover, 2004). Items that
// must be together move as one party.

#include <cmath>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/csp/random.hpp>
#include <bezzel/problems/assign/heuristics.hpp>

namespace bezzel::assign {
namespace {

const Placement* at_place(const std::vector<Placement>& offered, int place) {
    if (place < std::ssize(offered) && offered[place].place == place) return &offered[place];
    const auto found = std::ranges::find(offered, place, &Placement::place);
    return found == offered.end() ? nullptr : &*found;
}

struct Party {
    std::vector<int> items;
    std::vector<Placement> placements;  // of all its items at once
    std::vector<int> rivals;            // parties that it must be apart from
    const Placement* now = nullptr;

    void add(int item, const std::vector<Placement>& offered) {
        items.push_back(item);
        if (items.size() == 1) {
            placements = offered;
            return;
        }
        std::erase_if(placements,
                      [&](const Placement& one) { return !at_place(offered, one.place); });
        for (Placement& one : placements) {
            one.cost += at_place(offered, one.place)->cost;
            one.size += at_place(offered, one.place)->size;
        }
    }
};

std::vector<Party> form_parties(const Task& task) {
    const int items = static_cast<int>(task.placements.size());
    boost::disjoint_sets_with_storage<> sets(items);
    for (const Pair& pair : task.pairs) {
        if (pair.together) sets.union_set(pair.first, pair.second);
    }
    std::vector<Party> parties;
    std::vector<int> party_of(items, -1);  // by a set's leader
    for (int item = 0; item < items; ++item) {
        int& party = party_of[sets.find_set(item)];
        if (party < 0) {
            party = static_cast<int>(parties.size());
            parties.emplace_back();
        }
        parties[party].add(item, task.placements[item]);
    }
    for (const Pair& pair : task.pairs) {
        if (pair.together) continue;
        const int first = party_of[sets.find_set(pair.first)];
        const int second = party_of[sets.find_set(pair.second)];
        parties[first].rivals.push_back(second);
        parties[second].rivals.push_back(first);
    }
    return parties;
}

class Annealing final : public Search {
public:
    Annealing(Collector& collector, std::uint64_t seed, std::shared_ptr<const Task> task,
              std::vector<Party> parties)
        : collector_(collector),
          task_(std::move(task)),
          random_(seed),
          parties_(std::move(parties)),
          loads_(task_->ranges.size()) {
        double size = 1;
        for (Party& party : parties_) {
            const auto [cheapest, dearest] =
                std::ranges::minmax(party.placements, {}, &Placement::cost);
            spread_ += static_cast<double>(dearest.cost - cheapest.cost) /
                       static_cast<double>(parties_.size());
            size += static_cast<double>(cheapest.size) / static_cast<double>(parties_.size());
            party.now = at_place(party.placements, cheapest.place);
            loads_[cheapest.place] += cheapest.size;
            cost_ += cheapest.cost;
        }
        for (int place = 0; place < std::ssize(loads_); ++place) faults_ += miss(place);
        for (const Party& party : parties_) faults_ += rivals_present(party);
        usual_fine_ = spread_ / size;
        fines_.assign(loads_.size(), usual_fine_);
        rival_fine_ = spread_;
    }

    Outcome run(std::uint64_t work) override {
        best_cost_ = collector_.cutoff() + 1;
        best_.clear();
        const std::uint64_t round = 4 * parties_.size() + loads_.size();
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
    /// How far the place's load is outside its range.
    [[nodiscard]] Value miss(int place) const {
        const auto [least, most] = task_->ranges[place];
        return std::max<Value>({least - loads_[place], loads_[place] - most, 0});
    }

    [[nodiscard]] Value rivals_present(const Party& party) const {
        if (party.now->place == task_->nowhere()) return 0;
        return std::ranges::count(party.rivals, party.now->place,
                                  [&](int rival) { return parties_[rival].now->place; });
    }

    /// Moves a party, and returns the change in cost and fines.
    double move(Party& party, const Placement* to) {
        auto change = static_cast<double>(to->cost - party.now->cost);
        const auto load = [&](int place, Value size) {
            const Value before = miss(place);
            loads_[place] += size;
            faults_ += miss(place) - before;
            change += fines_[place] * static_cast<double>(miss(place) - before);
        };
        load(party.now->place, -party.now->size);
        load(to->place, to->size);
        cost_ += to->cost - party.now->cost;
        Value clashes = -rivals_present(party);
        party.now = to;
        clashes += rivals_present(party);
        faults_ += 2 * clashes;  // each is seen from both sides
        return change + rival_fine_ * static_cast<double>(clashes);
    }

    void try_a_move() {
        Party& party = parties_[random_.below(parties_.size())];
        Party& other = parties_[random_.below(parties_.size())];
        const Placement* was = party.now;
        const Placement* other_was = other.now;
        const bool swap = random_.below(4) != 0 && was->place != other_was->place;
        const Placement* to = swap ? at_place(party.placements, other_was->place)
                                   : &party.placements[random_.below(party.placements.size())];
        const Placement* back = swap ? at_place(other.placements, was->place) : was;
        if (to == nullptr || back == nullptr) return;
        double change = move(party, to);
        if (swap) change += move(other, back);
        const double heat = heat_ * spread_;
        if (change > 0 && (change > 12 * heat || random_.fraction() > std::exp(-change / heat))) {
            if (swap) move(other, other_was);
            move(party, was);
        } else if (faults_ == 0 && cost_ < best_cost_) {
            keep_as_best();
        }
    }

    void keep_as_best() {
        best_cost_ = cost_;
        best_.resize(task_->placements.size());
        for (const Party& party : parties_) {
            for (const int item : party.items)
                best_[item] = *at_place(task_->placements[item], party.now->place);
        }
    }

    /// Sets the fines, and cools. Each cooling takes longer than the one before.
    void adjust() {
        constexpr double rise = 1.02, fall = 0.995, range = 1e4;
        Value missed = 0;
        for (int place = 0; place < std::ssize(loads_); ++place) {
            missed += miss(place);
            const double factor = miss(place) > 0 ? rise : faults_ == 0 ? 1 / rise : fall;
            fines_[place] =
                std::clamp(fines_[place] * factor, usual_fine_ / range, usual_fine_ * range);
        }
        rival_fine_ = std::clamp(rival_fine_ * (faults_ > missed ? rise : fall), spread_ / 8,
                                 spread_ * range);
        heat_ *= 1 - cooling_;
        if (heat_ > coldest) return;
        heat_ = hottest;
        cooling_ /= 1.5;
    }

    static constexpr double hottest = 0.1, coldest = 0.004;  // as shares of `spread_`

    Collector& collector_;
    std::shared_ptr<const Task> task_;
    Random random_;
    std::vector<Party> parties_;
    std::vector<Value> loads_;
    std::vector<double> fines_;
    double spread_ = 0.5;  // between a party's costs, on average
    double usual_fine_, rival_fine_;
    double heat_ = hottest, cooling_ = 0.01;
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
