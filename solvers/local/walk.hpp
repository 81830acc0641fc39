// What the two ways of searching locally have in common: a place to stand, which begins at the
// model's hints, and the means to find a culprit, to draw a value and to hand in a solution.

#pragma once

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/local/evaluator.hpp>

namespace bezzel::local {

struct Change {
    int input = -1;
    Value value = 0;
};

class Walk {
public:
    Walk(Collector& collector, std::uint64_t seed, std::shared_ptr<const Wiring> wiring);

    [[nodiscard]] Value cost() const { return evaluator.value(graph.cost); }
    [[nodiscard]] const Domain& domain(int input) const { return graph.inputs[input].domain; }
    [[nodiscard]] bool allows(int input, Value value) const {
        const SmallDomain& small = small_domains_[input];
        const auto place = static_cast<std::uint64_t>(value - small.min);
        return place < 64 ? (small.bits >> place & 1) != 0 : domain(input).contains(value);
    }
    /// The highest cost that is an improvement on all solutions so far.
    [[nodiscard]] Value limit() const { return limit_; }
    [[nodiscard]] std::uint64_t work() const { return (evaluator.effort() + effort) / 4; }

    /// From 0 to `count - 1`, without a division.
    int below(std::size_t count) { return static_cast<int>(((random.next() >> 32) * count) >> 32); }
    /// The value of the input's domain that is nearest to `value`, and within the limit if any is.
    [[nodiscard]] Value nearest(int input, Value value) const;
    /// The highest value that the limit leaves the input.
    [[nodiscard]] Value top(int input) const;
    /// Mostly another than it has. In a wide domain, near ones and the ends are more likely.
    Value any_value(int input);

    /// An input that could change the node by `change`, and the value that it would need; none if
    /// the way down, which is chosen at random, leads nowhere. Where any other value would do, it
    /// is the one that the input has.
    Change blame(int node, Value change);
    /// The same for a change in the total of a node that has a form.
    Change blame_total(int node, Value change);

    /// By about how much the node changes when one decision does.
    [[nodiscard]] double usual_step(int node, int depth = 0) const;

    /// Settles the last stage, and renames values where that mends a value precedence.
    void settle_last();
    /// As of the last commit. Only then can that stage make a move better.
    [[nodiscard]] bool last_stage_is_broken() const {
        return std::ranges::any_of(last_demands_,
                                   [&](int demand) { return evaluator.value(demand) > 0; });
    }
    /// Assigns all decisions, and commits.
    void go_to(Tuple decisions);
    /// If another search has done better, lowers the limit and returns that solution's decisions.
    std::optional<std::vector<Value>> news();
    /// If the last commit is a solution within the limit, notes it and lowers the limit. A wide
    /// lambda is not asked before that, until it has once been found broken here.
    bool keep_if_better() { return evaluator.broken().empty() && cost() <= limit_ && keep(); }
    /// Ends a turn, and offers the last solution that was noted.
    Outcome hand_in();

    Collector& collector;
    const std::shared_ptr<const Wiring> wiring;
    const Graph& graph;
    Random random;
    Evaluator evaluator;
    std::vector<int> demands;
    std::uint64_t effort = 0;  ///< Besides the evaluator's, and in its units.

private:
    /// The first 64 values from the least.
    struct SmallDomain {
        Value min;
        std::uint64_t bits = 0;
    };

    void note_precedence(int precedence);
    void rename_for(int precedence);
    bool keep();
    void lower_limit(Value limit);

    std::vector<SmallDomain> small_domains_;  // by input
    std::vector<int> last_demands_;           // of the last stage
    std::vector<int> precedences_;            // violations that are demanded, over inputs alone
    Value limit_ = max_value;
    std::vector<Value> kept_;  // decisions
    bool has_kept_ = false;
};

}  // namespace bezzel::local
