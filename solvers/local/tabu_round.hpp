// TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999). Each step makes
// the change of colour that leaves the fewest clashes, and forbids undoing it for a while. Side
// constraints add their weighted violations to the count, and are asked only about a change that
// would otherwise be the best.

#pragma once

#include <cmath>

#include <bezzel/solvers/local/clashes.hpp>
#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

/// The search with one range of colours. The vertices are the inputs that have neighbours.
class TabuRound {
public:
    /// Each vertex must have a value in `colors`. It keeps its own if that is within the limit,
    /// unless `at_random`.
    TabuRound(Walk& walk, const ClashGraph& clashes, Interval colors, bool at_random);

    void step();

    [[nodiscard]] bool has_clashes() const { return !table_.clashing().empty(); }
    [[nodiscard]] int steps() const { return steps_; }
    /// The steps since it was last closer to a solution than before.
    [[nodiscard]] int stale() const { return steps_ - last_gain_; }

private:
    /// The best of some changes, with ties broken at random.
    struct Choice {
        Change change;
        double harm = HUGE_VAL;
        int ties = 0;
    };

    void recolor(int vertex, Value value);
    void forget_weights(double left);
    [[nodiscard]] std::int64_t faults() const;
    void count_looks(std::size_t looks) { walk_.effort += looks / 8; }
    void offer(Choice& choice, Change change, double harm);
    double side_harm(Change change);
    [[nodiscard]] auto clashes_of(int vertex) const;
    Choice choose_by_clashes();
    void scan(Choice& choice, int vertex, double hope);
    void scan_for(Choice& choice, int demand);
    Choice choose();

    Walk& walk_;
    Evaluator& evaluator_;
    const graphs::Graph& graph_;
    Value lowest_;  // the value of colour 0
    ClashTable table_;
    std::vector<int> tabu_until_;     // by place in the table
    std::vector<int> resting_until_;  // by input, for those that are no vertices
    std::int64_t fewest_faults_ = 0;
    int steps_ = 0, last_gain_ = 0;
};

}  // namespace bezzel::local
