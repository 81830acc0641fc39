#include <atomic>
#include <bit>

#include <bezzel/solvers/parallel/crew.hpp>
#include <bezzel/solvers/parallel/fingerprint.hpp>
#include <bezzel/solvers/parallel/ranks.hpp>
#include <bezzel/solvers/presolve/driver.hpp>
#include <bezzel/solvers/race.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {
namespace {

constexpr std::chrono::microseconds racing_nap(2000);

/// One rank's search, on a thread of its own, and what there is to tell of it.
class Racer {
public:
    Racer(const Model& model, Options options)
        : options_(noting_bounds(model, std::move(options))),
          collector_(model, options_, Goal::one),
          crew_(1, [this](int, const std::stop_token&) { result_ = solve(collector_); }) {}
    ~Racer() { stop(); }

    void stop() { collector_.stop(); }
    [[nodiscard]] bool wait(std::chrono::microseconds patience) { return crew_.wait(patience); }

    void hear(const Message& news) {
        if (news.kind == message::bound) {
            collector_.raise_bound(static_cast<Value>(news.words.at(0)));
        } else {
            collector_.offer(std::vector<Value>(news.words.begin(), news.words.end()));
        }
    }

    /// What has improved since the last call.
    std::vector<Message> news() {
        std::vector<Message> all;
        const Value bound = bound_;  // read first: it may rest on a solution found meanwhile
        if (collector_.has_solution() && collector_.cutoff() < told_cutoff_) {
            told_cutoff_ = collector_.cutoff();
            const std::vector<Value> best = collector_.best();
            all.push_back({0, message::solution, {best.begin(), best.end()}});
        }
        if (bound > told_bound_) {
            told_bound_ = bound;
            all.push_back({0, message::bound, {static_cast<std::uint64_t>(bound)}});
        }
        return all;
    }

    /// Once it has ended: whether it has shown that there is nothing more to find.
    [[nodiscard]] bool has_proof() const {
        return result_.status == Status::optimal || result_.status == Status::unsatisfiable;
    }
    [[nodiscard]] Result finish(bool proved_elsewhere) const {
        return collector_.finish(proved_elsewhere || has_proof(), result_.stats);
    }

private:
    Options noting_bounds(const Model& model, Options options) {
        options.on_progress = [this, &model, also = options.on_progress](const Progress& progress) {
            if (progress.bound) bound_ = model.objective()->shown(*progress.bound);
            if (also) also(progress);
        };
        return options;
    }

    static constexpr Value lowest = std::numeric_limits<Value>::min();
    std::atomic<Value> bound_ = lowest;  // on the cost
    Value told_bound_ = lowest;
    Value told_cutoff_ = std::numeric_limits<Value>::max();
    Options options_;
    Collector collector_;
    Result result_;
    Crew crew_;
};

Result lead_race(Leader& leader, int ranks, Racer& racer) {
    for (bool racing = true; racing || !leader.all_have_left();) {
        const bool was_busy = leader.listen([&](const Message& news) { racer.hear(news); });
        for (Message& news : racer.news()) {
            for (news.rank = 1; news.rank < ranks; ++news.rank) leader.send(news);
        }
        if (leader.one_finished()) racer.stop();
        if (!racing && !was_busy) std::this_thread::sleep_for(racing_nap);
        racing = !racer.wait(was_busy ? std::chrono::microseconds(0) : racing_nap);
        if (!racing) leader.dismiss_all();
    }
    return racer.finish(leader.one_finished());
}

Result follow_race(Follower& follower, Racer& racer) {
    for (bool racing = true; racing;) {
        const bool was_busy = follower.listen([&](const Message& news) { racer.hear(news); });
        if (follower.is_dismissed()) racer.stop();
        racing = !racer.wait(was_busy ? std::chrono::microseconds(0) : racing_nap);
        for (Message& news : racer.news()) follower.send(news.kind, std::move(news.words));
    }
    follower.leave(racer.has_proof());  // after the solution that the proof is about
    return racer.finish(false);
}

}  // namespace

Result solve_across(Cluster& cluster, const Model& model, Options options) {
    const auto again = [&](const Model& smaller, const Options& rest, const SolutionCallback&) {
        return solve_across(cluster, smaller, rest);
    };
    if (auto result =
            presolve::solve_if_it_pays(model, Goal::one, options, {}, again, presolve::Passes::all))
        return *std::move(result);
    constexpr std::uint64_t seeds_apart = 1'000'003;
    options.seed += seeds_apart * static_cast<std::uint64_t>(cluster.rank());
    options.limit.reset();  // it could make rank 0 miss the solution that a proof is about
    Racer racer(model, std::move(options));
    const std::string job = std::to_string(fingerprint_of(model).value());
    if (cluster.rank() == 0) {
        Leader leader(cluster, job);
        return lead_race(leader, cluster.size(), racer);
    }
    Follower follower(cluster, job);
    return follow_race(follower, racer);
}

}  // namespace bezzel
