// AC-3 (Mackworth, "Consistency in Networks of Relations", 1977) removes each value that some
// constraint cannot support with any values of its other variables. A removal can take away the
// support of others, so the arcs that lead to that variable are queued again.
//
// Maintaining arc consistency (Sabin and Freuder, "Contradicting Conventional Wisdom in Constraint
// Satisfaction", 1994) is backtracking that runs AC-3 at the start and after every assignment.

#pragma once

#include <deque>

#include <bezzel/solvers/textbook/tracer.hpp>

namespace bezzel::textbook {

class ArcQueue {
public:
    explicit ArcQueue(State& state);

    /// Queues every arc, in the order of the variables.
    void add_all();
    /// Queues the arcs from the unassigned neighbours of `y`, whose domain `by_edge` has changed.
    void add_towards(int y, int by_edge = nobody);
    /// Revises arcs until the queue is empty. False if a domain became empty.
    bool revise_all();

    void report_to(Tracer& tracer) { revisions_ = &tracer.revisions(); }

private:
    /// The values of `var`, to be supported on `edge`.
    struct Arc {
        int var;
        const Link* link;
        bool queued = false;
    };
    void add(Arc& arc);
    bool revise_next();
    bool revise(const Arc& arc);
    [[nodiscard]] bool is_within_reach(const Arc& arc) const;
    [[nodiscard]] bool has_support(const Arc& arc, int value);
    [[nodiscard]] bool completes(int edge, const std::vector<int>& open, std::size_t next);

    State& state_;
    std::vector<std::vector<Arc>> arcs_;  // by edge
    std::deque<Arc*> queue_;
    std::vector<Revision>* revisions_ = nullptr;  // set if the steps are traced
};

class MaintainedArcConsistency : public kernel::Backtracking {
public:
    explicit MaintainedArcConsistency(State& state) : Backtracking(state), arcs_(state) {}

    static const Test* look_back(int /*x*/, int /*value*/) { return nullptr; }

    bool prepare() {
        arcs_.add_all();
        return arcs_.revise_all();
    }

    bool look_ahead(int x) {
        if (!demand_improvement()) return false;
        arcs_.add_towards(x);
        return arcs_.revise_all();
    }

    void report_to(Tracer& tracer) { arcs_.report_to(tracer); }

private:
    bool demand_improvement();

    ArcQueue arcs_;
};

}  // namespace bezzel::textbook
