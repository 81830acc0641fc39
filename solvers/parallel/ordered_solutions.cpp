#include <algorithm>

#include <bezzel/solvers/parallel/ordered_solutions.hpp>

namespace bezzel {

OrderedSolutions::OrderedSolutions(const Model& model, SolutionCallback callback,
                                   std::stop_token stop)
    : callback_(std::move(callback)), stop_(std::move(stop)), stored_(model) {}

bool OrderedSolutions::deliver(const Solution& solution, const Deadline& deadline) {
    if (stop_.stop_requested() || deadline.passed()) return false;
    callback_(solution);
    ++delivered_;
    return true;
}

bool OrderedSolutions::add(UnitIndex unit, const Solution& solution, const Deadline& deadline) {
    constexpr std::size_t most_values_stored = std::size_t{4} << 20;
    std::unique_lock lock(mutex_);
    const auto has_the_turn = [&] { return unit == head_ && !catching_up_; };
    while (!has_the_turn() && values_stored_ >= most_values_stored) {
        if (deadline.passed()) return false;
        moved_on_.wait_for(lock, std::chrono::milliseconds(10));
    }
    if (has_the_turn()) {
        lock.unlock();  // only this thread can pass the turn on
        return deliver(solution, deadline);
    }
    std::vector<Value>& values = backlogs_[unit].values;
    values.insert(values.end(), solution.values().begin(), solution.values().end());
    values_stored_ += solution.values().size();
    return true;
}

bool OrderedSolutions::close(UnitIndex unit, const Deadline& deadline) {
    std::unique_lock lock(mutex_);
    backlogs_[unit].closed = true;
    return unit != head_ || catching_up_ || catch_up(lock, deadline);
}

/// Passes backlogs on until it reaches a unit that is still open. If it is cut short, it keeps the
/// turn for good, so that no later solution follows the gap.
bool OrderedSolutions::catch_up(std::unique_lock<std::mutex>& lock, const Deadline& deadline) {
    catching_up_ = true;
    const std::span<Value> slots = stored_.values();
    while (backlogs_[head_].closed || !backlogs_[head_].values.empty()) {
        const Backlog backlog = std::move(backlogs_.extract(head_).mapped());
        lock.unlock();
        for (auto next = backlog.values.begin(); next != backlog.values.end();
             next += std::ssize(slots)) {
            std::copy_n(next, slots.size(), slots.begin());
            if (!deliver(stored_, deadline)) return false;
        }
        lock.lock();
        values_stored_ -= backlog.values.size();
        if (backlog.closed) ++head_;
        moved_on_.notify_all();
    }
    catching_up_ = false;
    moved_on_.notify_all();
    return true;
}

}  // namespace bezzel
