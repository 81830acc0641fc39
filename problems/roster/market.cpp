// People are tied to one another only by the cover. So each plans their own line exactly (see
// planner.cpp), in turn, and is paid for each shift that they cover. The pay is a price, which
// rises while the shift is short, plus a stiffness times what is missing now: an augmented
// Lagrangian, solved one block at a time (as in ADMM; Boyd and others, 2011). While the stiffness
// is low, prices find out which shifts are scarce. As it grows, pay turns into the true saving and
// the roster settles. Then it starts again. The prices also give a lower bound.

#include <cmath>
#include <numeric>

#include <bezzel/csp/random.hpp>
#include <bezzel/problems/roster/market.hpp>
#include <bezzel/problems/roster/planner.hpp>

namespace bezzel::roster {
namespace {

/// The most combinations of totals that the planner tells apart.
constexpr int usual_budget = 150;
/// A longer period is also planned in pieces, within which the totals can be counted exactly.
constexpr int longest_piece = 42, usual_piece = 28;

class Market final : public Search {
public:
    Market(Collector& collector, std::uint64_t seed, std::shared_ptr<const Ward> ward,
           OfferGrid offer)
        : collector_(collector),
          ward_(std::move(ward)),
          offer_(std::move(offer)),
          random_(seed),
          grid_(ward_->size(), Line(ward_->days, off)),
          posts_at_(ward_->days * ward_->shifts.size()),
          prices_(posts_at_.size()),
          order_(ward_->size()) {
        std::iota(order_.begin(), order_.end(), 0);
        for (int person = 0; person < ward_->size(); ++person) {
            const Contract& contract = contracts_.emplace_back(*ward_, person);
            tolls_.emplace_back(contract.quotas().size());
            fines_.push_back(contract.fine(grid_[person]));
        }
        set_scale();
        for (const Cover& cover : ward_->covers) {
            const auto weight =
                cover.limit.weight == hard ? 20 * scale_ : static_cast<double>(cover.limit.weight);
            posts_at_[cover.day * ward_->duties() + cover.duty].push_back(
                static_cast<int>(posts_.size()));
            posts_.push_back({&cover, weight, cover.limit.is_most ? -1 : 1});
        }
    }

