// The engine's second job: running propagators until nothing changes.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>

namespace bezzel {

void Engine::make_room_in_queue(Cost cost) {
    Queue& queue = queues_[static_cast<int>(cost)];
    if (++queue.members <= queue.mask) return;
    // With two copies of the ring, every position still names the same propagator.
    const std::size_t length = queue.ring.size();
    queue.ring.resize(2 * length);
    std::copy_n(queue.ring.begin(), length, &queue.ring[length]);
    queue.mask = 2 * length - 1;
}

/// Whether a propagator is waiting already cannot be predicted, so there is no branch.
inline void Engine::schedule_if(bool wanted, Propagator& propagator) {
    Queue& queue = queues_[static_cast<int>(propagator.cost_)];
    const bool was_queued = propagator.queued_;
    queue.ring[queue.tail & queue.mask] = &propagator;
    queue.tail += int{wanted} & int{!was_queued};
    propagator.queued_ = (int{wanted} | int{was_queued}) != 0;
}

void Engine::schedule(Propagator& propagator) { schedule_if(true, propagator); }

inline Propagator* Engine::next_propagator() {
    for (Queue& queue : queues_) {
        if (queue.head == queue.tail) continue;
        Propagator* const p = queue.ring[queue.head++ & queue.mask];
        p->queued_ = false;
        return p;
    }
    return nullptr;
}

/// Tells the clauses and the subscribers about one event.
[[gnu::always_inline]] inline bool Engine::announce(const Event& on_trail) {
    const int side = on_trail.side;
    const int source = on_trail.source;
    const int list =
        on_trail.kind == Event::Kind::bound ? side & 1 : 1 + static_cast<int>(on_trail.kind);
    const auto subscribers = subscriptions_[subscribers_[4 * (side >> 1) + list]];
    const Event event = on_trail;  // the trail may move as it grows
    store_.set_source(Event::nobody);
    if (!clauses_.propagate(store_, event)) return false;

    store_.spend(subscribers.size() / 4);
    for (const auto [p, tag] : subscribers) {
        const bool active = p->state_ == Propagator::State::active;
        if (tag == wake_tag) {
            schedule_if((int{active} & int{p->deaf_to_ != source}) != 0, *p);
        } else if (tag == guard_tag) {
            schedule(*p);
        } else if (active) {
            store_.set_source(p->id_);
            const Reaction reaction = p->react(store_, event, tag);
            if (reaction == Reaction::failed) return false;
            if (reaction == Reaction::wake) schedule_if(true, *p);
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
            const auto position = next - store_.trail().data();
            if (!announce(*next) || !step(1)) return false;
            if (unwatched > 0) [[likely]] {
                --unwatched;
                continue;
            }
            watched.push_back(store_.trail()[position]);
            if (watched.size() < std::min(patience_, most_watched)) continue;
            if (!look_for_creep(std::exchange(watched, {}))) return false;
            unwatched = patience_;
        }
        Propagator* p = next_propagator();
        if (p == nullptr) return true;
        const std::size_t width = p->watched_.size;
        if (!step(1 + (p->cost_ == Cost::heavy ? 2 * width : width / 8))) return false;
        store_.set_source(p->id_);
        p->deaf_to_ = Propagator::hears_all;
        if (p->state_ == Propagator::State::active) {
            if (!p->propagate(store_)) return false;
        } else if (p->state_ == Propagator::State::unstarted) {
            store_.set(p->state_, Propagator::State::active);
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
