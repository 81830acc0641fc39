// What a backtracking search knows at one moment: the assignments in the order they were made, the
// values that looking ahead has removed, and the counters. All of it can be undone.

#pragma once

#include <bezzel/csp/collector.hpp>
#include <bezzel/solvers/textbook/network.hpp>

namespace bezzel::textbook {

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
class State final : public SearchView {
public:
    State(const Network& network, const Collector& collector, DeadlinePoll& poll);

    [[nodiscard]] const Network& network() const { return network_; }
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
    /// One counted check.
    [[nodiscard]] bool check(const Test& test, int x, int value) {
        ++stats_.checks;
        return passes(test, x, value);
    }
    /// One counted check of the values that `suppose` gave to the edge's unassigned variables.
    [[nodiscard]] bool check(int edge) {
        ++stats_.checks;
        return network_.broken_piece(edge, assignment_) == nullptr;
    }
    /// One counted check of `x = a` with `link.other = b`.
    [[nodiscard]] bool check(const Link& link, int x, int a, int b);
    void suppose(int x, int value) const { assignment_[x] = network_.values(x)[value]; }
    /// Notes a failure, for dom/wdeg.
    void blame(int edge) { ++weights_[edge]; }

    // ---- The objective ----

    /// The variable that holds the cost, or `nobody` if nothing is being optimised.
    [[nodiscard]] int cost_var() const { return cost_var_; }
    [[nodiscard]] bool improves(int cost_value) const;

    // ---- For heuristics ----

    /// Says that the domains never hold a value that fails a test, which saves testing them.
    void promise_look_ahead() { looks_ahead_ = true; }
    [[nodiscard]] int position(int x, Value value) const;
    [[nodiscard]] const Model& model() const override { return network_.model(); }
    [[nodiscard]] std::optional<Value> value(Var x) const override;
    [[nodiscard]] std::vector<Value> remaining(Var x) const override;
    [[nodiscard]] int remaining_count(Var x) const override;
    [[nodiscard]] int degree(Var x) const override;
    [[nodiscard]] double weighted_degree(Var x) const override;
    [[nodiscard]] int rules_out(Var x, Value value) const override;

private:
    struct Assigned {
        int var;
        int value;
        std::size_t prunings;  // how many there were before it
    };

    [[nodiscard]] bool passes(const Test& test, int x, int value) const {
        if (test.row != nullptr) return test.row[value] != 0;
        suppose(x, value);
        return network_.broken_piece(test.edge, assignment_) == nullptr;
    }
    [[nodiscard]] bool is_left(int x, int value) const;
    [[nodiscard]] bool reaches_unassigned(const Link& link, int x) const;
    [[nodiscard]] int unassigned_on(int edge, int other_than) const;
    void unassign_last();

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
    std::vector<int> open_;  // by wide edge, its unassigned variables
    std::vector<std::uint64_t> weights_;
    int cost_var_ = nobody;
    bool looks_ahead_ = false;
};

}  // namespace bezzel::textbook
