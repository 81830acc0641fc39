// Large-neighbourhood search (Shaw, "Using constraint programming and local search methods to solve
// vehicle routing problems", 1998). Most of the best solution is kept, and the learning search
// tries for a short while to do better with the rest. Each kind of neighbourhood grows while that
// is easy and shrinks while it is hard, and kinds that pay are chosen more often.
//
// The part that is left is solved by an engine of its own, which holds only the constraints that
// still have an open variable, so a round costs little even in a large model.

#include <cmath>

#include <bezzel/csp/propagation/arithmetic/precedence.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/local/neighbourhood_search.hpp>
#include <bezzel/solvers/local/neighbourhoods.hpp>
#include <bezzel/solvers/local/task_order.hpp>

namespace bezzel {

namespace {

/// Stands for all the constraints of a model, as far as `domains` leaves them open, and for
/// `orderings`. It refers to all three, and sees them as they are each time it is posted.
class OpenPart final : public Rule {
public:
    OpenPart(const Model& model, const Store& domains, const std::vector<Ordering>& orderings,
             std::uint64_t& work)
        : Rule({}), model_(model), domains_(domains), orderings_(orderings), work_(work) {}

    /// The whole model checks each solution that is passed on.
    [[nodiscard]] bool check(Tuple /*values*/) const override { return true; }

    void post(Engine& engine) const override {
        Store& store = engine.store();
        for (int side = 2; side < 2 * model_.variable_count(); ++side) {
            if (!store.set_min(Var::of_side(side), domains_.lower(side)))
                return engine.add_clause({});
        }
        for (const auto& [first, second] : orderings_)
            post_precedence(engine, always, first, second);
        const auto is_fixed = [&](Var x) { return domains_.fixed(x); };
        for (const Constraint& constraint : model_.constraints()) {
            ++work_;
            if (std::ranges::all_of(constraint->scope(), is_fixed)) continue;
            if (!store.keep_going()) return;
            engine.post(constraint);
            work_ += 10 + constraint->scope().size();
        }
        work_ += 4 * static_cast<std::uint64_t>(store.variable_count()) +
                 20 * static_cast<std::uint64_t>(store.variable_count() - model_.variable_count());
    }

private:
    const Model& model_;
    const Store& domains_;
    const std::vector<Ordering>& orderings_;
    std::uint64_t& work_;
};

class NeighbourhoodSearch final : public Search {
public:
    NeighbourhoodSearch(Collector& collector, std::uint64_t seed)
        : collector_(collector), model_(collector.model()), random_(seed) {}

