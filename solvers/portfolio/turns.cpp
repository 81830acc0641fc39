#include <algorithm>
#include <cmath>
#include <utility>

#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel {

namespace {

// In units of work, each of some 30 ns.
constexpr double shortest_turn = 50'000, longest_turn = 2'000'000;
constexpr double idle_turn = 1000;
constexpr double trial = 400'000;
constexpr double short_run = 2e7, long_run = 1e8;

// Beside the share of 1 that a learner has on trust.
constexpr double prize = 5;
constexpr double least_share = 0.05;

}  // namespace

void Turns::add(Make make, double wait) {
    workers_.push_back({.make = std::move(make), .start = work_ + wait, .wait = wait});
}

void Turns::add_learner(Make make, double wait) {
    add(std::move(make), wait);
    workers_.back().is_learner = true;
}

void Turns::add_improver(Make make, double wait) {
    add(std::move(make), wait);
    workers_.back().is_improver = true;
}

void Turns::favour_those_so_far(double share) {
    for (Worker& worker : workers_) worker.favour = share;
}

bool Turns::is_close() const { return std::ranges::any_of(workers_, &Worker::is_close); }

/// Where a learner's relaxation all but meets the best solution, it is the best heuristic too.
double Turns::Worker::trust() const { return is_learner ? 1 / (1 - std::min(explored, 0.9)) : 0; }

/// The one rule for all searches; docs/portfolio.md has it in words.
double Turns::share_of(const Worker& worker) const {
    if (!worker.search || worker.has_given_up) return 0;
    const auto past = [&](double work) { return (work_ + 1) / (work_ + 1 + work); };

    // That there are better solutions: they still come, or the run is too long for a proof.
    const double hope = std::max(last_gain_ / (work_ + 1), 0.3 * past(long_run));
    double best_yield = 0;
    for (const Worker& one : workers_) best_yield = std::max(best_yield, one.yield());
    const double lead = best_yield > 0 ? std::pow(worker.yield() / best_yield, 0.7) : 0;
    const double earned = prize * std::max(lead * hope, worker.record.prospect(work_));

    const double untried = std::min(1.0, (trial + worker.wait / 10) / (worker.record.work() + 1));
    const double chance = least_share * (1 + 3 * (collector_.has_solution() ? hope : 1));
    double granted = std::max(untried * untried, chance) * (worker.wait > 0 ? past(short_run) : 1);
    if (worker.is_learner) granted = worker.trust();
    if (worker.is_improver) {
        double left = 1;  // of the credit, by the searches that need no help
        for (const Worker& one : workers_) left -= one.is_close() ? 0.8 * one.credit : 0;
        granted = std::max(granted, prize * hope * left * past(short_run));
    }
    // An annealing gains only at the end of a long cooling, so near misses count too.
    if (worker.is_close()) {
        const double most = std::ranges::max_element(workers_, {}, &Worker::trust)->trust();
        const double due =
            std::max(most * std::min(3 * hope, 1.0), 2 * prize * hope * worker.credit);
        granted = std::max({granted, due * past(short_run), worker.favour});
    }

    // One that had to wait comes in by degrees.
    return past(8 * worker.wait) * (granted + earned);
}

Turns::Worker* Turns::next_worker() {
    Worker* next = nullptr;
    for (Worker& worker : workers_) {
        if (work_ < worker.start || worker.has_given_up) continue;
        if (!worker.search) worker.search = worker.make();
        worker.has_given_up = !worker.search;
        if (worker.search && worker.turns == 0) return &worker;
        if (worker.search && (next == nullptr || worker.debt < next->debt)) next = &worker;
    }
    return next;
}

/// Of its tree, or of the gap if it has `raised` the bound.
double Turns::part_closed(Worker& worker, double raised) const {
    const double before = std::exchange(worker.explored, worker.search->explored());
    const double of_tree = worker.explored > before ? (worker.explored - before) / (1 - before) : 0;
    if (raised == 0 || !collector_.has_solution()) return of_tree;
    const auto gap = static_cast<double>(collector_.cutoff() + 1 - collector_.bound());
    return std::max(of_tree, raised / (raised + std::max(gap, 0.0)));
}

/// A gain that was long in coming counts for more.
void Turns::note_gain(Worker& worker) {
    const double weight = std::clamp(1 - last_gain_ / work_, 0.1, 0.3);
    for (Worker& one : workers_) one.credit *= 1 - weight;
    worker.credit += weight;
    last_gain_ = work_;
}

/// The work was due to all, in proportion to their shares.
void Turns::charge(Worker& worker, double work) {
    double total = 0;
    for (const Worker& one : workers_) total += share_of(one);
    for (Worker& one : workers_) one.debt -= work * share_of(one) / total;
    worker.debt += work;
}

Outcome Turns::run_turn(Worker& worker) {
    const double offered = std::clamp(work_ / 32, shortest_turn, longest_turn);
    const Outcome outcome = worker.search->run(static_cast<std::uint64_t>(offered));
    const std::optional<std::uint64_t> total = worker.search->work();
    const double spent = total ? static_cast<double>(*total) - worker.record.work() : offered;
    work_ += std::max(spent, idle_turn);
    ++worker.turns;

    const Collector::Gain gain = collector_.take_gain();
    if (gain.cost > 0) note_gain(worker);
    worker.record.add(
        {.work = spent, .saved = gain.cost, .closed = part_closed(worker, gain.bound)}, work_);
    // One that had nothing to do goes to the back of the queue all the same.
    // The first turn is mostly setting up, which is no reason to keep it waiting.
    charge(worker, worker.turns == 1 ? offered : std::max(spent, offered));
    // One that stops before the deadline has given up, and the others go on without it.
    worker.has_given_up = outcome == Outcome::stopped;
    return outcome;
}

Outcome Turns::run(std::uint64_t work) {
    for (const double end = work_ + static_cast<double>(work); work_ < end;) {
        Worker* next = collector_.deadline().passed() ? nullptr : next_worker();
        if (next == nullptr) return Outcome::stopped;
        if (run_turn(*next) == Outcome::exhausted) return Outcome::exhausted;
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
