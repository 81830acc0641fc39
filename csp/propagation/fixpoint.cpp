// The engine's second job: running propagators until nothing changes.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>

namespace bezzel {

void Engine::schedule(Propagator& propagator) {
    if (std::exchange(propagator.queued_, true)) return;
    Queue& queue = queues_[static_cast<int>(propagator.cost_)];
    propagator.next_in_queue_ = nullptr;
    (queue.first == nullptr ? queue.first : queue.last->next_in_queue_) = &propagator;
    queue.last = &propagator;
}

inline Propagator* Engine::next_propagator() {
    for (Queue& queue : queues_) {
        if (queue.first == nullptr) continue;
        queue.first->queued_ = false;
        return std::exchange(queue.first, queue.first->next_in_queue_);
    }
    return nullptr;
}

/// Tells the clauses and the subscribers about one event.
inline bool Engine::announce(const Event event) {
    store_.set_source(Event::nobody);
    if (!clauses_.propagate(store_, event)) return false;

    const int list =
        event.kind == Event::Kind::bound ? event.side % 2 : 1 + static_cast<int>(event.kind);
    const auto subscribers = subscriptions_[subscribers_[4 * (event.side >> 1) + list]];
    store_.spend(subscribers.size() / 4);
    for (const auto [p, tag] : subscribers) {
        if (p->active_ == 0) {
            if (tag == guard_tag) schedule(*p);
        } else if (tag < 0) {
            if (!p->queued_ && !(p->settled_ && p->caused(event))) schedule(*p);
        } else {
            store_.set_source(p->id_);
            const Reaction reaction = p->react(store_, event, tag);
            if (reaction == Reaction::failed) return false;
            if (reaction == Reaction::wake) schedule(*p);
        }
    }
    return true;
}

/// Counts one step. False if it is time to stop.
inline bool Engine::step(std::uint64_t work) {
    constexpr int work_between_clock_readings = 512;
    ++propagations_;
    store_.spend(work);
    if (store_.work() < next_clock_reading_) return true;
    next_clock_reading_ = store_.work() + work_between_clock_readings;
    return store_.keep_going();
}

/// Each look in vain doubles the wait for the next, so long fixpoints that do not creep pay little.
bool Engine::look_for_creep(std::span<const Event> events) {
    const std::size_t changes = store_.trail().size();
    store_.set_source(Event::nobody);
    const bool consistent = end_creep(store_, events, [&](const Event& event, Inequality& row) {
        const Propagator& source = *propagators_[event.source];
        source.row_behind(event.data, row);
        row.conditions.push_back(source.guard_);
    });
    constexpr std::uint64_t least_patience = 128;
    const bool helped = !consistent || store_.trail().size() > changes;
    patience_ = helped ? std::max(patience_ / 2, least_patience) : 2 * patience_;
    return consistent;
}

bool Engine::run_to_fixpoint() {
    constexpr std::uint64_t most_watched = 1 << 20;
    std::vector<Event> watched;
    for (std::uint64_t unwatched = patience_;;) {
        while (const Event* next = store_.next_event()) {
            const Event event = *next;
            if (!announce(event) || !step(1)) return false;
            if (unwatched > 0) [[likely]] {
                --unwatched;
                continue;
            }
            watched.push_back(event);
            if (watched.size() < std::min(patience_, most_watched)) continue;
            if (!look_for_creep(std::exchange(watched, {}))) return false;
            unwatched = patience_;
        }
        Propagator* p = next_propagator();
        if (p == nullptr) return true;
        const std::size_t width = p->watched_.size;
        if (!step(1 + (p->cost_ == Cost::heavy ? 2 * width : width / 8))) return false;
        store_.set_source(p->id_);
        p->settled_ = false;
        if (p->active_ != 0) {
            if (!p->propagate(store_)) return false;
        } else if (p->started_ == 0) {
            store_.set(p->started_, 1);
            store_.set(p->active_, 1);
            if (!p->start(store_)) return false;
        }
    }
}

bool Engine::propagate() {
    if (failed_at_root_ || store_.interrupted()) return false;
    if (run_to_fixpoint()) return true;
    while (next_propagator() != nullptr) {
    }
    failed_at_root_ = store_.level() == 0;
    return false;
}

bool Engine::decide(Atom atom) {
    store_.push_level();
    return store_.enforce(atom, Cause{}) && propagate();
}

}  // namespace bezzel