    Outcome run(std::uint64_t work) override {
        if (!collector_.optimising() || !collector_.has_solution()) return Outcome::paused;
        const std::uint64_t end = stats_.propagations + work;
        while (stats_.propagations < end) {
            // A round that is cut short leaves the probe half set up, so there is no going on.
            has_stopped_ = has_stopped_ || collector_.deadline().passed() ||
                           (!probe_ && !prepare()) || !play_round();
            if (has_stopped_) return Outcome::stopped;
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return stats_.propagations; }

private:
    struct Strategy {
        Neighbourhoods::Kind kind;
        double share = 0.15;   // of the decisions that it frees
        double success = 0.2;  // how often it has lately found something
        int rounds = 0;
    };
    struct Ending {
        Value gain = 0;
        bool finished = true;  // within its budget
    };

    /// False if there is nothing to decide, or no time.
    bool prepare() {
        stats_.solver = "neighbourhoods";
        probe_.emplace(model_, false, collector_.options().inference, collector_.deadline());
        if (!probe_->propagate()) return false;
        best_ = collector_.best();
        find_tasks();
        find_decisions();
        if (decisions_.empty()) return false;
        neighbourhoods_.emplace(model_, decisions_, starts_);
        const double first_size = starts_.empty() ? 100 : 30;
        const double share = std::min(0.15, first_size / static_cast<double>(decisions_.size()));
        for (const auto kind : neighbourhoods_->kinds()) strategies_.push_back({kind, share});

        part_ = model_.restricted([](std::size_t) { return false; });
        part_.add(
            make_constraint<OpenPart>(model_, probe_->store(), orderings_, stats_.propagations));
        part_.set_objective(*model_.objective());
        return true;
    }

    void find_tasks() {
        is_start_.resize(model_.variable_count());
        for (const Constraint& constraint : model_.constraints()) {
            const auto* resource = constraint->get_if<Resource>();
            if (resource == nullptr) continue;
            resources_.push_back(resource);
            for (const Task& task : resource->tasks()) is_start_[task.start.index()] = true;
        }
    }

    /// A variable that merely follows from others must stay free to follow them again. So this
    /// replays the best solution, and notes the variables that are still open at their turn.
    void find_decisions() {
        Store& store = probe_->store();
        std::vector<int> order;
        for (int i = 0; i < model_.variable_count(); ++i) {
            if (is_start_[i] && !store.fixed(Var::numbered(i))) starts_.push_back(i);
        }
        decisions_ = starts_;
        for (const Phase& phase : model_.phases()) {
            for (const Var x : phase.vars) order.push_back(x.index());
        }
        const bool guided = !order.empty();
        for (int i = 0; !guided && i < model_.variable_count(); ++i) order.push_back(i);

        std::vector<bool> is_cost(model_.variable_count());
        is_cost[model_.objective()->cost.index()] = true;
        for (const Term& term : model_.objective()->terms) {
            // A choice of yes or no may have a price, but a wider term is an amount that results.
            if (!store.two_valued(term.var.index())) is_cost[term.var.index()] = true;
        }
        std::vector<int> amounts;
        store.push_level();
        for (const int i : order) {
            const Var x = Var::numbered(i);
            const bool is_open = guided ? store.root_min(x) < store.root_max(x) : !store.fixed(x);
            if (is_open && !is_start_[i]) (is_cost[i] ? amounts : decisions_).push_back(i);
            if (!guided && !(store.assign(x, best_[i]) && probe_->propagate())) break;
        }
        store.backtrack_to(0);
        // With nothing else for them to result from, the amounts are themselves what is chosen.
        if (decisions_.empty()) decisions_ = std::move(amounts);
        std::ranges::sort(decisions_);
        decisions_.erase(std::unique(decisions_.begin(), decisions_.end()), decisions_.end());
    }

    Strategy& choose_strategy() {
        constexpr double least_chance = 0.02;
        Strategy* chosen = nullptr;
        double total = 0;
        for (Strategy& strategy : strategies_) {
            const double weight = strategy.success + least_chance;
            total += weight;
            if (random_.fraction() * total <= weight) chosen = &strategy;
        }
        return *chosen;
    }

    bool play_round() {
        best_ = collector_.best();
        Strategy& strategy = choose_strategy();
        const std::uint64_t probed = probe_->work();
        Store& store = probe_->store();
        store.push_level();
        if (!keep_all_but(strategy)) return false;
        stats_.propagations += probe_->work() - probed + best_.size() / 2 + 100;
        const Ending ending = solve_part();
        store.backtrack_to(0);

        const bool improved = ending.gain > 0;
        const double step = 1.05 + 1 / std::sqrt(++strategy.rounds + 1.0) / 2;
        if (!ending.finished && !improved) strategy.share /= step;
        if (ending.finished) strategy.share *= step;
        strategy.share =
            std::clamp(strategy.share, 1.5 / static_cast<double>(decisions_.size() + 2), 0.95);
        strategy.success += ((improved ? 1 : 0) - strategy.success) / 8;
        barren_rounds_ = improved ? barren_rounds_ / 2 : barren_rounds_ + 1;
        ++stats_.restarts;
        return true;
    }

    /// Narrows the probe's domains to the neighbourhood. The best solution lies within it, so this
    /// fails only if it is interrupted.
    bool keep_all_but(const Strategy& strategy) {
        std::vector<bool> free =
            neighbourhoods_->choose(strategy.kind, strategy.share, best_, random_);
        orderings_.clear();
        for (const Resource* resource : resources_) {
            const std::vector<Ordering> kept = orderings_to_keep(*resource, best_, free);
            orderings_.insert(orderings_.end(), kept.begin(), kept.end());
            for (std::size_t i = 0; i < resource->tasks().size(); ++i) {
                const Task& task = resource->tasks()[i];
                if (!free[task.start.index()]) continue;
                for (const Var x : {task.duration, Var(task.present), resource->demands()[i]}) {
                    if (!is_start_[x.index()]) free[x.index()] = true;
                }
            }
        }
        for (const int i : decisions_) {
            if (!free[i] && !is_start_[i] && !probe_->store().assign(Var::numbered(i), best_[i]))
                return false;
        }
        return hold_starts(strategy, free) && probe_->propagate();
    }

    /// No task moves far, so most pairs of tasks cannot meet and need no thought. Those ahead of a
    /// time window have no reason to move at all. If the cost has many parts, some lie within the
    /// window, so at times those behind it stay too.
    bool hold_starts(const Strategy& strategy, const std::vector<bool>& free) {
        if (starts_.empty()) return true;
        Interval all{max_value, -max_value};
        Interval window = all;
        for (const int i : starts_) {
            all = {std::min(all.min, best_[i]), std::max(all.max, best_[i])};
            if (free[i]) window = {std::min(window.min, best_[i]), std::max(window.max, best_[i])};
        }
        if (strategy.kind != Neighbourhoods::Kind::time_window) window = all;
        if (model_.objective()->terms.size() <= 1 || random_.below(2) == 0) window.max = all.max;
        const auto length = static_cast<double>(all.max - all.min);
        const Value reach =
            1 + static_cast<Value>(length * strategy.share * (0.25 + random_.fraction()));
        return std::ranges::all_of(starts_, [&](int i) {
            const bool stays = best_[i] < window.min - reach || best_[i] > window.max + reach;
            const Value leeway = stays ? 0 : reach;
            return probe_->store().set_min(Var::numbered(i), best_[i] - leeway) &&
                   probe_->store().set_max(Var::numbered(i), best_[i] + leeway);
        });
    }

    Ending solve_part() {
        const Var cost = model_.objective()->cost;
        const Value to_beat = cost.from_raw(best_[cost.index()]);
        if (probe_->store().min(cost) >= to_beat) return {};

        const Options& whole = collector_.options();
        const Options options{.inference = whole.inference,
                              .time_limit = collector_.deadline().remaining(),
                              .stop = whole.stop,
                              .seed = random_.next()};
        Collector found(part_, options, Goal::one);
        found.offer(best_);
        const std::uint64_t before = stats_.propagations;
        Learner learner(found, 0, nullptr, {.relaxation = false});
        // A round should search for longer than it took to set up, and for longer when stuck.
        const std::uint64_t least_budget = starts_.empty() ? 400'000 : 100'000;
        constexpr std::uint64_t patience = 50;
        const std::uint64_t budget =
            (least_budget + 2 * (stats_.propagations - before)) * (1 + barren_rounds_ / patience);
        const Outcome outcome = pursue(learner, found, budget);
        const Stats effort = learner.stats();
        stats_.propagations += learner.engine().work();
        stats_.nodes += effort.nodes;
        stats_.failures += effort.failures;

        const Value gain = to_beat - found.cutoff() - 1;
        if (gain > 0) collector_.offer(found.best());
        return {gain, outcome != Outcome::paused};
    }

    /// Each better solution renews the budget, up to a point.
    Outcome pursue(Learner& learner, const Collector& found, std::uint64_t budget) const {
        constexpr int slices = 4;
        Outcome outcome = Outcome::paused;
        for (int idle = 0, all = 0; outcome == Outcome::paused && idle < slices && all < 4 * slices;
             ++all) {
            if (collector_.deadline().passed()) break;
            const Value cutoff = found.cutoff();
            outcome = learner.run(budget / slices);
            idle = found.cutoff() < cutoff ? 0 : idle + 1;
        }
        return outcome;
    }

    Collector& collector_;
    const Model& model_;
    Random random_;
    std::optional<Engine> probe_;  // the whole model, to work out what keeping some values implies
    Model part_;
    std::vector<const Resource*> resources_;
    std::vector<bool> is_start_;
    std::vector<int> decisions_, starts_;
    std::optional<Neighbourhoods> neighbourhoods_;
    std::vector<Strategy> strategies_;

    std::vector<Value> best_;
    std::vector<Ordering> orderings_;
    std::uint64_t barren_rounds_ = 0;
    bool has_stopped_ = false;
    Stats stats_;
};

}  // namespace

std::unique_ptr<Search> make_neighbourhood_search(Collector& collector, std::uint64_t seed) {
    return std::make_unique<NeighbourhoodSearch>(collector, seed);
}

}  // namespace bezzel
