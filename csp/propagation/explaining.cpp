// The engine's third job, for clause learning alone: saying why a domain changed.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

void Past::add_holes(Var x, Value min, Value max, Reason& reason) const {
    const Value first = x.to_raw(x.is_negated() ? max : min);
    const Value last = x.to_raw(x.is_negated() ? min : max);
    store_.holes_.list(Var::numbered(x.index()), first, last, position_, reason.atoms());
}

void Past::add_domain(Var x, Reason& reason) const {
    const Value low = min(x);
    const Value high = max(x);
    if (low == high) return reason.add(x == low);
    reason.add(x >= low, x <= high);
    add_holes(x, low, high, reason);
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
        for (const int index : watched_by(source)) past.add_domain(Var::numbered(index), reason);
    }
    store_.spend(1 + (reason.atoms().size() - first) / 2);
    if (source != Event::nobody && propagators_[source]->guard_.side != 0)
        reason.add(propagators_[source]->guard_);
}

void Engine::explain(int position, Atom wanted, Reason& reason) {
    const Event& event = store_.trail()[position];
    const Var x = Var::of_side(event.side);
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
