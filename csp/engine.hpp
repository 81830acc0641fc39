// The engine is one model at work in one search: a store, the propagators that the model's rules
// have posted, and the loop that runs them until no domain changes.

#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <bezzel/csp/constraint.hpp>
#include <bezzel/csp/options.hpp>
#include <bezzel/csp/propagation/clauses.hpp>
#include <bezzel/csp/propagator.hpp>

namespace bezzel {

class Engine {
public:
    /// Posts every constraint of `model`, whose variables keep their numbers.
    explicit Engine(const Model& model, bool learning = false,
                    Inference inference = Inference::automatic,
                    const Deadline& deadline = Deadline());

    [[nodiscard]] Store& store() { return store_; }
    [[nodiscard]] const Store& store() const { return store_; }
    [[nodiscard]] Inference inference() const { return inference_; }

    // ---- For Rule::post ----

    /// A helper variable. The search gives it a value, but it is no part of a solution.
    Var new_var(const Domain& domain);
    Var new_var(Value min, Value max) { return new_var(Domain(min, max)); }
    BoolVar new_bool() { return BoolVar(new_var(0, 1)); }
    /// A Boolean that is 1 exactly when `atom` holds.
    BoolVar indicator(Atom atom);

    void post(const Constraint& constraint) { post_if(always, constraint); }
    void post_if(Atom condition, const Constraint& constraint);
    /// At least one of `atoms` holds. Only at the root.
    void add_clause(std::vector<Atom> atoms) { simplify_and_add(atoms); }
    void add_clause(std::initializer_list<Atom> atoms) { simplify_and_add(short_clause_ = atoms); }

    /// Makes `P(engine, args...)` and has it started.
    template <std::derived_from<Propagator> P, class... Args>
    P& add(Args&&... args) {
        return static_cast<P&>(
            adopt(std::make_unique<P>(*this, std::forward<Args>(args)...), guard_));
    }
    /// The one `P` of this engine, for rules that reason together. It is never held back by a
    /// condition, so a rule that uses it must override Rule::post_if.
    template <std::derived_from<Propagator> P>
    P& shared() {
        static constexpr char key = 0;
        Propagator*& one = shared_[&key];
        if (one == nullptr) one = &adopt(std::make_unique<P>(*this), always);
        return static_cast<P&>(*one);
    }
    void wake_on(Propagator& propagator, Var x, On change) {
        subscribe(propagator, x, change, wake_tag);
    }
    /// `tag` (not negative) comes back in Propagator::react.
    void react_to(Propagator& propagator, Var x, On change, int tag) {
        subscribe(propagator, x, change, tag);
    }

    /// Runs `rule.post`, holding back all that it adds until `condition` is true.
    void post_guarded(Atom condition, const Rule& rule);

    // ---- For searches ----

    /// The variable to minimise; a constant if the model has no objective.
    [[nodiscard]] Var cost() const { return cost_; }

    /// Runs until nothing changes. False on a conflict, or if the store was interrupted.
    [[nodiscard]] bool propagate();
    /// Has the next `propagate` run it, whatever has changed.
    void schedule(Propagator& propagator);
    /// Opens a level, makes the open atom `atom` true, and propagates.
    [[nodiscard]] bool decide(Atom atom);

    /// Adds atoms that imply `wanted`, which follows from trail event number `position`.
    void explain(int position, Atom wanted, Reason& reason);
    /// Adds atoms that are true and cannot hold together.
    void explain_conflict(Reason& reason);

    [[nodiscard]] Clauses& clauses() { return clauses_; }
    /// The variables, by number, that the propagator `source` watches.
    [[nodiscard]] std::span<const int> watched_by(int source) const {
        return watched_[propagators_[source]->watched_];
    }
    [[nodiscard]] std::uint64_t work() const { return store_.work(); }
    /// Events plus propagator runs.
    [[nodiscard]] std::uint64_t propagations() const { return propagations_; }

private:
    static constexpr int wake_tag = -1, guard_tag = -2;
    struct Subscription {
        Propagator* propagator;
        int tag;
    };
    /// A ring that always has a free place. Its length is a power of two.
    struct Queue {
        std::vector<Propagator*> ring{nullptr};
        std::size_t mask = 0, head = 0, tail = 0;
        std::size_t members = 0;  // the propagators of its cost
    };

    Propagator& adopt(std::unique_ptr<Propagator> propagator, Atom guard);
    void subscribe(Propagator& propagator, Var x, On change, int tag);
    Atom with_guard(Atom condition);
    void simplify_and_add(std::vector<Atom>& atoms);
    void make_room_in_queue(Cost cost);
    void schedule_if(bool wanted, Propagator& propagator);
    Propagator* next_propagator();
    bool announce(const Event& on_trail);
    bool step(std::uint64_t work);
    bool run_to_fixpoint();
    bool look_for_creep(std::span<const Event> events);
    void explain(Cause cause, int source, int position, Atom wanted, Reason& reason);

    Store store_;
    Clauses clauses_;
    Inference inference_;
    std::vector<std::unique_ptr<Propagator>> propagators_;
    Pool<Subscription> subscriptions_;
    Stack<Slice> subscribers_;  // four a variable: min, max, hole, fixed
    Pool<int> watched_;
    std::array<Queue, 4> queues_;  // by Cost
    std::map<const char*, Propagator*> shared_;
    std::map<std::tuple<int, Atom::Op, Value>, BoolVar> indicators_;
    std::vector<Atom> short_clause_;  // room for the one that is being added
    Atom guard_ = always;
    Var cost_;
    bool failed_at_root_ = false;
    std::uint64_t propagations_ = 0;
    std::uint64_t patience_ = 256;  // the events in one fixpoint before it is suspected of creeping
    std::uint64_t next_clock_reading_ = 0;  // in work
};

}  // namespace bezzel
