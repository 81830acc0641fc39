#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

Store::Store(bool learning, Deadline deadline)
    : learning_(learning), deadline_(std::move(deadline)) {}

Var Store::add_variable(const Domain& domain) {
    const Var x = Var::numbered(variable_count());
    for (const Value bound : {domain.min(), -domain.max()}) {
        lower_.push(bound);
        root_lower_.push(bound);
        last_event_.push(at_root);
    }
    fixed_event_.push(at_root);
    two_valued_.push(domain.max() - domain.min() <= 1 ? 1 : 0);
    holes_.add_variable();
    for (const Interval gap : domain.gaps()) holes_.insert_at_root(x.side, root_width(x.side), gap);
    return x;
}

std::vector<Value> Store::values(int count) const {
    std::vector<Value> values(count);
    for (int i = 0; i < count; ++i) values[i] = lower(2 * i);
    return values;
}

inline void Store::record(Event::Kind kind, int side, Value value, Cause cause) {
    Event& event = trail_.push();
    event.value = value;
    event.old = lower_[side];
    event.data = cause.data;
    event.side = side;
    event.previous = last_event_[side];
    event.source = source_;
    event.level = level_;
    event.kind = kind;
    event.because = cause.kind;
}

inline void Store::record_bound(int side, Value bound, Cause cause) {
    const int last = last_event_[side];
    if (!learning_ && last >= seen_ && trail_[last].level == level_) {
        // Nobody has seen the side's last event, and nobody will ask for its reason: extend it.
        Event& event = trail_[last];
        event.value = lower_[side] = bound;
        if (event.source != source_) event.source = Event::nobody;
        return;
    }
    record(Event::Kind::bound, side, bound, cause);
    lower_[side] = bound;
    if (level_ == 0) {
        root_lower_[side] = bound;
    } else {
        last_event_[side] = length() - 1;
    }
}

bool Store::refuse(Atom atom, Cause cause) {
    conflict_ = {atom, cause, source_};
    return false;
}

bool Store::raise(int side, Value bound, Cause cause) {
    const Value upper = -lower_[side ^ 1];
    if (bound > upper) return refuse({bound, side}, cause);
    if (two_valued(side >> 1)) {
        record_bound(side, bound, cause);
        return true;
    }
    const Value landing = holes_.skip(side, bound);
    if (explaining_ && landing != bound) {  // the propagator's reason covers only the first step
        record_bound(side, bound, cause);
        cause = {Cause::Kind::skip};
    }
    record_bound(side, landing, cause);
    if (landing == upper) {
        fixed_event_[side >> 1] = next_position();
        record(Event::Kind::fixed, side & ~1, lower_[side & ~1], {Cause::Kind::bounds_met});
    }
    return true;
}

bool Store::exclude(int side, Value value, Cause cause) {
    const bool is_min = value == lower_[side];
    const bool is_max = value == -lower_[side ^ 1];
    if (is_min && is_max) return refuse(normal(Var::of_side(side) != value), cause);

    // Removing a bound only moves it, but a reason for `x != v` needs an event of its own.
    const int moved = side + (is_max ? 1 : 0);
    if ((is_min || is_max) && (!explaining_ || two_valued(side >> 1)))
        return raise(moved, lower_[moved] + 1, cause);
    holes_.insert(side, root_width(side), value, next_position());
    hole_events_.push(length());
    record(Event::Kind::hole, side, value, cause);
    if (!is_min && !is_max) return true;
    return raise(moved, holes_.skip(moved, lower_[moved]), {Cause::Kind::skip});
}

bool Store::fix(int side, Value value, Cause cause) {
    if (!contains(Var::of_side(side), value))
        return refuse(normal(Var::of_side(side) == value), cause);
    if (!two_valued(side >> 1)) {  // one event for the whole step, so that analysis can stop at it
        fixed_event_[side >> 1] = next_position();
        record(Event::Kind::fixed, side, value, cause);
        cause = {Cause::Kind::assignment};
    }
    if (value > lower_[side]) record_bound(side, value, cause);
    if (-value > lower_[side ^ 1]) record_bound(side ^ 1, -value, cause);
    return true;
}

bool Store::keep_going() {
    // Bounds that chase each other over a huge range must not take all the memory there is.
    constexpr int longest_trail = 1 << 25;
    interrupted_ = interrupted_ || deadline_.passed() || length() > longest_trail;
    return !interrupted_;
}

void Store::push_level() {
    levels_.push({length(), hole_events_.size(), saved_.size(), reasons_.size()});
    ++level_;
    explaining_ = learning_;
    source_ = Event::nobody;
}

void Store::backtrack_to(int level) {
    source_ = Event::nobody;
    if (level >= this->level()) return;
    const Level start = levels_[level];
    for (int i = length(); i-- > start.trail;) {  // for all but a bound this changes nothing
        const Event& event = trail_[i];
        lower_[event.side] = event.old;
        last_event_[event.side] = event.previous;
    }
    for (const int position : hole_events_.items().subspan(start.holes))
        holes_.erase(trail_[position].side, trail_[position].value);
    for (std::size_t i = saved_.size(); i-- > start.saved;) {
        std::memcpy(saved_[i].slot, &saved_[i].old, sizeof saved_[i].old);
    }
    trail_.cut_to(start.trail);
    hole_events_.cut_to(start.holes);
    saved_.cut_to(start.saved);
    reasons_.resize(start.reasons);
    levels_.cut_to(level);
    level_ = level;
    seen_ = std::min(seen_, start.trail);
    explaining_ = learning_ && level > 0;
}

Atom Store::as_bound(Atom a) const {
    const Var x = Var::of_side(a.side);
    Atom equal = never;
    if (a.value == root_min(x)) equal = x <= a.value;
    if (a.value == root_max(x)) equal = x >= a.value;
    return a.op == Atom::Op::equal ? equal : !equal;
}

}  // namespace bezzel
