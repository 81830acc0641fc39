// A shop's schedule as the order of the operations on each machine. Every operation starts as
// early as its two predecessors, in its job and on its machine, allow.

#pragma once

#include <vector>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>

namespace bezzel::scheduling {

class Sequencing {
public:
    /// Task i is operation i + 1 here: 0 is "none", which takes no time.
    static constexpr int none = 0;

    struct Node {
        Value end = 0;   ///< The earliest time at which it ends.
        Value tail = 0;  ///< The longest chain of work from its start.
        Value duration = 0;
        Value lead = 0, trail = 0;  ///< The pauses before it and after it in its job.
        Value changeover = 0;       ///< The pause before it on its machine.
        int job_before = none, job_after = none;
        int before = none, after = none;  ///< On its machine.
        int place = 0;                    ///< In an order in which every arc leads forward.
        int choice = 0, machine = 0;

        [[nodiscard]] Value start() const { return end - duration; }
    };

    /// It refers to both.
    Sequencing(const Workload& shop, const PrecedenceGraph& graph);

    /// Takes the choices from `rough`, and the order of its starts as far as the jobs allow.
    void load(const Schedule& rough);
    void save(Schedule& schedule) const;

    /// Puts `operation` on the machine of its `choice`, right behind `before`. That must not close
    /// a cycle: see `may_reach`.
    void move(int operation, int choice, int before);

    [[nodiscard]] const Node& operator[](int operation) const { return nodes_[operation]; }
    [[nodiscard]] int first_on(int machine) const { return first_[machine]; }
    [[nodiscard]] const std::vector<int>& job_ends() const { return job_ends_; }
    [[nodiscard]] bool has_changeovers() const { return has_changeovers_; }

    /// When its job lets an operation start, and how much its job has to do after its end.
    [[nodiscard]] Value ready(const Node& node) const {
        return nodes_[node.job_before].end + node.lead;
    }
    [[nodiscard]] Value rest(const Node& node) const {
        return nodes_[node.job_after].tail + node.trail;
    }
    [[nodiscard]] Value changeover(int from, int to) const {
        if (!has_changeovers_ || from == none || to == none) return 0;
        const std::vector<Value>& pauses = shop_.tasks[from - 1].changeovers;
        const std::size_t slot = shop_.tasks[to - 1].slot;
        return slot < pauses.size() ? pauses[slot] : 0;
    }

    /// If false, no chain of arcs leads from one operation to the other.
    [[nodiscard]] bool may_reach(int from, int to) const {
        const Node& a = nodes_[from];
        const Node& b = nodes_[to];
        if (from == none || to == none) return false;
        return from == to ||
               (a.place < b.place && a.end <= b.start() && a.tail - a.duration >= b.tail);
    }

private:
    void link(int operation, int choice, int before);
    void set_before(int operation, int before);
    template <int step>
    void carry(int operation, int last_place);
    void update(int first_place, int last_place);

    const Workload& shop_;
    const PrecedenceGraph& graph_;
    bool has_changeovers_ = false;
    std::vector<Node> nodes_;
    std::vector<int> order_, first_, job_ends_, carried_;
    std::vector<char> is_carried_;
};

/// The same machines and orders, with every operation as early as it can be.
[[nodiscard]] Schedule compacted(const Workload& shop, const PrecedenceGraph& graph,
                                 const Schedule& schedule);

}  // namespace bezzel::scheduling
