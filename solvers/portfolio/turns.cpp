#include <cmath>

#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel {

namespace {

constexpr double shortest_turn = 50'000;
constexpr double longest_turn = 2'000'000;
constexpr double long_run = 2e7;
constexpr double trial = 400'000;
constexpr double greatest_share = 3;

}  // namespace

void Turns::add(Role role, Make make, double head_start) {
    workers_.push_back(
        {.role = role, .make = std::move(make), .head_start = head_start, .due = head_start});
}

/// What a search gets without finding better solutions.
double Turns::least_share_of(const Worker& worker) const {
    const bool has_specialist = std::ranges::count(workers_, Role::specialist, &Worker::role) > 0;
    const bool needs_a_start = collector_.optimising() && !collector_.has_solution();
    switch (worker.role) {
        case Role::main:
            // Where its relaxation all but meets the best solution, it is the best heuristic too.
            if (worker.search->explored() > 0.85 && !has_specialist &&
                !(needs_a_start && work_ > long_run / 8)) {
                const double lead = lead_of(worker) * last_gain_ / (work_ + 1);
                return work_ < long_run ? 12 : std::max(2.0, 12 * lead * lead);
            }
            // In a long run it gives way while only the others get anywhere.
            return work_ > long_run && last_gain_ > work_ / 2 && lead_of(worker) < 0.1 ? 0.5 : 1;
        case Role::prover: return last_gain_ < work_ / 2 ? 1 : 0.25;
        case Role::enumerator:
            if (worker.promise) return 4;
            // If it wins at all it mostly wins early, and seldom where a heuristic is wanted. One
            // that keeps no books cannot say how far it has come, and gets the benefit of the
            // doubt.
            if (has_specialist) return 0.02;
            return std::clamp(1e7 / work_, 0.05, 0.3) * (worker.search->work() ? 1 : 2);
        case Role::specialist: return std::clamp(work_ / 2e8, 0.1, 1.0);
        default:
            if (needs_a_start && !has_specialist) return 1;
            // In a long run the main search is unlikely to finish.
            const double most = has_specialist && collector_.has_solution() ? 0.25 : 1;
            return worker.work_at_last_gain > 0 ? std::clamp(work_ / 2e8, 0.1, most)
                                                : std::clamp(work_ / 6e8, 0.03, most);
    }
}

double Turns::lead_of(const Worker& worker) const {
    const auto yield = [](const Worker& one) { return one.recent_gain / (one.recent_work + 1); };
    const double best = yield(*std::ranges::max_element(workers_, {}, yield));
    return best > 0 ? std::sqrt(yield(worker) / best) : 0;
}

double Turns::share_of(const Worker& worker) const {
    const double least = least_share_of(worker);
    if (worker.role == Role::main) return least;
    const double earned = greatest_share * lead_of(worker) * last_gain_ / work_;
    // A heuristic needs some turns to show what it can do.
    const bool proves = worker.role == Role::enumerator || worker.role == Role::prover;
    const double proven = worker.role == Role::specialist ? worker.work_at_last_gain : 0;
    const double credit =
        std::min(1.0, (trial + worker.head_start / 10 + proven) / (worker.work + 1));
    return std::max({least, earned, proves ? 0 : 2 * credit * credit});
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
    const bool had_solution = collector_.has_solution();
    const Value cutoff = collector_.cutoff();
    const Outcome outcome = worker.search->run(static_cast<std::uint64_t>(offered));
    const std::optional<std::uint64_t> total = worker.search->work();
    const double spent = total ? static_cast<double>(*total) - worker.work : offered;
    // What happened half the run ago counts an eighth.
    const double fading = std::pow((work_ + 1) / (work_ + spent + 1), 3);
    for (Worker& one : workers_) one.recent_gain *= fading, one.recent_work *= fading;
    work_ += spent;
    worker.work += spent;
    worker.recent_work += spent;
    if (collector_.cutoff() < cutoff) {
        worker.recent_gain += had_solution ? static_cast<double>(cutoff - collector_.cutoff()) : 1;
        last_gain_ = work_;
        worker.work_at_last_gain = worker.work;
    }
    if (worker.role == Role::enumerator) review_enumerator(worker, std::max(spent, 1.0));
    // One that had nothing to do goes to the back of the queue all the same.
    worker.due += std::max(spent, offered) / share_of(worker);
    return outcome;
}

Outcome Turns::run(std::uint64_t work) {
    for (const double end = work_ + static_cast<double>(work); work_ < end;) {
        if (collector_.deadline().passed()) return Outcome::stopped;
        // However large the main search's share, nobody waits much longer than was asked.
        const double now = std::ranges::min_element(workers_, {}, &Worker::due)->due;
        for (Worker& worker : workers_) {
            if (!worker.search && work_ > 3 * worker.head_start + 3e6) worker.due = now;
        }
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
