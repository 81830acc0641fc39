#include <set>

#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/portfolio/listing.hpp>
#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel {

namespace {

/// Tells the solutions that two searches both find from the new ones.
class SeenSolutions {
public:
    explicit SeenSolutions(const Model& model)
        : vars_(model.projection().value_or(
              make_vars(model.variable_count(), [&](int i) { return model.var(i); }))) {}

    /// Once the set is closed, only one search may go on, since nothing more is recorded.
    bool is_new(const Solution& solution) {
        if (!closed_ && !shared_) {
            for (const Var x : vars_) log_.push_back(x.from_raw(solution.values()[x.index()]));
            ++logged_;
            return true;
        }
        if (!closed_) return seen_.insert(solution[vars_]).second;
        return seen_.empty() || seen_.erase(solution[vars_]) == 0;
    }
    /// Call before a second search runs. One alone never repeats itself, so a log was enough.
    void share() {
        shared_ = true;
        for (auto end = log_.end(); logged_ > 0; --logged_, end -= std::ssize(vars_))
            seen_.emplace(end - std::ssize(vars_), end);
    }
    [[nodiscard]] bool is_full() const {
        constexpr std::size_t most_values = 1 << 21;
        constexpr std::size_t values_of_overhead = 64;  // stands for the time it takes too
        return size() * (vars_.size() + values_of_overhead) > most_values;
    }
    void close() { closed_ = true; }
    [[nodiscard]] std::size_t size() const { return seen_.size() + logged_; }

private:
    Vars vars_;
    std::set<std::vector<Value>> seen_;
    std::vector<Value> log_;
    std::size_t logged_ = 0;
    bool shared_ = false, closed_ = false;
};

}  // namespace

Result list_in_turns(Collector& collector, const SolutionCallback& callback) {
    // The searches hand their finds to a collector of their own, which checks them. The one that
    // answers the question counts only those that are new.
    Options unlimited = collector.options();
    unlimited.limit.reset();
    unlimited.time_limit = collector.deadline().remaining();
    SeenSolutions seen(collector.model());
    Count count = 0;
    Collector finds(collector.model(), unlimited, Goal::all, [&](const Solution& solution) {
        if (!seen.is_new(solution)) return;
        if (callback) callback(solution);
        if (++count == collector.options().limit) finds.stop();
    });
    if (collector.deadline().passed()) finds.stop();

    auto unstarted = std::make_unique<DepthFirst>(finds);
    DepthFirst& plain = *unstarted;
    Turns turns(finds);
    turns.add_learner([&] { return std::make_unique<Learner>(finds); });
    turns.add([&] { return std::move(unstarted); });

    constexpr std::uint64_t slice = 300'000;
    constexpr std::uint64_t work_per_rare_solution = 30'000;
    Outcome outcome = Outcome::paused;
    for (std::uint64_t work = 0; outcome == Outcome::paused && !seen.is_full(); work += slice) {
        const bool rare = work > (seen.size() + 1) * work_per_rare_solution;
        if (rare) seen.share();
        outcome = rare ? turns.run(slice) : plain.run(slice);
    }
    if (outcome == Outcome::paused) {
        seen.close();
        outcome = plain.run(unlimited_work);
    }
    collector.add_count(count);
    Stats stats = turns.stats();
    if (unstarted) stats += plain.stats();
    return collector.finish(outcome == Outcome::exhausted, stats);
}

}  // namespace bezzel
