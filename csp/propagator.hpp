#pragma once

#include <bezzel/csp/propagation/past.hpp>
#include <bezzel/csp/propagation/pool.hpp>

namespace bezzel {

struct Inequality;

/// Which changes to a variable a propagator cares about.
enum class On { min, max, bounds, fixed, hole, domain };

/// Cheaper propagators run first, and a dearer one only when they have nothing left to do.
enum class Cost : std::uint8_t { first, constant, linear, heavy };

enum class Reaction { done, wake, failed };

/// Removes values that cannot be part of a solution, during one search.
///
/// A checklist for a new one:
///  - In the constructor, tell the engine about every variable that you read.
///  - Fail whenever all your variables are fixed and the constraint does not hold.
///  - Give each change a reason: atoms that are true *before* it and that imply it, given the
///    constraint. Without one it still works under learning, which then learns less.
///  - Allow for constants, negative values, holes, and one variable standing in two places:
///    a change to one of your variables may change another.
///  - Keep state that must be undone in 64-bit numbers, and change it with Store::set.
///  - Never walk a domain value by value unless you know that it is small.
///  - Add your constraint to the harness in tests/csp/constraints.
class Propagator {
public:
    explicit Propagator(Cost cost = Cost::linear) : cost_(cost) {}
    Propagator(const Propagator&) = delete;
    Propagator& operator=(const Propagator&) = delete;
    virtual ~Propagator() = default;

    /// Runs after a change named in Engine::wake_on. Returns false on a conflict.
    virtual bool propagate(Store& store) = 0;

    /// The first run, when the constraint comes into force; for a conditional one, that can happen
    /// again after backtracking. No event from before it is ever passed to `react`.
    virtual bool start(Store& store) { return propagate(store); }

    /// Runs for each change named in Engine::react_to, ahead of any `propagate`. It may change
    /// domains itself, or only keep its books and ask to be woken.
    virtual Reaction react(Store& /*store*/, const Event& /*event*/, int /*tag*/) {
        return Reaction::wake;
    }

    /// Gives the reason for a change made with `Lazy{data}`. `wanted` is what must be implied: the
    /// change itself or, for a bound, a weaker one on the same side; `never` after Store::fail.
    /// Any change to a variable of two values counts as a bound.
    virtual void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason);
    /// For a linear propagator: fills in the row that made a change with `Lazy{data}`. See
    /// creep.hpp.
    virtual void row_behind(std::uint64_t /*data*/, Inequality& /*row*/) const {}

protected:
    /// Says that the constraint holds whatever happens next, so it can rest until we backtrack.
    bool retire(Store& store) {
        store.set(state_, State::retired);
        return true;
    }
    /// Says that running again at once would change nothing, so this run's changes need not wake
    /// us. That is rarely so if a bound skipped a hole or a variable stands in two places.
    bool settle() {
        deaf_to_ = id_;
        return true;
    }

    [[nodiscard]] bool caused(const Event& event) const { return event.source == id_; }

private:
    friend class Engine;
    static constexpr int hears_all = Event::nobody - 1;
    enum class State : std::int64_t { unstarted, active, retired };  // 64 bits, for Store::set

    State state_ = State::unstarted;
    int id_ = 0;
    int deaf_to_ = hears_all;  // a source of events: itself, once it has settled
    Cost cost_;
    bool queued_ = false;
    Atom guard_ = always;
    Slice watched_;  // variables, by number
};

}  // namespace bezzel
