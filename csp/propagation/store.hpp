// The store holds the current domains and a trail of every change to them. Backtracking undoes the
// trail; propagation reads it to learn whom to wake; clause learning walks it backwards.

#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include <bezzel/csp/propagation/event.hpp>
#include <bezzel/csp/propagation/holes.hpp>
#include <bezzel/csp/propagation/stack.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel {

class Store {
public:
    /// With `learning`, the store keeps the reason for every change.
    explicit Store(bool learning = false, Deadline deadline = Deadline());

    /// `domain` must not be empty. Only before the first decision.
    Var add_variable(const Domain& domain);
    [[nodiscard]] int variable_count() const { return static_cast<int>(two_valued_.size()); }

    // ---- Reading domains ----

    [[nodiscard]] Value lower(int side) const { return lower_[side]; }
    [[nodiscard]] Value min(Var x) const { return lower_[x.side] + x.offset; }
    [[nodiscard]] Value max(Var x) const { return x.offset - lower_[x.side ^ 1]; }
    [[nodiscard]] bool fixed(Var x) const { return lower_[x.side] == -lower_[x.side ^ 1]; }
    [[nodiscard]] Value value(Var x) const { return min(x); }  ///< Of a fixed variable.
    [[nodiscard]] bool contains(Var x, Value v) const {
        const int inside = int{min(x) <= v} & int{v <= max(x)};  // numbers spare it two branches
        return inside > int{holes_.contains(x.side, (inside != 0 ? v : 0) - x.offset)};
    }
    [[nodiscard]] Value size(Var x) const {
        return max(x) - min(x) + 1 - holes_.count(x.side, lower_[x.side], -lower_[x.side ^ 1]);
    }

    /// The smallest value of `x` that is at least `v`; above `max(x)` if there is none.
    [[nodiscard]] Value next_value(Var x, Value v) const {
        return v > max(x) ? v : holes_.skip(x.side, std::max(v, min(x)) - x.offset) + x.offset;
    }

    /// Bit i tells whether `x` can be `from + i`.
    [[nodiscard]] std::uint64_t bits(Var x, Value from) const {
        const Value first = std::max(from, min(x));
        const Value last = std::min(from + 63, max(x));
        if (first > last) return 0;
        const std::uint64_t range = ~std::uint64_t{0} >> (63 - (last - first));
        return (range & ~holes_.word(x.side, first - x.offset)) << (first - from);
    }

    /// Calls `visit` on each value, ascending. It may remove the value that it is given.
    void for_each_value(Var x, auto visit) const {
        for (Value v = min(x); v <= max(x); v = next_value(x, v + 1)) visit(v);
    }

    /// The minima of the first `count` variables, by number: their values, if they are fixed.
    [[nodiscard]] std::vector<Value> values(int count) const;

    /// The bounds before the first decision.
    [[nodiscard]] Value root_min(Var x) const { return root_lower_[x.side] + x.offset; }
    [[nodiscard]] Value root_max(Var x) const { return -root_min(-x); }

    [[nodiscard]] bool is_true(Atom a) const {
        if (a.is_bound()) return lower_[a.side] >= a.value;
        return a.op == Atom::Op::equal ? equals(a) : !contains(Var::of_side(a.side), a.value);
    }
    [[nodiscard]] bool is_false(Atom a) const {
        if (a.is_bound()) return -lower_[a.side ^ 1] < a.value;
        return a.op == Atom::Op::equal ? !contains(Var::of_side(a.side), a.value) : equals(a);
    }

    // ---- Changing domains ----
    //
    // Each returns false if it leaves no value; the propagator must then return false at once.
    // `why` is a lambda that fills a Reason, one Atom, Lazy, or left out for the Plain reason.

    template <class Why = Plain>
    [[nodiscard]] bool set_min(Var x, Value v, const Why& why = {}) {
        return v <= min(x) || raise(x.side, v - x.offset, cause(why));
    }
    template <class Why = Plain>
    [[nodiscard]] bool set_max(Var x, Value v, const Why& why = {}) {
        return set_min(-x, -v, why);
    }
    template <class Why = Plain>
    [[nodiscard]] bool remove(Var x, Value v, const Why& why = {}) {
        return !contains(x, v) || exclude(x.side & ~1, x.to_raw(v), cause(why));
    }
    template <class Why = Plain>
    [[nodiscard]] bool assign(Var x, Value v, const Why& why = {}) {
        return enforce(x == v, why);
    }
    template <class Why = Plain>
    [[nodiscard]] bool enforce(Atom a, const Why& why = {}) {
        if (is_true(a)) return true;
        if (a.is_bound()) return raise(a.side, a.value, cause(why));
        if (a.op == Atom::Op::equal) return fix(a.side, a.value, cause(why));
        return exclude(a.side, a.value, cause(why));
    }
    /// Reports that the atoms of the reason cannot hold together. Always returns false.
    template <class Why = Plain>
    [[nodiscard]] bool fail(const Why& why = {}) {
        return refuse(never, cause(why));
    }

    /// Sets a 64-bit number of a propagator's own, to be restored on backtracking.
    template <class Word>
    void set(Word& slot, std::type_identity_t<Word> value) {
        saved_.push({&slot, std::bit_cast<std::uint64_t>(slot)});
        slot = value;
    }

    /// For long loops: false once the deadline has passed. The propagator then returns false,
    /// and the search sees from `interrupted()` that this was no conflict.
    [[nodiscard]] bool keep_going();
    [[nodiscard]] bool interrupted() const { return interrupted_; }

