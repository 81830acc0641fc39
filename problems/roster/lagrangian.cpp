// People are tied to one another only by limits on who is on a shift: the cover, and who works with
// whom. So each plans their own line exactly (see
// planner.cpp), in turn, and is paid for each shift that they cover. The pay is a price, which
// rises while the shift is short, plus a stiffness times what is missing now: an augmented
// Lagrangian, solved one block at a time (as in ADMM; Boyd and others, 2011). While the stiffness
// is low, prices find out which shifts are scarce. As it grows, pay turns into the true saving and
// the roster settles. Then it starts again. The prices also give a lower bound.

#include <cmath>
#include <future>
#include <mutex>
#include <numeric>
#include <thread>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/csp/runtime/threads.hpp>
#include <bezzel/problems/roster/lagrangian.hpp>
#include <bezzel/problems/roster/planner.hpp>

namespace bezzel::roster {
namespace {

/// The most combinations of totals that the planner tells apart.
constexpr int usual_budget = 200;
/// A line that breaks a hard total is also planned in pieces, within which totals are exact.
constexpr int longest_piece = 42, usual_piece = 28;

/// Where one person's line is planned, against the prices as they were when it began.
struct Subproblem {
    explicit Subproblem(std::uint64_t seed) : random(seed) {}

    Random random;
    Planner planner;
    int person = 0;
    Line line;
    Penalty penalty = 0;
    std::vector<float> prices;  // by day and duty
    double effort = 0;
};

class AugmentedLagrangian final : public Search {
public:
    AugmentedLagrangian(Collector& collector, std::uint64_t seed, std::shared_ptr<const Ward> ward,
                        OfferGrid offer)
        : collector_(collector),
          ward_(std::move(ward)),
          offer_(std::move(offer)),
          random_(seed),
          grid_(ward_->size(), Line(ward_->days, off)),
          posts_at_(ward_->days * ward_->shifts.size()),
          ties_of_(ward_->size()),
          order_(ward_->size()),
          is_being_planned_(ward_->size()),
          subproblem_(random_.next()),
          scale_(static_cast<double>(ward_->largest_weight(8))) {
        std::iota(order_.begin(), order_.end(), 0);
        for (int person = 0; person < ward_->size(); ++person) {
            const Contract& contract = contracts_.emplace_back(*ward_, person);
            multipliers_.emplace_back(contract.quotas().size());
            penalties_.push_back(contract.penalty(grid_[person]));
        }
        for (const Cover& cover : ward_->covers) {
            posts_at_[cover.day * ward_->duties() + cover.duty].push_back(
                static_cast<int>(posts_.size()));
            add_post(cover.limit, cover.skill ? &cover : nullptr);
        }
        for (const Tie& tie : ward_->ties) add_posts(tie);
    }

