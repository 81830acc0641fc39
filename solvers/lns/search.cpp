// Large-neighbourhood search (Shaw, "Using constraint programming and local search methods to solve
// vehicle routing problems", 1998). Each round keeps most of a solution, and the learning search
// tries for a while to do better with the rest.
//
// A round is three choices, each made by a bandit: the effort, the layer of variables to keep, and
// the kind of neighbourhood to free among them. A neighbourhood grows while its searches finish,
// and shrinks while they do not.

#include <array>
#include <cmath>

#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/lns/bandit.hpp>
#include <bezzel/solvers/lns/narrowing.hpp>
#include <bezzel/solvers/lns/search.hpp>
#include <bezzel/solvers/lns/wanderer.hpp>

namespace bezzel::lns {

namespace {

struct Effort {
    double budget;  // as a multiple of the work of narrowing the model, which no round can avoid
    bool wanders = false;
    bool relaxes = false;  // with a linear relaxation

    [[nodiscard]] constexpr bool is_deep() const { return budget >= 16; }
};
constexpr std::array<Effort, 6> efforts{{
    {.budget = 2},
    {.budget = 2, .wanders = true},
    {.budget = 16},
    {.budget = 16, .relaxes = true},
    {.budget = 6, .wanders = true},
    {.budget = 128},
}};

/// A number that rises after a success and falls after a failure, by steps that get smaller.
struct Adaptive {
    double value = 1;
    int steps = 0;

    void adapt(bool up, double least, double most) {
        const double step = 1.05 + 0.7 / std::sqrt(++steps);
        value = std::clamp(up ? value * step : value / step, least, most);
    }
};

/// The search of one part. It may take several turns.
struct Attempt {
    Attempt(Part given, const Collector& whole, std::uint64_t seed, bool relaxes)
        : part(std::move(given)),
          options{.inference = whole.options().inference,
                  .time_limit = whole.deadline().remaining(),
                  .stop = whole.options().stop,
                  .seed = seed},
          found(part.model(), options, Goal::one),
          learner(
              found, 0, nullptr,
              {.relaxation = relaxes, .relaxation_throughout = relaxes, .partial_sums = false}) {}

    Part part;
    Options options;
    Collector found;
    Learner learner;
    std::uint64_t end = 0;  // in the learner's work
};

class NeighbourhoodSearch final : public Search {
public:
    NeighbourhoodSearch(Collector& collector, std::uint64_t seed)
        : collector_(collector), model_(collector.model()), random_(seed) {}

