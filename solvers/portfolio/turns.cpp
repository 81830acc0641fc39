#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel {

namespace {

constexpr double shortest_turn = 50'000;
constexpr double longest_turn = 2'000'000;

}  // namespace

void Turns::add(Role role, Make make, double head_start) {
    workers_.push_back({.role = role, .make = std::move(make), .due = head_start});
}

double Turns::share_of(const Worker& worker) const {
    if (worker.role == Role::main) {  // it gives way while only the heuristics get anywhere
        // Where its relaxation all but meets the best solution, it is the best heuristic too.
        if (worker.search->explored() > 0.85 &&
            std::ranges::count(workers_, Role::specialist, &Worker::role) == 0)
            return 12;
        const bool outdone = last_gain_of_main_ < work_ / 4 && last_gain_of_others_ > 0.8 * work_;
        return work_ > 2e7 && outdone ? 0.25 : 1;
    }
    if (worker.role == Role::prover)
        return std::max(last_gain_of_main_, last_gain_of_others_) < work_ / 2 ? 1 : 0.25;
    // A better solution earns a share of 2, which then fades.
    const auto earned = [&](double work_in_credit) {
        const double recent = work_in_credit / (worker.work + 1);
        return std::min(2 * recent * recent, 2.0);
    };
    if (worker.role != Role::enumerator) {
        // In a long run the main search is unlikely to finish, and better solutions are all there
        // is.
        const double least = std::clamp(work_ / 4e8, 0.1, 1.0);
        return std::max(least, earned(worker.work_at_last_gain + 4 * shortest_turn));
    }
    if (worker.promise) return 4;
    // If plain search wins at all it mostly wins early, and seldom where a heuristic is wanted.
    if (std::ranges::count(workers_, Role::specialist, &Worker::role) > 0) return 0.02;
    // One that keeps no books cannot say how far it has come, and gets the benefit of the doubt.
    const double least = std::clamp(1e7 / work_, 0.05, 0.3) * (worker.search->work() ? 1 : 2);
    return std::max(least, earned(2 * worker.work_at_last_gain));
}

/// An enumerator that expects to finish within a few times the work so far is taken at its word. If
/// it then takes more than twice as long, it is not believed again for a good while.
void Turns::review_enumerator(Worker& worker, double spent) const {
    const double before = std::exchange(worker.explored, worker.search->explored());
    worker.pace = (worker.pace + std::max(worker.explored - before, 0.0) / spent) / 2;
    const double work_left = (1 - worker.explored) / worker.pace;
    const bool close = worker.pace > 0 && work_left < 4 * work_;
    if (worker.promise && worker.work > *worker.promise) worker.doubted_until = 2 * work_;
    if (!close || work_ < worker.doubted_until) {
        worker.promise.reset();
    } else if (!worker.promise) {
        worker.promise = worker.work + 2 * work_left;
    }
}

Outcome Turns::run_turn(Worker& worker, double offered) {
    const Value cutoff = collector_.cutoff();
    const Outcome outcome = worker.search->run(static_cast<std::uint64_t>(offered));
    const std::optional<std::uint64_t> total = worker.search->work();
    const double spent = total ? static_cast<double>(*total) - worker.work : offered;
    work_ += spent;
    worker.work += spent;
    if (collector_.cutoff() < cutoff) {
        worker.work_at_last_gain = worker.work;
        (worker.role == Role::main ? last_gain_of_main_ : last_gain_of_others_) = work_;
    }
    if (worker.role == Role::enumerator) review_enumerator(worker, std::max(spent, 1.0));
    // One that had nothing to do goes to the back of the queue all the same.
    worker.due += std::max(spent, offered) / share_of(worker);
    return outcome;
}

Outcome Turns::run(std::uint64_t work) {
    for (const double end = work_ + static_cast<double>(work); work_ < end;) {
        if (collector_.deadline().passed()) return Outcome::stopped;
        const auto next = std::ranges::min_element(workers_, {}, &Worker::due);
        if (!next->search) next->search = next->make();
        if (!next->search) {
            workers_.erase(next);
            continue;
        }
        const double turn = std::clamp(work_ / 32, shortest_turn, longest_turn);
        const Outcome outcome = run_turn(*next, turn);
        if (outcome == Outcome::exhausted) return outcome;
        // One that stops before the deadline has given up, and the others go on without it.
        if (outcome == Outcome::stopped && next->role == Role::main) return outcome;
        if (outcome == Outcome::stopped) next->due = std::numeric_limits<double>::infinity();
    }
    return Outcome::paused;
}

Stats Turns::stats() const {
    Stats total;
    for (const Worker& worker : workers_) {
        if (worker.search) total += worker.search->stats();
    }
    return total;
}

}  // namespace bezzel
