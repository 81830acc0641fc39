#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// The question put to a solver. `all` and `count` ignore the objective.
enum class Goal { one, all, count };

/// Where every search hands in what it finds. The collector checks each solution against the
/// model, keeps the best, applies the limit, and alone decides what the result may claim.
/// Several threads may share one.
class Collector {
public:
    Collector(const Model& model, const Options& options, Goal goal,
              SolutionCallback callback = {});

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] Goal goal() const { return goal_; }
    [[nodiscard]] bool optimising() const { return goal_ == Goal::one && model_.objective(); }

    /// Passes when the time is up, the user asks to stop, or `stop()` is called.
    [[nodiscard]] const Deadline& deadline() const { return deadline_; }
    void stop() { stop_.request_stop(); }

    /// Takes a value for each variable, by number. Returns false if the search should end.
    bool offer(std::span<const Value> values) {
        return offer_by([&](int index) { return values[index]; });
    }
    bool offer_by(std::invocable<int> auto value_of) {
        if (goal_ == Goal::count) return add_count(1);
        const std::scoped_lock lock(mutex_);
        for (int i = 0; i < model_.variable_count(); ++i) offered_.values()[i] = value_of(i);
        return accept();
    }
    /// For Goal::count: takes solutions by number alone. Returns false if the search should end.
    bool add_count(Count count);

    /// The highest cost that would still be an improvement.
    [[nodiscard]] Value cutoff() const { return cutoff_.load(std::memory_order_relaxed); }
    /// The best solution's values, by number; empty if there is none.
    [[nodiscard]] std::vector<Value> best() const;
    [[nodiscard]] bool has_solution() const {
        return has_solution_.load(std::memory_order_relaxed);
    }
    /// Takes a proof that no solution below the cutoff costs less than `cost`.
    void raise_bound(Value cost);
    /// The least cost that is not ruled out.
    [[nodiscard]] Value bound() const;

    /// How far the two ends of the gap have moved. A first solution counts as 1.
    struct Gain {
        double cost = 0, bound = 0;
    };
    /// What the calling thread has gained since it last asked.
    Gain take_gain();

    /// `exhausted` says that the search has proved that there is nothing more to find.
    [[nodiscard]] Result finish(bool exhausted, Stats stats) const;

private:
    bool accept();
    bool count_up(Count count);
    void report(const Solution* improved);

    const Model& model_;
    const Options& options_;
    Goal goal_;
    SolutionCallback callback_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> relay_;
    Deadline deadline_;

    mutable std::mutex mutex_;
    Solution offered_;
    std::optional<Solution> best_;
    Count count_ = 0;
    bool full_ = false;  // the limit is reached
    Value bound_ = -4 * max_value;
    std::map<std::thread::id, Gain> gains_;
    std::atomic<Value> cutoff_ = 4 * max_value;
    std::atomic<bool> has_solution_ = false;
};

}  // namespace bezzel