    Outcome run(std::uint64_t work) override {
        if (!collector_.has_solution()) return Outcome::paused;
        const std::uint64_t end = work_ + work;
        if (!narrower_) prepare();
        while (work_ < end) {
            if (layers_.empty() || collector_.deadline().passed()) return Outcome::stopped;
            attempt_ ? go_on(end - work_) : begin_round();
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override {
        Stats stats = stats_;
        stats.propagations = work_;
        return stats;
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }

private:
    using Kind = Neighbourhoods::Kind;
    struct LayerRecord {
        Bandit kinds{Neighbourhoods::kinds};
        std::array<bool, Neighbourhoods::kinds> suits{};
        std::array<Adaptive, Neighbourhoods::kinds> shares;
        double last_share = 0;  // where a kind that is new to it starts
    };
    struct Round {
        std::size_t effort = 0, layer = 0, kind = 0;
        std::uint64_t began = 0, budget = 0;  // in work
        bool must_change = false;
    };

    [[nodiscard]] Value cost_of(Tuple values) const {
        return value_in(values, model_.objective()->cost);
    }
    [[nodiscard]] std::vector<Value>& base() {
        return efforts[round_.effort].wanders ? wanderer_.solution : best_;
    }

    void prepare() {
        narrower_.emplace(collector_, random_);
        checking_ = work_of_checking(model_);
        work_ += narrower_->work() + 20 * checking_;
        wanderer_.solution = best_ = collector_.best();
        for (const Layer& layer : narrower_->layers()) {
            constexpr double first_count = 16, first_share = 0.1;
            LayerRecord& record = layers_.emplace_back();
            record.last_share = std::min(
                first_share, first_count / static_cast<double>(layer.variables_in(best_).size()));
            for (std::size_t kind = 0; kind < Neighbourhoods::kinds; ++kind)
                record.suits[kind] =
                    narrower_->neighbourhoods().suits(static_cast<Kind>(kind), layer.variables);
        }
        layer_bandit_ = Bandit(layers_.size());
    }

    /// The larger budgets grow for as long as nothing is gained.
    [[nodiscard]] std::uint64_t budget_of(std::size_t effort) const {
        constexpr double least_narrowing = 10'000, patience = 1e8;
        const double stall = static_cast<double>(work_ - last_gain_) / patience;
        const double growth = effort == 0 || efforts[effort].wanders ? 1 : 1 + stall;
        return static_cast<std::uint64_t>(efforts[effort].budget * growth *
                                          (least_narrowing + narrowing_));
    }

    void begin_round() {
        if (collector_.cutoff() + 1 < cost_of(best_)) {  // another search has done better
            const Value before = cost_of(best_);
            wanderer_.solution = best_ = collector_.best();
            note_gain(before - cost_of(best_));
        }
        round_ = {.began = work_};
        constexpr std::uint64_t caution = 8;  // no round takes much of the work so far
        round_.effort = effort_bandit_.choose(
            random_, [&](std::size_t i) { return i == 0 || caution * budget_of(i) < work_; });
        round_.layer = layer_bandit_.choose(random_, [&](std::size_t i) {
            return !narrower_->layers()[i].is_loose || efforts[round_.effort].is_deep();
        });
        LayerRecord& record = layers_[round_.layer];
        round_.kind = record.kinds.choose(random_, [&](std::size_t i) { return record.suits[i]; });
        round_.budget = budget_of(round_.effort);
        round_.must_change = efforts[round_.effort].wanders && random_.below(2) == 0;
        Adaptive& share = record.shares[round_.kind];
        if (share.steps == 0) share.value = record.last_share;

        const Value slack = round_.must_change ? wanderer_.draw_slack(typical_gain_, random_) : -1;
        const std::uint64_t before = narrower_->work();
        std::optional<Part> part = narrower_->part_around(
            base(), {.layer = &narrower_->layers()[round_.layer],
                     .kind = static_cast<Kind>(round_.kind),
                     .share = std::min(share.value * scales_[round_.effort].value, 1.0),
                     .most_cost = cost_of(base()) + slack,
                     .must_change = round_.must_change});
        work_ += narrower_->work() - before + 100;
        narrowing_ += (static_cast<double>(work_ - round_.began) - narrowing_) / 8;
        if (!part) return end_round(true);
        attempt_.emplace(*std::move(part), collector_, random_.next(),
                         efforts[round_.effort].relaxes);
        attempt_->learner.aim_at(attempt_->part.narrowed(base()));
        work_ += 1000 + attempt_->part.work() + attempt_->learner.engine().work();
        attempt_->end = attempt_->learner.engine().work() + round_.budget;
    }

    /// The budget is renewed, up to a point, by a better solution or by too few conflicts to tell
    /// anything.
    void go_on(std::uint64_t most_work) {
        constexpr std::uint64_t most_budgets = 4, fewest_conflicts = 50;
        Attempt& attempt = *attempt_;
        const std::uint64_t before = attempt.learner.engine().work();
        const Value cutoff = attempt.found.cutoff();
        const Outcome outcome = attempt.learner.run(std::min(most_work, attempt.end - before));
        const std::uint64_t now = attempt.learner.engine().work();
        work_ += now - before;
        const bool has_gained = attempt.found.cutoff() < cutoff;
        if (has_gained) take(attempt.part.widened(attempt.found.best()));
        if ((has_gained || attempt.learner.stats().failures < fewest_conflicts) &&
            now < most_budgets * round_.budget)
            attempt.end = now + round_.budget;
        if (outcome != Outcome::paused || now >= attempt.end) end_round(outcome != Outcome::paused);
    }

    /// Propagation may have missed a fault among the variables that the part leaves out.
    void take(std::vector<Value> values) {
        work_ += 2 * checking_;
        if (model_.violation(values)) return;
        if (cost_of(values) <= collector_.cutoff()) collector_.offer(values);
        outcome_ = std::move(values);
    }

    void note_gain(Value gain) {
        constexpr double pace = 0.2;
        const auto size = static_cast<double>(gain);
        typical_gain_ =
            last_gain_ == 0 ? size : typical_gain_ * std::pow(size / typical_gain_, pace);
        last_gain_ = work_;
    }

    /// A gain as a reward: a typical one is 1.
    [[nodiscard]] double reward_for(Value gain) const {
        constexpr double most = 16;
        return std::clamp(static_cast<double>(gain) / typical_gain_, 0.0, most);
    }

    void end_round(bool has_finished) {
        const bool wanders = efforts[round_.effort].wanders;
        const Value reached = cost_of(outcome_.empty() ? base() : outcome_);
        const Value step = cost_of(base()) - reached, gain = cost_of(best_) - reached;
        if (!outcome_.empty()) {
            if (wanders || gain > 0) wanderer_.solution = outcome_;
            if (gain >= 0) best_ = outcome_;
        }
        if (gain > 0) note_gain(gain);
        if (step > 0) narrower_->neighbourhoods().note_success();
        if (round_.must_change && wanderer_.note_move(step < 0)) wanderer_.solution = best_;

        const auto spent = static_cast<double>(work_ - round_.began);
        LayerRecord& record = layers_[round_.layer];
        effort_bandit_.record(round_.effort, reward_for(gain), spent);
        // While nothing is gained, a neighbourhood that can at least be searched is the better bet.
        constexpr double for_finishing = 0.01;
        const double reward = reward_for(step) + (has_finished && attempt_ ? for_finishing : 0);
        layer_bandit_.record(round_.layer, reward, spent);
        record.kinds.record(round_.kind, reward, spent);
        if (has_finished || step <= 0) adapt_size(has_finished);

        ++stats_.restarts;
        if (attempt_) {
            const auto solutions =
                static_cast<std::uint64_t>(attempt_->found.finish(false, {}).count);
            work_ += solutions * work_of_checking(attempt_->part.model());
            stats_.nodes += attempt_->learner.stats().nodes;
            stats_.failures += attempt_->learner.stats().failures;
        }
        attempt_.reset();
        outcome_.clear();
    }

    /// The least budget sets the share of each neighbourhood, and a larger one only its own scale.
    void adapt_size(bool grows) {
        constexpr double widest_scale = 100;
        LayerRecord& record = layers_[round_.layer];
        Adaptive& share = record.shares[round_.kind];
        const Layer& layer = narrower_->layers()[round_.layer];
        if (!layer.is_loose && efforts[round_.effort].budget > efforts[0].budget)
            return scales_[round_.effort].adapt(grows, 1, widest_scale);
        share.adapt(grows, 1 / static_cast<double>(layer.variables.size()), 1);
        record.last_share = share.value;
    }

    Collector& collector_;
    const Model& model_;
    Random random_;
    std::optional<Narrower> narrower_;
    std::vector<Value> best_;  // it costs what the collector's does, but may have moved sideways
    Wanderer wanderer_;

    Bandit effort_bandit_{efforts.size()}, layer_bandit_;
    std::vector<LayerRecord> layers_;
    std::array<Adaptive, efforts.size()> scales_;
    double narrowing_ = 0, typical_gain_ = 1;

    Round round_;
    std::optional<Attempt> attempt_;
    std::vector<Value> outcome_;  // the best that the round has found, if anything
    std::uint64_t work_ = 0, last_gain_ = 0, checking_ = 0;
    Stats stats_{.solver = "neighbourhoods"};
};

}  // namespace

std::unique_ptr<Search> make_search(Collector& collector, std::uint64_t seed) {
    if (!collector.optimising()) return nullptr;
    return std::make_unique<NeighbourhoodSearch>(collector, seed);
}

}  // namespace bezzel::lns
