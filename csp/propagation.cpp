// The engine's second job: running propagators until nothing changes, and saying why it did.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>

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
    const auto& subscribers = subscriptions_[4 * (event.side >> 1) + list];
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

bool Engine::run_to_fixpoint() {
    while (true) {
        while (const Event* event = store_.next_event()) {
            if (!announce(*event) || !step(1)) return false;
        }
        Propagator* p = next_propagator();
        if (p == nullptr) return true;
        const std::size_t width = p->watched_.size();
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

void Propagator::explain(const Past& /*past*/, Atom /*wanted*/, std::uint64_t /*data*/,
                         Reason& /*reason*/) {
    throw Error("a propagator that gives Lazy reasons must override explain");
}

void Engine::explain(Cause cause, int source, int position, Atom wanted, Reason& reason) {
    const Past past(store_, position);
    const std::size_t first = reason.atoms().size();
    if (cause.kind == Cause::Kind::clause) {
        for (const Atom atom : Clause::of(cause).atoms().subspan(1)) reason.add(!atom);
    } else if (cause.kind == Cause::Kind::listed) {
        for (const Atom atom : store_.listed_reason(cause)) reason.add(atom);
    } else if (cause.kind == Cause::Kind::lazy) {
        propagators_[source]->explain(past, wanted, cause.data, reason);
    } else if (cause.kind == Cause::Kind::plain) {
        for (const int index : watched_by(source)) past.add_domain(Var(2 * index, 0), reason);
    }
    store_.spend(1 + (reason.atoms().size() - first) / 2);
    if (source != Event::nobody && propagators_[source]->guard_.side != 0)
        reason.add(propagators_[source]->guard_);
}

void Engine::explain(int position, Atom wanted, Reason& reason) {
    const Event& event = store_.trail()[position];
    const Var x(event.side, 0);
    if (event.because == Cause::Kind::assignment) {
        reason.add(x == event.value);
    } else if (event.because == Cause::Kind::bounds_met) {
        reason.add(x >= event.value, x <= event.value);
    } else if (event.because == Cause::Kind::skip) {
        reason.add(x >= event.old);
        Past(store_, position).add_holes(x, event.old, wanted.value - 1, reason);
    } else {
        explain(event.cause(), event.source, position, wanted, reason);
    }
}

void Engine::explain_conflict(Reason& reason) {
    auto [atom, cause, source] = store_.conflict();
    if (cause.kind == Cause::Kind::lazy && atom.is_bound() && atom.index() != 0) {
        atom.value = 1 - store_.lower(atom.side ^ 1);  // the weakest bound that still clashes
    }
    explain(cause, source, static_cast<int>(store_.trail().size()), atom, reason);
    reason.add(!atom);
}

}  // namespace bezzel
