#include <bezzel/csp/store.hpp>

namespace bezzel {

Store::Store(bool learning, Deadline deadline)
    : learning_(learning), deadline_(std::move(deadline)) {}

Var Store::add_variable(const Domain& domain) {
    for (const Value bound : {domain.min(), -domain.max()}) {
        lower_.push_back(bound);
        root_lower_.push_back(bound);
        last_event_.push_back(at_root);
    }
    fixed_event_.push_back(at_root);
    shapes_.push_back(domain.gaps().empty() ? Shape::range : Shape::has_had_holes);
    if (domain.max() - domain.min() <= 1) shapes_.back() = Shape::two_valued;
    holes_.emplace_back(domain);
    return {2 * (variable_count() - 1), 0};
}

Value Store::size(Var x) const {
    const Var raw(x.side & ~1, 0);
    const Value width = max(raw) - min(raw) + 1;
    if (shapes_[x.index()] != Shape::has_had_holes) return width;
    return width - holes_[x.index()].count(min(raw), max(raw));
}

inline Value Store::skip_holes(int side, Value bound) const {
    if (shapes_[side >> 1] != Shape::has_had_holes) return bound;
    const Holes& holes = holes_[side >> 1];
    if (side % 2 == 0) return holes.contains(bound) ? holes.skip_up(bound) : bound;
    return holes.contains(-bound) ? -holes.skip_down(-bound) : bound;
}

Value Store::next_value(Var x, Value v) const {
    if (v <= min(x)) return min(x);
    return v > max(x) ? v : skip_holes(x.side, v - x.offset) + x.offset;
}

std::uint64_t Store::bits(Var x, Value from) const {
    const Value first = std::max(from, min(x));
    const Value last = std::min(from + 63, max(x));
    if (first > last) return 0;
    std::uint64_t word = ~std::uint64_t{0} >> (63 - (last - first));
    if (!x.is_negated()) return (word & ~holes_[x.index()].word(x.to_raw(first))) << (first - from);
    for (Value v = first; v <= last; ++v) word ^= std::uint64_t{!contains(x, v)} << (v - first);
    return word << (first - from);
}

std::vector<Value> Store::values(int count) const {
    std::vector<Value> values(count);
    for (int i = 0; i < count; ++i) values[i] = lower(2 * i);
    return values;
}

inline void Store::record(Event::Kind kind, int side, Value value, Cause cause) {
    const auto level = static_cast<std::uint32_t>(level_);
    trail_.emplace_back() = Event{value,   lower_[side], cause.data, side,      last_event_[side],
                                  source_, level,        kind,       cause.kind};
}

inline void Store::record_bound(int side, Value bound, Cause cause) {
    const int last = last_event_[side];
    if (!learning_ && last >= static_cast<int>(seen_) && trail_[last].level == level_) {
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
        last_event_[side] = static_cast<int>(trail_.size()) - 1;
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
    const Value landing = skip_holes(side, bound);
    if (landing != bound && explaining_) {  // the propagator's reason covers only the first step
        record_bound(side, bound, cause);
        cause = {Cause::Kind::skip};
    }
    record_bound(side, landing, cause);
    if (landing == upper) {
        fixed_event_[side >> 1] = explaining_ ? static_cast<int>(trail_.size()) : at_root;
        record(Event::Kind::fixed, side & ~1, lower_[side & ~1], {Cause::Kind::bounds_met});
    }
    return true;
}

bool Store::exclude(int side, Value value, Cause cause) {
    const bool is_min = value == lower_[side];
    const bool is_max = value == -lower_[side ^ 1];
    if (is_min && is_max) return refuse(normal(Var(side, 0) != value), cause);

    // Removing a bound only moves it, but a reason for `x != v` needs an event of its own.
    if (!(is_min || is_max) || (explaining_ && !two_valued(side >> 1))) {
        shapes_[side >> 1] = Shape::has_had_holes;
        holes_[side >> 1].insert(value, explaining_ ? static_cast<int>(trail_.size()) : at_root);
        record(Event::Kind::hole, side, value, cause);
        if (!is_min && !is_max) return true;
        const int moved = is_min ? side : side ^ 1;
        return raise(moved, skip_holes(moved, lower_[moved]), {Cause::Kind::skip});
    }
    return is_min ? raise(side, value + 1, cause) : raise(side ^ 1, 1 - value, cause);
}

bool Store::fix(int side, Value value, Cause cause) {
    if (!contains(Var(side, 0), value)) return refuse(normal(Var(side, 0) == value), cause);
    if (!two_valued(side >> 1)) {  // one event for the whole step, so that analysis can stop at it
        fixed_event_[side >> 1] = explaining_ ? static_cast<int>(trail_.size()) : at_root;
        record(Event::Kind::fixed, side, value, cause);
        cause = {Cause::Kind::assignment};
    }
    if (value > lower_[side]) record_bound(side, value, cause);
    if (-value > lower_[side ^ 1]) record_bound(side ^ 1, -value, cause);
    return true;
}

bool Store::keep_going() {
    // Bounds that chase each other over a huge range must not take all the memory there is.
    constexpr std::size_t longest_trail = std::size_t{1} << 25;
    interrupted_ = interrupted_ || deadline_.passed() || trail_.size() > longest_trail;
    return !interrupted_;
}

void Store::push_level() {
    levels_.push_back({trail_.size(), saved_.size(), reasons_.size()});
    ++level_;
    explaining_ = learning_;
    source_ = Event::nobody;
}

void Store::backtrack_to(int level) {
    source_ = Event::nobody;
    if (level >= this->level()) return;
    const Level start = levels_[level];
    for (std::size_t i = trail_.size(); i-- > start.trail;) {
        const Event& event = trail_[i];
        if (event.kind == Event::Kind::bound) {
            lower_[event.side] = event.old;
            last_event_[event.side] = event.previous;
        } else if (event.kind == Event::Kind::hole) {
            holes_[event.side >> 1].erase(event.value);
        }
    }
    for (std::size_t i = saved_.size(); i-- > start.saved;) {
        std::memcpy(saved_[i].slot, &saved_[i].old, sizeof saved_[i].old);
    }
    trail_.resize(start.trail);
    saved_.resize(start.saved);
    reasons_.resize(start.reasons);
    levels_.resize(level);
    level_ = level;
    seen_ = std::min(seen_, start.trail);
    explaining_ = learning_ && level > 0;
}

Atom Store::as_bound(Atom a) const {
    const Var x(a.side, 0);
    Atom equal = never;
    if (a.value == root_min(x)) equal = x <= a.value;
    if (a.value == root_max(x)) equal = x >= a.value;
    return a.op == Atom::Op::equal ? equal : !equal;
}

void Past::add_holes(Var x, Value min, Value max, Reason& reason) const {
    const Value first = x.to_raw(x.is_negated() ? max : min);
    const Value last = x.to_raw(x.is_negated() ? min : max);
    store_.holes_[x.index()].list(Var(x.side & ~1, 0), first, last, position_, reason.atoms());
}

void Past::add_domain(Var x, Reason& reason) const {
    const Value low = min(x);
    const Value high = max(x);
    if (low == high) return reason.add(x == low);
    reason.add(x >= low, x <= high);
    add_holes(x, low, high, reason);
}

}  // namespace bezzel