    Outcome run(std::uint64_t work) override {
        // The general search settles small rosters, and proves that there is none. The larger a
        // roster is, the less it can add to one that we have, and on the largest it gets no turn.
        const double turn = static_cast<double>(work) * additions_per_unit;
        const double share = cells() > 50'000 ? HUGE_VAL : std::clamp(cells() / 100, 1.0, 30.0);
        for (effort_ = 0; !collector_.deadline().passed();) {
            const bool found = collector_.has_solution() || !best_.empty();
            if (effort_ > turn * (found ? share : 1) &&
                (found || sweeps_ > 10 + 1000 / ward_->size()))
                return hand_in() ? Outcome::paused : Outcome::stopped;
            improve(order_[next_]);
            if (++next_ < ward_->size()) continue;
            end_sweep();
            if (!hand_in()) return Outcome::stopped;
        }
        hand_in();
        return Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    /// One limit on the cover, with its price.
    struct Post {
        const Cover* cover;
        double weight;
        int sign;  // 1 for a least, -1 for a most
        int present = 0;
        double price = 0, usual_price = 0;

        [[nodiscard]] double lack() const {
            return sign * static_cast<double>(cover->limit.bound - present);
        }
    };

    [[nodiscard]] double cells() const {
        return static_cast<double>(prices_.size()) * ward_->size();
    }

    void set_scale() {
        const auto see = [&](Weight weight) {
            scale_ = std::max(scale_, static_cast<double>(weight));
        };
        for (const Cover& cover : ward_->covers) see(cover.limit.weight);
        for (const Succession& succession : ward_->successions) see(succession.weight);
        for (const Person& who : ward_->people) {
            for (const Wish& wish : who.wishes) see(wish.weight);
            for (const Run& run : who.runs) see(run.limit.weight);
            for (const Quota& quota : who.quotas) {
                for (const Limit& limit : quota.limits)
                    see(limit.weight * (limit.unit == 1 ? 1 : 8));
            }
        }
    }

    void for_each_post(int person, int day, Duty duty, auto visit) {
        for (const int post : posts_at_[day * ward_->duties() + duty]) {
            if (!posts_[post].cover->skill || ward_->counts_for(person, *posts_[post].cover))
                visit(posts_[post]);
        }
    }

    void count_in(int person, int begin, int end, int change) {
        for (int day = begin; day < end; ++day)
            for_each_post(person, day, grid_[person][day],
                          [&](Post& post) { post.present += change; });
    }

    /// `pay(post)` is what one more person is worth there.
    void set_prices(int person, int begin, int end, double noise, auto pay) {
        for (int day = begin; day < end; ++day) {
            for (const Duty duty : contracts_[person].duties()) {
                double price = noise * (random_.fraction() - 0.5);
                for_each_post(person, day, duty,
                              [&](const Post& post) { price -= post.sign * pay(post); });
                prices_[day * ward_->duties() + duty] = static_cast<float>(price);
            }
        }
    }

    /// Plans a stretch of the person's line again, and keeps the result unless it is worse.
    void replan(int person, int begin, int end, int budget) {
        if (end < ward_->days && ward_->is_sunday(end)) ++end;
        count_in(person, begin, end, -1);
        set_prices(person, begin, end, std::min(stiffness_, scale_ / 50), [&](const Post& post) {
            return std::clamp(post.price + stiffness_ * (post.lack() - post.sign * 0.5), 0.0,
                              post.weight);
        });
        trial_ = grid_[person];
        if (planner_.plan(
                {contracts_[person], prices_, tolls_[person], begin, end, budget, 200 * scale_},
                trial_) &&
            trial_ != grid_[person]) {
            const Fine fine = contracts_[person].fine(trial_);
            Fine change = fine - fines_[person];
            for (int day = begin; day < end; ++day)
                change += prices_[day * ward_->duties() + trial_[day]] -
                          prices_[day * ward_->duties() + grid_[person][day]];
            if (change < 0) {
                grid_[person] = trial_;
                fines_[person] = fine;
            }
        }
        count_in(person, begin, end, 1);
        effort_ += static_cast<double>(planner_.effort());
        ++stats_.nodes;
    }

    void replan_in_pieces(int person, int budget) {
        const int piece = ward_->days <= longest_piece ? ward_->days : usual_piece;
        for (int begin = piece < ward_->days ? -random_.below(piece - 1) : 0; begin < ward_->days;
             begin += piece)
            replan(person, std::max(begin, 0), std::min(begin + piece, ward_->days), budget);
    }

    void improve(int person) {
        const bool is_long = ward_->days > longest_piece;
        // A whole line at once can move hours and weekends from one end of the period to the other.
        if (is_long) replan(person, 0, ward_->days, usual_budget);
        for (int tries = 0; fines_[person] >= forbidden && tries < 12; ++tries)
            replan(person, 0, ward_->days, tries < 11 ? usual_budget : 4 * usual_budget);
        replan_in_pieces(person, usual_budget);
        if (fines_[person] >= forbidden) replan_in_pieces(person, 8 * usual_budget);
        if (ward_->size() <= 50 || next_ + 1 == ward_->size()) note_if_best();
    }

    void note_if_best() {
        Fine cost = std::accumulate(fines_.begin(), fines_.end(), 0.0);
        for (const Post& post : posts_) {
            if (post.lack() > 0)
                cost += fine_of(post.cover->limit.weight, static_cast<Value>(post.lack()));
        }
        if (cost >= std::min(best_cost_, static_cast<Fine>(collector_.cutoff() + 1))) return;
        best_cost_ = cost;
        best_ = grid_;
    }

    bool hand_in() {
        const Grid grid = std::exchange(best_, {});
        return grid.empty() || offer_(collector_, grid);
    }

    void end_sweep() {
        next_ = 0;
        ++sweeps_;
        for (int i = ward_->size() - 1; i > 0; --i)
            std::swap(order_[i], order_[random_.below(i + 1)]);
        const bool settling = ++age_ > length_;
        for (Post& post : posts_) {
            const bool is_hard = post.cover->limit.weight == hard;
            if (!settling || is_hard)
                post.price =
                    std::clamp(post.price + 0.4 * std::min(stiffness_, scale_) * post.lack(), 0.0,
                               post.weight);
            if (2 * age_ < length_)
                post.usual_price += (post.price - post.usual_price) * 4 / std::max(length_, 8.0);
            if (is_hard && post.lack() > 0 && age_ > length_ + 2)
                post.weight = std::min(post.weight * 1.5, 100 * scale_);
        }
        if (age_ > length_ + 3) {
            prove_bound();
            for (Post& post : posts_) post.price = post.usual_price;
            age_ = 0;
            length_ = std::max(length_ * 1.3, std::min(30.0, 1e6 / cells()));
            ++stats_.restarts;
        }
        // Every other long cycle starts softer, which lets the small weights have their say.
        const double softest = length_ > 150 && stats_.restarts % 2 == 0 ? 0.004 : 0.02;
        stiffness_ = scale_ * (age_ >= length_ ? 200 : std::pow(softest, 1 - age_ / length_));
    }

    /// With any prices up to the weights, the cost is at least the price of the cover plus each
    /// person's cheapest line, were they paid those prices.
    void prove_bound() {
        if (ward_->days > 100) return;
        double bound = 0;
        double largest = 200 * scale_;  // of the sums that the planner rounds
        for (const Post& post : posts_)
            bound += post.usual_price * post.sign * static_cast<double>(post.cover->limit.bound);
        double error = 1e-6;
        for (int person = 0; person < ward_->size(); ++person) {
            set_prices(person, 0, ward_->days, 0,
                       [](const Post& post) { return post.usual_price; });
            double tolls = 0;
            for (const Toll& toll : tolls_[person]) tolls += std::abs(toll.rate);
            trial_ = grid_[person];
            if (!planner_.plan(
                    {contracts_[person], prices_, tolls_[person], 0, ward_->days, 2000, largest},
                    trial_))
                return;
            bound += planner_.bound();
            const double dearest = std::abs(
                std::ranges::max(prices_, {}, [](float price) { return std::abs(price); }));
            error += 3e-7 * ward_->days *
                     (std::abs(planner_.bound()) + 2 * ward_->days * (dearest + tolls));
        }
        if (bound - error > 0 && bound < forbidden)
            collector_.raise_bound(static_cast<Value>(std::ceil(bound - error)));
    }

    static constexpr double additions_per_unit = 120;

    Collector& collector_;
    std::shared_ptr<const Ward> ward_;
    OfferGrid offer_;
    Random random_;
    Grid grid_, best_;  // the latter until it is handed in
    Line trial_;
    std::vector<Contract> contracts_;  // by person, like the next two
    std::vector<std::vector<Toll>> tolls_;
    std::vector<Fine> fines_;
    std::vector<Post> posts_;
    std::vector<std::vector<int>> posts_at_;  // by day and duty, like the next
    std::vector<float> prices_;
    std::vector<int> order_;
    Planner planner_;
    double scale_ = 1;  // the largest weight
    double stiffness_ = 1e3;
    double age_ = 0, length_ = 1;  // of this cycle, in sweeps
    Fine best_cost_ = forbidden;
    double effort_ = 0;
    int next_ = 0, sweeps_ = 0;
    Stats stats_{.solver = "market"};
};

}  // namespace

std::unique_ptr<Search> make_market(Collector& collector, std::uint64_t seed,
                                    std::shared_ptr<const Ward> ward, OfferGrid offer) {
    return std::make_unique<Market>(collector, seed, std::move(ward), std::move(offer));
}

}  // namespace bezzel::roster