    /// Effort, measured without a clock in units of some 30 ns, so that runs can be repeated.
    [[nodiscard]] std::uint64_t work() const { return work_; }
    void spend(std::uint64_t work) const { work_ += work; }

    // ---- For the engine and the searches ----

    [[nodiscard]] bool learning() const { return learning_; }
    /// Whether an optional inference is worth its cost even if it rarely finds anything.
    [[nodiscard]] bool thorough() const { return learning_ || thorough_; }
    void be_thorough() { thorough_ = true; }
    [[nodiscard]] int level() const { return level_; }
    void push_level();
    void backtrack_to(int level);

    [[nodiscard]] std::span<const Event> trail() const { return trail_.items(); }
    /// The oldest event that propagation has not seen, or null. Valid until the next change.
    [[nodiscard]] const Event* next_event();
    /// How many events at the root have left the trail.
    [[nodiscard]] std::uint64_t root_changes() const { return root_changes_; }
    void set_source(int propagator) { source_ = propagator; }
    [[nodiscard]] const Conflict& conflict() const { return conflict_; }

    /// A variable of two values has only bound events, so it needs no equalities.
    [[nodiscard]] bool two_valued(int index) const { return two_valued_[index] != 0; }
    /// The same statement without its stamp, and as a bound where the variable has two values.
    [[nodiscard]] Atom normal(Atom a) const {
        a.stamp = 0;
        return a.is_bound() || !two_valued(a.index()) ? a : as_bound(a);
    }

    /// The first event after which the true, normal atom `a` held, or `at_root`.
    [[nodiscard]] int event_of(Atom a) const;
    [[nodiscard]] std::span<const Atom> listed_reason(Cause cause) const {
        return std::span(reasons_).subspan(cause.data >> 32, cause.data & UINT32_MAX);
    }

private:
    friend class Past;

    // The only place that asks whether we are learning before it does a propagator's work.
    template <std::invocable<Reason&> Why>
    Cause cause(const Why& why) {
        if (!explaining_) return {};
        const std::uint64_t begin = reasons_.size();
        Reason reason(reasons_);
        why(reason);
        return {Cause::Kind::listed, begin << 32 | (reasons_.size() - begin)};
    }
    Cause cause(Atom a) {
        return cause([a](Reason& reason) { reason.add(a); });
    }
    static Cause cause(Lazy lazy) { return {Cause::Kind::lazy, lazy.data}; }
    static Cause cause(Plain /*unused*/) { return {Cause::Kind::plain}; }
    static Cause cause(Cause given) { return given; }

    [[nodiscard]] bool equals(Atom a) const {
        return ((lower_[a.side] ^ a.value) | (-lower_[a.side ^ 1] ^ a.value)) == 0;
    }
    bool raise(int side, Value bound, Cause cause);
    bool exclude(int side, Value value, Cause cause);
    bool fix(int side, Value value, Cause cause);
    bool refuse(Atom atom, Cause cause);
    void record(Event::Kind kind, int side, Value value, Cause cause);
    void record_bound(int side, Value bound, Cause cause);
    [[nodiscard]] Atom as_bound(Atom a) const;
    [[nodiscard]] int length() const { return static_cast<int>(trail_.size()); }
    [[nodiscard]] Value root_width(int side) const {
        return 1 - root_lower_[side] - root_lower_[side ^ 1];
    }
    [[nodiscard]] int next_position() const { return explaining_ ? length() : at_root; }

    struct Saved {
        void* slot;
        std::uint64_t old;
    };
    struct Level {
        int trail;
        std::size_t holes, saved, reasons;
    };

    Stack<Value> lower_, root_lower_;  // by side
    Stack<int> last_event_;            // by side, for bounds
    Stack<int> fixed_event_;           // by variable
    Stack<std::uint8_t> two_valued_;   // by variable
    Holes holes_;

    Stack<Event> trail_;
    int seen_ = 0;
    std::uint64_t root_changes_ = 0;
    Stack<int> hole_events_;
    Stack<Saved> saved_;
    std::vector<Atom> reasons_;
    Stack<Level> levels_;
    int level_ = 0;

    int source_ = Event::nobody;
    Conflict conflict_;
    bool learning_;
    bool thorough_ = false;
    bool explaining_ = false;  // learning, and below the root
    Deadline deadline_;
    bool interrupted_ = false;
    mutable std::uint64_t work_ = 0;
};

inline const Event* Store::next_event() {
    if (seen_ < length()) return &trail_[seen_++];
    if (level_ == 0) {  // what happens at the root is never undone
        root_changes_ += trail_.size();
        saved_.cut_to(0);
        hole_events_.cut_to(0);
        trail_.cut_to(0);
        seen_ = 0;
    }
    return nullptr;
}

inline int Store::event_of(Atom a) const {
    if (a.op == Atom::Op::equal) return fixed_event_[a.index()];
    if (a.op == Atom::Op::not_equal) {
        const Var x = Var::of_side(a.side);
        if (a.value < root_min(x) || a.value > root_max(x)) return at_root;
        if (holes_.contains(a.side, a.value)) return holes_.event(a.side, a.value);
        a = a.value < min(x) ? x > a.value : x < a.value;
    }
    if (a.value <= root_lower_[a.side]) return at_root;
    int event = last_event_[a.side];
    while (trail_[event].old >= a.value) event = trail_[event].previous;
    return event;
}

}  // namespace bezzel
