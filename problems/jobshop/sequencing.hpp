// A shop's schedule as the order of the operations on each machine. Every operation starts as
// early as its two predecessors, in its job and on its machine, allow.

#pragma once

#include <vector>

#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

class Sequencing {
public:
    /// Operations are numbered from 1 here: 0 is "none", which takes no time.
    static constexpr int none = 0;

    struct Node {
        Value end = 0;   ///< The earliest time at which it ends.
        Value tail = 0;  ///< The longest chain of work from its start.
        Value duration = 0;
        int job_before = none, job_after = none;
        int before = none, after = none;  ///< On its machine.
        int place = 0;                    ///< In an order in which every arc leads forward.
        int choice = 0, machine = 0;

        [[nodiscard]] Value start() const { return end - duration; }
    };

    explicit Sequencing(const Shop& shop);

    /// Takes the choices from `rough`, and the order of its starts, which must follow each job's.
    void load(const Schedule& rough);
    void save(Schedule& schedule) const;

    /// Puts `operation` on the machine of its `choice`, right behind `before`. That must not close
    /// a cycle: see `may_reach`.
    void move(int operation, int choice, int before);

    [[nodiscard]] const Node& operator[](int operation) const { return nodes_[operation]; }
    [[nodiscard]] int first_on(int machine) const { return first_[machine]; }
    [[nodiscard]] const std::vector<int>& job_ends() const { return job_ends_; }
    [[nodiscard]] Value makespan() const { return makespan_; }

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
    template <int step>
    void carry(int operation, int last_place);
    void update(int first_place, int last_place);

    const Shop& shop_;
    std::vector<Node> nodes_;
    std::vector<int> order_, first_, job_ends_, carried_;
    std::vector<char> is_carried_;
    Value makespan_ = 0;
};

/// The same machines and orders, with every operation as early as it can be.
[[nodiscard]] Schedule compacted(const Shop& shop, const Schedule& schedule);

}  // namespace bezzel::jobshop
