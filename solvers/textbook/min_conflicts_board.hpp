// The assignment that min-conflicts repairs, with the conflicts of any value ready to be counted.
// An all-different keeps how many of its variables stand on each value, so a move among a thousand
// queens costs three look-ups a square instead of a thousand checks.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>

namespace bezzel::textbook {

class ConflictBoard final : public SearchView {
public:
    ConflictBoard(const Collector& collector, DeadlinePoll& poll);

    [[nodiscard]] std::span<const Value> assignment() const { return values_; }
    [[nodiscard]] bool placed(int x) const { return placed_[x]; }
    void place(int x, Value value);
    void lift(int x);

    /// The conflicts that the lifted `x` would have with the placed variables.
    [[nodiscard]] int conflicts(int x, Value value) const;
    /// Those that the placed `x` has.
    [[nodiscard]] int conflicts(int x);
    /// The same, each as its variables with `x` first. One with the objective is left out.
    [[nodiscard]] std::vector<Vars> list_conflicts(int x) const;
    /// Appends `x` and every variable that shares a constraint with it, some more than once.
    void add_partners(int x, Vars& vars) const;
    /// How many constraints `conflicts` consults.
    [[nodiscard]] std::size_t constraint_count(int x) const {
        return seats_[x].size() + rules_[x].size();
    }

    [[nodiscard]] const Model& model() const override { return collector_.model(); }
    [[nodiscard]] std::optional<Value> value(Var x) const override;
    /// Local search removes no values, so these are the whole domain.
    [[nodiscard]] std::vector<Value> remaining(Var x) const override;
    [[nodiscard]] int remaining_count(Var x) const override;
    /// Counts placed neighbours too.
    [[nodiscard]] int degree(Var x) const override;
    [[nodiscard]] double weighted_degree(Var x) const override { return degree(x); }
    /// The same for every value: the fewest conflicts is the whole of this method's value order.
    [[nodiscard]] int rules_out(Var /*x*/, Value /*value*/) const override { return 0; }

private:
    /// A variable's place in an all-different.
    struct Seat {
        const Vars* group;
        Var view;
        std::size_t first;  // where the count for the value `lowest` stands in `occupants_`
        Value lowest;
    };
    bool add_occupancy(const Vars& scope);
    [[nodiscard]] static std::size_t slot(const Seat& seat, Value value) {
        return seat.first + (seat.view.from_raw(value) - seat.lowest);
    }
    [[nodiscard]] bool breaks(const Rule& rule, int x, Value value) const;

    const Collector& collector_;
    DeadlinePoll& poll_;
    std::vector<Value> values_;
    std::vector<bool> placed_;
    std::vector<int> occupants_;
    std::vector<std::vector<Seat>> seats_;         // by variable
    std::vector<std::vector<const Rule*>> rules_;  // by variable: its other constraints
    std::vector<int> degree_;
    int cost_var_ = -1;
    mutable std::vector<Value> tuple_;
};

}  // namespace bezzel::textbook