    Outcome run(std::uint64_t work) override {
        // The general search settles small rosters, and proves that there is none. The larger a
        // roster is, the less it can add to one that we have, and on the largest it gets no turn.
        const double turn = static_cast<double>(work) * additions_per_unit;
        const double share = std::clamp(cells() / 100, 1.0, 30.0);
        const bool is_alone = sweeps_ == 0 && !collector_.has_solution();  // no thread has begun
        for (subproblem_.effort = 0; !collector_.deadline().passed();) {
            const bool found = collector_.has_solution() || !best_.empty();
            if (found && cells() > 50'000) return run_on_threads(is_alone ? thread_count() : 1);
            if (subproblem_.effort > turn * (found ? share : 1) &&
                (found || sweeps_ > 10 + 1000 / ward_->size()))
                return hand_in() ? Outcome::paused : Outcome::stopped;
            serve_next(subproblem_);
            if (next_ == 0 && !hand_in()) return Outcome::stopped;
        }
        hand_in();
        return Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    /// One limit on the people on a shift, with its price.
    struct Post {
        const Cover* for_skill;  // if only some people count
        Value bound;
        Weight rule_weight;
        double weight;
        int sign;  // 1 for a least, -1 for a most
        int present = 0;
        double price = 0, usual_price = 0;

        [[nodiscard]] double lack() const { return sign * static_cast<double>(bound - present); }
    };

    /// A person's part in a tie, which has a post for each day and shift.
    struct Part {
        int first_post, count;
    };

    void add_post(const Limit& limit, const Cover* for_skill) {
        const double weight =
            limit.weight == hard ? 20 * scale_ : static_cast<double>(limit.weight);
        posts_.push_back({for_skill, limit.bound, limit.weight, weight, limit.is_most ? -1 : 1});
    }

    /// Two who are kept apart add up to at most 1. One who needs others, less those, is at most 0.
    void add_posts(const Tie& tie) {
        const bool apart = tie.kind == Kind::never_with;
        const int first = static_cast<int>(posts_.size());
        ties_of_[tie.person].push_back({first, 1});
        for (const int other : tie.others) ties_of_[other].push_back({first, apart ? 1 : -1});
        for (int i = 0; i < ward_->days * (ward_->duties() - 1); ++i)
            add_post({tie.kind, true, apart ? 1 : 0, tie.weight}, nullptr);
    }

    [[nodiscard]] double cells() const {
        return static_cast<double>(posts_at_.size()) * ward_->size();
    }

    [[nodiscard]] int thread_count() const {
        const int asked = bezzel::thread_count(collector_.options().threads);
        return std::min(asked, ward_->size() / 8);  // more would mostly collide
    }

    /// Each thread has a subproblem. All that they share is touched only under the lock.
    Outcome run_on_threads(int threads) {
        const auto serve = [this](std::uint64_t seed) {
            // Whichever way one thread ends, an exception included, the others need not go on.
            const std::shared_ptr<Collector> stopper(&collector_, std::mem_fn(&Collector::stop));
            for (Subproblem subproblem(seed); !collector_.deadline().passed() && hand_in();)
                serve_next(subproblem);
        };
        std::vector<std::future<void>> others;
        for (int i = 1; i < threads; ++i)
            others.push_back(std::async(std::launch::async, serve, subproblem_.random.next()));
        serve(subproblem_.random.next());
        for (std::future<void>& other : others) other.get();
        hand_in();
        return Outcome::stopped;
    }

    /// Visits each with what the person adds to it.
    void for_each_post(int person, int day, Duty duty, auto visit) {
        for (const int post : posts_at_[day * ward_->duties() + duty]) {
            const Cover* cover = posts_[post].for_skill;
            if (cover == nullptr || ward_->counts_for(person, *cover)) visit(posts_[post], 1);
        }
        if (duty == off) return;
        for (const Part part : ties_of_[person])
            visit(posts_[part.first_post + day * (ward_->duties() - 1) + duty - 1], part.count);
    }

    void count_in(int person, int change) {
        for (int day = 0; day < ward_->days; ++day)
            for_each_post(person, day, grid_[person][day],
                          [&](Post& post, int count) { post.present += count * change; });
    }

    /// `pay(post, gain)` is the rate there for one who lessens its lack by `gain`.
    double price_of(int person, int day, Duty duty, auto pay) {
        double price = 0;
        for_each_post(person, day, duty, [&](const Post& post, int count) {
            price -= post.sign * count * pay(post, post.sign * count);
        });
        return price;
    }
    [[nodiscard]] auto usual_pay() const {
        return [this](const Post& post, int gain) {
            return std::clamp(post.price + stiffness_ * (post.lack() - gain * 0.5), 0.0,
                              post.weight);
        };
    }

    void lay_out(Subproblem& subproblem, int person, double noise, auto pay) {
        subproblem.person = person;
        subproblem.line = grid_[person];
        subproblem.penalty = penalties_[person];
        subproblem.prices.resize(posts_at_.size());
        for (int day = 0; day < ward_->days; ++day) {
            for (const Duty duty : contracts_[person].duties()) {
                subproblem.prices[day * ward_->duties() + duty] =
                    static_cast<float>(price_of(person, day, duty, pay) +
                                       noise * (subproblem.random.fraction() - 0.5));
            }
        }
    }

    /// It breaks ties. Much more would drown the small weights.
    [[nodiscard]] double noise() const { return scale_ / 1000; }

    void serve_next(Subproblem& subproblem) {
        std::unique_lock lock(mutex_);
        const int person = order_[next_];
        const bool ends_sweep = ++next_ == ward_->size();
        next_ %= ward_->size();
        if (!is_being_planned_[person]) {
            is_being_planned_[person] = true;
            count_in(person, -1);
            lay_out(subproblem, person, noise(), usual_pay());
            count_in(person, 1);
            lock.unlock();
            improve(subproblem);
            lock.lock();
            take_over(subproblem);
            is_being_planned_[person] = false;
            ++stats_.nodes;
        }
        if (ward_->size() <= 50 || ends_sweep) note_if_best();
        if (ends_sweep) end_sweep(subproblem);
    }

    /// Another thread may have filled the same gaps meanwhile, so the changes are priced again.
    void take_over(const Subproblem& subproblem) {
        Line& line = grid_[subproblem.person];
        count_in(subproblem.person, -1);
        Penalty change = subproblem.penalty - penalties_[subproblem.person];
        for (int day = 0; day < ward_->days; ++day) {
            if (subproblem.line[day] == line[day]) continue;
            change += price_of(subproblem.person, day, subproblem.line[day], usual_pay()) -
                      price_of(subproblem.person, day, line[day], usual_pay()) - noise();
        }
        if (change < 0) {
            line = subproblem.line;
            penalties_[subproblem.person] = subproblem.penalty;
        }
        count_in(subproblem.person, 1);
    }

    /// Plans a stretch of the line again, and keeps the result unless it is worse.
    void replan(Subproblem& subproblem, int begin, int end, int budget, int leeway = 0) {
        if (end < ward_->days && ward_->is_sunday(end)) ++end;
        const Contract& contract = contracts_[subproblem.person];
        Line trial = subproblem.line;
        const bool planned =
            subproblem.planner.plan({contract, subproblem.prices, multipliers_[subproblem.person],
                                     begin, end, budget, 200 * scale_, leeway},
                                    trial);
        subproblem.effort += static_cast<double>(subproblem.planner.effort());
        if (!planned || trial == subproblem.line) return;
        const Penalty penalty = contract.penalty(trial);
        Penalty change = penalty - subproblem.penalty;
        for (int day = begin; day < end; ++day)
            change += subproblem.prices[day * ward_->duties() + trial[day]] -
                      subproblem.prices[day * ward_->duties() + subproblem.line[day]];
        if (change >= 0) return;
        subproblem.line = std::move(trial);
        subproblem.penalty = penalty;
    }

    void replan_in_pieces(Subproblem& subproblem, int budget) {
        const int piece = ward_->days <= longest_piece ? ward_->days : usual_piece;
        for (int begin = piece < ward_->days ? -subproblem.random.below(piece - 1) : 0;
             begin < ward_->days; begin += piece)
            replan(subproblem, std::max(begin, 0), std::min(begin + piece, ward_->days), budget);
    }

    /// A valid line is improved within a band. Any other needs the freedom to become quite
    /// different.
    void improve(Subproblem& subproblem) {
        if (subproblem.penalty < forbidden) {
            // Beside a beam search, a larger table costs little, and guides it better.
            const int budget =
                usual_budget * (contracts_[subproblem.person].has_partial_quota() ? 3 : 1);
            return replan(subproblem, 0, ward_->days, budget, 2 + subproblem.random.below(2));
        }
        for (int tries = 0; subproblem.penalty >= forbidden && tries < 12; ++tries)
            replan(subproblem, 0, ward_->days, usual_budget, tries < 3 ? 0 : 4);
        if (subproblem.penalty >= forbidden) replan_in_pieces(subproblem, usual_budget);
        if (subproblem.penalty >= forbidden) replan_in_pieces(subproblem, 8 * usual_budget);
    }

    void note_if_best() {
        Penalty cost = std::accumulate(penalties_.begin(), penalties_.end(), 0.0);
        for (const Post& post : posts_) {
            if (post.lack() > 0)
                cost += penalty_of(post.rule_weight, static_cast<Value>(post.lack()));
        }
        if (cost >= std::min(best_cost_, static_cast<Penalty>(collector_.cutoff() + 1))) return;
        best_cost_ = cost;
        best_ = grid_;
    }

    bool hand_in() {
        std::unique_lock lock(mutex_);
        const Grid grid = std::exchange(best_, {});
        lock.unlock();
        return grid.empty() || offer_(collector_, grid);
    }

    void end_sweep(Subproblem& subproblem) {
        ++sweeps_;
        for (int i = ward_->size() - 1; i > 0; --i)
            std::swap(order_[i], order_[random_.below(i + 1)]);
        const bool settling = ++age_ > length_;
        for (Post& post : posts_) {
            const bool is_hard = post.rule_weight == hard;
            if (!settling || is_hard)
                post.price =
                    std::clamp(post.price + 0.4 * std::min(stiffness_, scale_) * post.lack(), 0.0,
                               post.weight);
            if (2 * age_ < length_)
                post.usual_price += (post.price - post.usual_price) * 4 / std::max(length_, 8.0);
            if (is_hard && post.lack() > 0 && age_ > length_ + 2)
                post.weight = std::min(post.weight * 1.5, 100 * scale_);
        }
        // A cycle that ends with a hard limit unmet gives no roster, so it settles for longer.
        const bool is_unmet = std::ranges::any_of(
            posts_, [](const Post& post) { return post.rule_weight == hard && post.lack() > 0; });
        if (age_ > length_ + (is_unmet ? 15 : 3)) {
            prove_bound(subproblem);
            for (Post& post : posts_) post.price = post.usual_price;
            age_ = 0;
            length_ = std::max(length_ * 2, std::min(30.0, 3e7 / cells()));
            ++stats_.restarts;
        }
        // Every other long cycle starts softer, which lets the small weights have their say.
        const double softest = length_ > 150 && stats_.restarts % 2 == 0 ? 0.004 : 0.02;
        stiffness_ =
            scale_ * (age_ >= length_ ? 200 : 2 * std::pow(softest / 2, 1 - age_ / length_));
    }

    /// With any prices up to the weights, the cost is at least the price of the cover plus each
    /// person's cheapest line, were they paid those prices.
    void prove_bound(Subproblem& subproblem) {
        if (ward_->days > 100) return;
        double bound = 0;
        double largest = 200 * scale_;  // of the sums that the planner rounds
        for (const Post& post : posts_)
            bound += post.usual_price * post.sign * static_cast<double>(post.bound);
        double error = 1e-6;
        for (int person = 0; person < ward_->size(); ++person) {
            lay_out(subproblem, person, 0, [](const Post& post, int) { return post.usual_price; });
            std::vector<Multiplier> rates =
                is_being_planned_[person]
                    ? std::vector<Multiplier>(contracts_[person].quotas().size())
                    : multipliers_[person];
            double multipliers = 0;
            for (const Multiplier& multiplier : rates) multipliers += std::abs(multiplier.rate);
            if (!subproblem.planner.plan(
                    {contracts_[person], subproblem.prices, rates, 0, ward_->days, 2000, largest},
                    subproblem.line))
                return;
            bound += subproblem.planner.bound();
            const double dearest = std::abs(std::ranges::max(
                subproblem.prices, {}, [](float price) { return std::abs(price); }));
            error +=
                3e-7 * ward_->days *
                (std::abs(subproblem.planner.bound()) + 2 * ward_->days * (dearest + multipliers));
        }
        if (bound - error > 0 && bound < forbidden)
            collector_.raise_bound(static_cast<Value>(std::ceil(bound - error)));
    }

    static constexpr double additions_per_unit = 120;

    Collector& collector_;
    std::shared_ptr<const Ward> ward_;
    OfferGrid offer_;
    Random random_;
    Grid grid_, best_;                 // the latter until it is handed in
    std::vector<Contract> contracts_;  // by person, like the next two
    std::vector<std::vector<Multiplier>> multipliers_;
    std::vector<Penalty> penalties_;
    std::vector<Post> posts_;
    std::vector<std::vector<int>> posts_at_;  // by day and duty
    std::vector<std::vector<Part>> ties_of_;  // by person
    std::vector<int> order_;
    std::vector<bool> is_being_planned_;
    Subproblem subproblem_;
    std::mutex mutex_;
    double scale_;  // the largest weight
    double stiffness_ = 1e3;
    double age_ = 0, length_ = 1;  // of this cycle, in sweeps
    Penalty best_cost_ = forbidden;
    int next_ = 0, sweeps_ = 0;
    Stats stats_{.solver = "lagrangian"};
};

}  // namespace

std::unique_ptr<Search> make_lagrangian(Collector& collector, std::uint64_t seed,
                                        std::shared_ptr<const Ward> ward, OfferGrid offer) {
    return std::make_unique<AugmentedLagrangian>(collector, seed, std::move(ward),
                                                 std::move(offer));
}

}  // namespace bezzel::roster
