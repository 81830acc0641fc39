// Simulated annealing in rounds, each longer than the last. The temperature is steered so that a
// falling share of the moves that do harm is accepted, which needs no knowledge of the cost's
// scale. Faults are priced, and a price rises for as long as its fault lasts.

#include <cmath>

#include <bezzel/solvers/scheduling/annealing.hpp>
#include <bezzel/solvers/scheduling/first_list.hpp>
#include <bezzel/solvers/scheduling/moves.hpp>

namespace bezzel::scheduling {

namespace {

/// The shares of the harmful moves that are accepted as a round begins and ends, and how much of
/// the former a round earns for each move that it has for a task.
struct Heat {
    double first, last, per_move;
};
constexpr Heat cool{0.03, 0.001, 2e-4};
constexpr Heat warm{0.1, 0.01, 1e-3};
constexpr Heat hot{0.3, 0.01, 3e-3};

class SequenceSearch final : public Search {
public:
    SequenceSearch(Collector& collector, std::uint64_t seed,
                   std::shared_ptr<Interpreter> interpreter)
        : collector_(collector),
          interpreter_(std::move(interpreter)),
          problem_(interpreter_->problem()),
          random_(seed),
          timeline_(problem_),
          mover_(problem_, timeline_, random_) {}

    Outcome run(std::uint64_t work) override {
        const std::uint64_t end = work_ + work;
        if (round_length_ == 0 && !begin()) return Outcome::stopped;
        take_news();
        constexpr std::uint64_t work_between_looks = 2000;
        while (work_ < end && !collector_.deadline().passed()) {
            for (const std::uint64_t next = work_ + work_between_looks; work_ < next;) step();
            if (moves_ >= round_end_) begin_round();
            if (!offer(false)) return Outcome::stopped;
        }
        return offer(true) && !collector_.deadline().passed() ? Outcome::paused : Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override {
        return {.solver = "sequences", .propagations = work_, .restarts = rounds_};
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }
    /// A round gains only at its end, and is longer than the one before.
    [[nodiscard]] bool is_close() const override {
        constexpr int fewest_tasks = 50;  // the general search may well settle fewer
        constexpr std::uint64_t patience = 8;
        return problem_.size() >= fewest_tasks && work_ < patience * last_gain_;
    }

private:
    struct Saved {
        Plan plan;
        std::vector<Value> holds;
        Score score{.overrun = Timeline::no_limit};
    };

    /// Half of the rules are drawn at random, and the rest are variations on the best so far.
    bool begin() {
        const std::vector<Value> holds = best_starts(problem_);
        constexpr int most_rules = 60, most_placements = 400'000;
        const int rules = std::clamp(most_placements / problem_.size(), 2, most_rules);
        PriorityRule best_rule;
        for (int i = 0; i < rules && !collector_.deadline().passed(); ++i) {
            for (const int task : timeline_.list().order())
                timeline_.set_hold(task, i % 2 == 1 ? holds[task] : -far);
            const PriorityRule rule = i == 0           ? PriorityRule()
                                      : 2 * i <= rules ? PriorityRule::drawn(random_)
                                                       : best_rule.varied(random_);
            const Score before = best_.score;
            make_first_list(problem_, timeline_, rule);
            settle();
            if (best_.score.better_than(before)) best_rule = rule;
            if (i == 0 && !offer(true)) return false;
        }
        if (best_.holds.empty()) return false;
        offer_work_ = 0;  // the best rule is often far better than the first, and need not wait
        reset_prices();
        round_length_ = first_moves_per_task * problem_.size();
        begin_round();
        return true;
    }

    /// Until there is a schedule without faults, they are nearly all that counts.
    void reset_prices() {
        constexpr double overriding = 1000;
        temperature_ = 1 + std::abs(best_.score.cost) /
                               static_cast<double>(timeline_.typical_duration() * problem_.size());
        if (!best_.score.is_feasible()) temperature_ *= overriding;
        penalties_ = {temperature_, temperature_};
    }

    void note_best() {
        const bool was_feasible = best_.score.is_feasible();
        best_ = {timeline_.plan(), timeline_.holds(), timeline_.score()};
        is_offered_ = false;
        if (best_.score.is_feasible() && !was_feasible) reset_prices();
    }

    /// Keeps the trial, whatever it is worth.
    void settle() {
        timeline_.update();
        keep();
    }

    void keep() {
        timeline_.keep();
        mover_.note_change();
        work_ += timeline_.take_effort() / effort_per_work;
        if (timeline_.score().better_than(best_.score)) note_best();
    }

    void restore(const Plan& plan, std::span<const Value> holds) {
        std::vector<Value> places(problem_.size());
        for (std::size_t at = 0; at < plan.order.size(); ++at)
            places[plan.order[at]] = static_cast<Value>(at);
        timeline_.list().sort_by(places);
        for (int choice = 0; choice < std::ssize(plan.options); ++choice)
            timeline_.set_option(choice, plan.options[choice]);
        for (const int task : timeline_.list().order()) timeline_.set_hold(task, holds[task]);
        timeline_.update();
    }

    /// Another search's solution takes the place of the best, and not of the round in hand.
    void take_news() {
        if (!collector_.has_solution() || collector_.cutoff() >= known_cutoff_) return;
        known_cutoff_ = collector_.cutoff();
        const Plan plan = interpreter_->plan_of(collector_.best());
        std::vector<Value> holds = best_starts(problem_);
        for (int task = 0; task < problem_.size(); ++task)
            holds[task] = holds[task] > -far ? plan.starts[task] : -far;
        restore(plan, holds);
        if (timeline_.score().better_than(best_.score)) note_best();
        timeline_.undo();
    }

    void begin_round() {
        restore(best_.plan, best_.holds);
        keep();
        // Which heat suits is not known, so two take turns. A cool round gets nowhere where each
        // move is the best of many, or where tasks block each other.
        const Heat other = mover_.has_exact_line() ? hot : timeline_.looks_back() ? warm : cool;
        heat_ = ++rounds_ % 2 == 0 ? warm : other;
        round_length_ *= growth;
        round_end_ = moves_ + static_cast<std::uint64_t>(round_length_);
        // A short round has no time to recover from much heat.
        first_share_ = std::clamp(heat_.per_move * round_length_ / problem_.size(), 2 * heat_.last,
                                  heat_.first);
    }

    void step() {
        constexpr std::uint64_t moves_per_review = 128;
        if (moves_++ % moves_per_review == 0) review();
        const Score before = timeline_.score();
        const double allowed = -temperature_ * std::log(1 - random_.fraction());
        const bool has_moved = mover_.move(penalties_, allowed);
        work_ += 5 + mover_.take_effort() / effort_per_work;
        const bool is_done = has_moved && try_move(before, allowed);
        const double rise = is_done ? timeline_.score().under(penalties_) - before.under(penalties_)
                                    : Timeline::no_limit;
        const Score& after = timeline_.score();
        const bool does_harm =
            !is_done || (best_.score.is_feasible()
                             ? rise - (after.drift - before.drift) > 1e-9
                             : after.overrun + after.excess > before.overrun + before.excess);
        if (rise <= allowed) {
            largest_gain_ = std::max(largest_gain_, before.cost - timeline_.score().cost);
            keep();
            ++unsorted_;
        } else {
            timeline_.undo();
            work_ += timeline_.take_effort() / effort_per_work;
        }
        constexpr double pace = 0.02;
        if (does_harm)
            temperature_ = std::clamp(
                temperature_ * (1 + pace * (share_ - (rise <= allowed ? 1 : 0))), 1e-3, 1e30);
    }

    bool try_move(const Score& before, double allowed) {
        if (penalties_.excess * (timeline_.excess() - before.excess) > allowed + largest_gain_)
            return false;
        constexpr int most_repairs = 64;
        Timeline::Verdict verdict = timeline_.update(penalties_, allowed, true);
        for (int repairs = 0;
             verdict == Timeline::Verdict::cycle && repairs < most_repairs && mover_.open_cycle();
             ++repairs)
            verdict = timeline_.update(penalties_, allowed, true);
        if (verdict == Timeline::Verdict::cycle && before.overrun > 0)
            verdict = timeline_.update(penalties_, allowed);
        return verdict == Timeline::Verdict::done;
    }

    void review() {
        const double left =
            static_cast<double>(round_end_ - std::min(moves_, round_end_)) / round_length_;
        share_ = heat_.last * std::pow(first_share_ / heat_.last, left);
        largest_gain_ *= 0.98;
        constexpr double up = 1.03, down = 1.02;
        const auto adapt = [&](double& price, double fault) {
            price =
                std::clamp(fault > 0 ? price * up : price / down,
                           temperature_ / 100 / static_cast<double>(timeline_.typical_duration()),
                           1000 * temperature_);
        };
        if (best_.score.is_feasible()) {
            adapt(penalties_.overrun, timeline_.score().overrun);
            adapt(penalties_.excess, timeline_.score().excess);
        }

        // In order of time, tasks that are near in the list are those that compete.
        if (unsorted_ < problem_.size() / 4 ||
            (std::ssize(timeline_.list().jobs()) == timeline_.list().size() &&
             problem_.resources.size() == 1 && problem_.resources[0].is_machine()))
            return;
        unsorted_ = 0;
        const double before = timeline_.score().under(penalties_);
        timeline_.list().sort_by(timeline_.plan().starts);
        timeline_.update();
        work_ += 2 * timeline_.list().order().size();
        if (timeline_.score().under(penalties_) > before + 1e-9 * std::abs(before))
            return timeline_.undo();
        keep();
    }

    /// Completing and checking a solution can take as long as thousands of moves, so it gets a
    /// fixed share of the work. False if the search should end.
    bool offer(bool is_turn_over) {
        constexpr std::uint64_t patience = 8;
        if (is_offered_ || !best_.score.is_feasible()) return true;
        if (offer_work_ > 0 &&
            work_ < last_offer_ + (is_turn_over ? 1 : 4) * patience * offer_work_)
            return true;
        is_offered_ = true;
        const std::uint64_t before = interpreter_->work();
        const Value cutoff = collector_.cutoff();
        const bool go_on = interpreter_->offer(collector_, best_.plan);
        if (collector_.cutoff() < cutoff) {
            known_cutoff_ = collector_.cutoff();
            last_gain_ = work_;
        }
        offer_work_ = interpreter_->work() - before;
        last_offer_ = work_ += offer_work_;
        return go_on && (!collector_.has_solution() || has_aim());
    }

    [[nodiscard]] bool has_aim() const {
        const auto is_priced = [](const Facility& one) {
            return one.price != 0 || !one.costs.empty();
        };
        return !problem_.charges.empty() || !problem_.choices.empty() ||
               std::ranges::any_of(problem_.resources, is_priced);
    }

    static constexpr std::uint64_t effort_per_work = 8;
    static constexpr double first_moves_per_task = 20, growth = 1.6;  // of a round

    Collector& collector_;
    std::shared_ptr<Interpreter> interpreter_;
    const Problem& problem_;
    Random random_;
    Timeline timeline_;
    Mover mover_;
    Heat heat_ = cool;

    Saved best_;
    bool is_offered_ = false;
    Value known_cutoff_ = 4 * max_value;
    Penalties penalties_;
    double temperature_ = 1, share_ = 0, first_share_ = 0;
    double round_length_ = 0;
    double largest_gain_ = 0;  // of late, in one move
    int unsorted_ = 0;         // moves kept since the list was sorted
    std::uint64_t moves_ = 0, round_end_ = 0, rounds_ = 0;
    std::uint64_t work_ = 0, last_gain_ = 0, last_offer_ = 0, offer_work_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_sequence_search(Collector& collector, std::uint64_t seed,
                                             std::shared_ptr<Interpreter> interpreter) {
    for (int task = 0; task < interpreter->problem().size(); ++task) {
        if (!interpreter->problem().is_fixture(task))
            return std::make_unique<SequenceSearch>(collector, seed, std::move(interpreter));
    }
    return nullptr;
}

}  // namespace bezzel::scheduling
