// What a backtracking search knows at one moment: the assignments in the order they were made, the
// values that looking ahead has removed, and the counters. All of it can be undone.

#pragma once

#include <bezzel/csp/network.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::kernel {

/// An edge whose other variables all have values, so that it can judge the last one's.
struct Test {
    int edge;
    int depth;                ///< Of the latest of those other variables.
    const std::uint8_t* row;  ///< The verdict on each value, if the edge has a table.
};

/// A value taken out of a domain, and the edge to blame: `nobody` stands for the objective.
struct Pruning {
    int var;
    int value;
    int edge;
};

/// Variables are numbers, and values are positions in Network::values.
class State {
public:
    State(const Network& network, const Collector& collector, DeadlinePoll& poll);

    [[nodiscard]] const Network& network() const { return network_; }
    [[nodiscard]] const Model& model() const { return network_.model(); }
    [[nodiscard]] DeadlinePoll& poll() const { return poll_; }
    [[nodiscard]] Stats& stats() { return stats_; }

    // ---- Assignments ----

    [[nodiscard]] int depth() const { return static_cast<int>(path_.size()); }
    [[nodiscard]] int var_at(int depth) const { return path_[depth].var; }
    [[nodiscard]] int depth_of(int x) const { return depth_of_[x]; }
    [[nodiscard]] bool assigned(int x) const { return depth_of_[x] != nobody; }
    /// The model's values, by variable. Those of unassigned variables mean nothing.
    [[nodiscard]] std::span<const Value> assignment() const { return assignment_; }
    void assign(int x, int value);
    /// Keeps the first `depth` assignments, and what they removed.
    void undo_to(int depth);

    // ---- Domains ----

    [[nodiscard]] int value_count(int x) const { return static_cast<int>(alive_[x].size()); }
    [[nodiscard]] int size(int x) const { return assigned(x) ? 1 : size_[x]; }
    /// An assigned variable has its one value alone.
    [[nodiscard]] bool has(int x, int value) const {
        return assigned(x) ? path_[depth_of_[x]].value == value : alive_[x][value] != 0;
    }
    /// False if that was the last value.
    bool remove(int x, int value, int edge);
    [[nodiscard]] std::span<const Pruning> prunings() const { return prunings_; }

    // ---- Checks ----

    /// The tests that a value of the unassigned `x` must pass, oldest variable first.
    [[nodiscard]] const std::vector<Test>& tests(int x) const { return tests_[x]; }
    /// The variable whose tests the link joined when its own variable was assigned, or `nobody`.
    [[nodiscard]] int last_open(const Link& link) const;
    /// That test, for a link of the assigned `x`.
    [[nodiscard]] Test test_on(const Link& link, int x) const {
        return {link.edge, depth_of_[x], link.table + path_[depth_of_[x]].value * link.row_size};
    }
    [[nodiscard]] bool passes(const Test& test, int x, int value) const {
        if (test.row != nullptr) return test.row[value] != 0;
        suppose(x, value);
        return network_.broken_piece(test.edge, assignment_) == nullptr;
    }
    /// The same, counted as a check.
    [[nodiscard]] bool check(const Test& test, int x, int value) {
        ++stats_.checks;
        return passes(test, x, value);
    }
    /// Gives an unassigned variable a value for the next checks.
    void suppose(int x, int value) const { assignment_[x] = network_.values(x)[value]; }
    /// How many of a wide edge's variables are unassigned.
    [[nodiscard]] int open_on(int edge) const { return open_[edge]; }
    /// Notes that the edge caused a failure. The order dom/wdeg learns from that.
    void blame(int edge) { ++failures_[edge]; }
    [[nodiscard]] std::uint64_t failures(int edge) const { return failures_[edge]; }

    // ---- The question ----

    /// The variable that holds the cost, or `nobody` if nothing is being optimised.
    [[nodiscard]] int cost_var() const { return cost_var_; }
    [[nodiscard]] bool improves(int cost_value) const;
    /// Does it tell solutions apart? All do, unless the model is projected. These must go first.
    [[nodiscard]] bool distinguishes(int x) const { return distinguishes_[x]; }
    /// The deepest level at which another value could lead to a new or better solution, or -1.
    [[nodiscard]] int depth_after_solution() const;

private:
    struct Assigned {
        int var;
        int value;
        std::size_t prunings;  // how many there were before it
    };

    const Network& network_;
    const Collector& collector_;
    DeadlinePoll& poll_;
    Stats stats_;
    std::vector<Assigned> path_;
    std::vector<int> depth_of_;
    mutable std::vector<Value> assignment_;
    std::vector<std::vector<std::uint8_t>> alive_;
    std::vector<int> size_;
    std::vector<Pruning> prunings_;
    std::vector<std::vector<Test>> tests_;
    std::vector<int> open_;
    std::vector<std::uint64_t> failures_;
    int cost_var_ = nobody;
    std::vector<bool> distinguishes_;
};

}  // namespace bezzel::kernel
