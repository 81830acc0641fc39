// The values of a Graph's nodes, kept up to date as its inputs change. A change is passed on only
// to the nodes that read it, and they take in just the difference. A move is tried by assigning
// inputs and settling, and then either committed or undone.

#pragma once

#include <array>

#include <bezzel/solvers/local/violations/violation.hpp>
#include <bezzel/solvers/local/wiring.hpp>

namespace bezzel::local {

class Evaluator {
public:
    /// What a demand adds to the penalty: so much for each unit by which it is broken, and so much
    /// for each unit of its total, broken or not.
    struct Rates {
        double broken = 1, total = 0;
    };
    struct Mark {
        std::size_t trail = 0, edits = 0;
        double penalty = 0;
        int broken = 0;
    };

    /// It refers to `wiring`. `inputs` has a value for each, from its domain.
    Evaluator(const Wiring& wiring, Tuple inputs);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// `value` must lie in the input's domain.
    void assign(int input, Value value) { add(input, value - assigned(input)); }
    [[nodiscard]] Value assigned(int input) const {
        return states_[input].total + states_[input].pending;
    }
    /// A stage may be settled only when those before it are.
    void settle(Wiring::Stage stage);
    void settle() { settle(Wiring::early), settle(Wiring::late), settle(Wiring::last); }
    /// All stages must be settled.
    void commit();
    [[nodiscard]] Mark mark() const {
        return {trail_size_, edited_.size(), penalty_, more_broken_};
    }
    /// Back to a mark, or to the last commit. The early stage must be settled.
    void undo(Mark mark);
    void undo() { undo({}); }

    [[nodiscard]] Value value(int node) const { return values_[node]; }
    [[nodiscard]] Tuple values() const { return values_; }
    [[nodiscard]] Value total(int node) const { return states_[node].total; }
    [[nodiscard]] bool is_demand(int node) const {
        return states_[node].role == Role::queued_demand ||
               states_[node].role == Role::eager_demand;
    }
    /// Since the last commit.
    [[nodiscard]] bool has_changed(int node) const { return values_[node] != filed_[node]; }
    [[nodiscard]] Rates& rates(int demand) { return rates_[demand]; }
    [[nodiscard]] Violation& violation(int node) {
        return *violations_[graph_.nodes[node].subject];
    }
    /// How the penalty has changed since the last commit.
    [[nodiscard]] double added_penalty() const { return penalty_; }
    /// Whether every demand holds, as far as it is settled.
    [[nodiscard]] bool all_hold() const { return std::ssize(broken_) + more_broken_ == 0; }
    /// The demand that has got worse by most since the last commit, or -1.
    [[nodiscard]] int most_hurt() const;

    /// As of the last commit: the demands that are broken, and the nodes that are in a bucket.
    [[nodiscard]] const std::vector<int>& broken() const { return broken_; }
    [[nodiscard]] const std::vector<int>& members(int bucket) const { return members_[bucket]; }

    /// Brings a copy of the committed decisions up to date, in a time that goes with the moves
    /// since. It must be the same vector each time.
    void copy_inputs(std::vector<Value>& copy);

    /// Takes a violation to be 0 without asking it, and commits.
    void trust(int node);
    /// Asks those that are trusted. One that is broken is no longer, and that is committed.
    [[nodiscard]] bool verify_trusted();

    /// About how many nodes it has touched.
    [[nodiscard]] std::uint64_t effort() const { return effort_; }

private:
    /// Most nodes wait in a queue until all that they read is settled. The positive part of a sum
    /// that is a demand, or is read by one other sum, is quicker to bring up to date at each
    /// change.
    enum class Role : std::uint8_t { queued, trusted, queued_demand, eager_demand, eager_term };
    struct alignas(32) State {
        Value total = 0;
        Value pending = 0;           // to be added to the total when the node's turn comes
        int reader = 0, factor = 0;  // of an eager term
        int level = 0;
        Graph::Kind kind{};
        Role role{};
        bool is_queued = false;
        std::uint8_t later_stages = 0;  // a bit for each that has readers of it
    };
    struct Saved {
        int node;
        Value total, value;
    };
    struct Change {
        int node;
        Value from, to;
    };

    /// Without a branch, since whether a node is queued yet is hard to foresee.
    void add(int node, Value change) {
        State& state = states_[node];
        const int is_new = state.is_queued ? 0 : 1;
        int*& end = queue_ends_[state.level];
        *end = node;
        end += is_new;
        state.is_queued = true;
        state.pending += change;
    }
    void change_role(int node, Role role);
    void choose_role(int node);
    void save(int node) {
        if (trail_size_ == trail_.size()) [[unlikely]]
            trail_.resize(2 * trail_size_);
        trail_[trail_size_++] = {node, states_[node].total, values_[node]};
    }
    void pass(int node, Value change);
    void evaluate_afresh(Tuple inputs);
    void update(int node, Wiring::Stage stage);
    void update_demand(int demand, Value value, Value change);
    void update_argument(int argument, Value value);
    void publish(Change change, Wiring::Stage stage);
    void file_member(Change change);
    void file_demand(int demand);
    [[nodiscard]] Tuple arguments_of(int node) const;

    const Wiring& wiring_;
    const Graph& graph_;
    std::vector<State> states_;
    std::vector<Value> values_;
    std::vector<Rates> rates_;
    std::vector<std::unique_ptr<Violation>> violations_;
    std::vector<Violation*> edited_;  // once for each edit
    std::vector<int> trusted_;
    std::vector<int> moved_;  // inputs since they were last copied; the list stops at their number
    std::vector<Saved> trail_;
    std::size_t trail_size_ = 0;
    std::vector<int> queue_;  // a stretch for each level, with one place to spare
    std::vector<int*> queue_starts_, queue_ends_;
    std::array<int, 3> depths_{};                   // by stage: how many levels it has
    std::array<std::vector<Change>, 3> postponed_;  // by stage
    std::vector<int> broken_, place_among_broken_;
    std::vector<std::vector<int>> members_;
    std::vector<Value> filed_;  // by node: its value at the last commit
    double penalty_ = 0;
    int more_broken_ = 0;  // demands, than at the last commit
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel::local
