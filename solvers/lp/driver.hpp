// The relaxation's part in the learning search. Between two restarts the search either goes without
// it, or solves it at every node and follows it; budget.hpp says how often.
//
// Below the root it takes turns between looking for solutions, by a dive or in a
// neighbourhood, and working on the tree that is to prove the best one, where it left off.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/solvers/lp/branching.hpp>
#include <bezzel/solvers/lp/budget.hpp>
#include <bezzel/solvers/lp/cutting.hpp>

namespace bezzel::lp {

class Driver {
public:
    /// If `always`, there is no budget, and no stretch without the relaxation.
    Driver(Engine& engine, const Collector& collector, int style, bool always);

    /// Whether this is a stretch with the relaxation.
    [[nodiscard]] bool is_on() const { return mode_ != Mode::off; }

    /// Whether it is at a node of the tree, which it will come back to after a restart.
    [[nodiscard]] bool is_in_tree() const { return mode_ == Mode::tree && is_planned_; }

    /// `outdone` says that another search has a better solution.
    [[nodiscard]] bool wants_restart(bool outdone);
    /// Call before each restart, and again once the search is back at a consistent root.
    void end_stretch();
    void begin_stretch();

    /// Runs the relaxation and propagates, if there is a reason to. Says whether that left the
    /// store consistent; nothing if there was nothing to do.
    [[nodiscard]] std::optional<bool> propagate();

    /// Nothing where it has no preference.
    [[nodiscard]] std::optional<Atom> next();

    /// Call once a conflict is analysed.
    void on_conflict();
    /// Takes a better solution, by variable. `own` says that this search found it.
    void on_solution(std::span<const Value> values, bool own);

    /// The part of the gap that the relaxation has closed, for as long as it leads the search. It
    /// gets the benefit of the doubt until it has a bound.
    [[nodiscard]] double progress() const;

private:
    enum class Mode { off, dive, neighbourhood, tree };

    bool build();
    [[nodiscard]] bool cut();
    void plan();
    void plan_neighbourhood();
    void plan_completion();
    void note_bound();
    [[nodiscard]] double probing_allowance() const;
    [[nodiscard]] std::optional<double> gap_closed() const;
    [[nodiscard]] bool has_heuristics() const;
    [[nodiscard]] bool heuristics_are_due(double margin) const;

    Engine& engine_;
    Store& store_;
    const Collector& collector_;
    bool always_;
    Random random_;
    Budget budget_;
    Evidence evidence_;
    Relaxation* relaxation_ = nullptr;  // the engine owns it
    std::optional<Branching> branching_;
    Cutting cutting_;
    bool is_empty_ = false;  // the model implies no rows

    Mode mode_ = Mode::off;
    bool is_planned_ = false;
    bool after_conflict_ = false;  // the relaxation is then solved even amid a neighbourhood's plan
    std::vector<Atom> plan_;       // decisions to make before it branches
    std::size_t planned_ = 0;      // of which so many are made
    std::vector<Atom> path_;       // the decisions at which the tree was left
    static constexpr int incomplete = INT32_MAX;
    int whole_at_ = incomplete;  // the level at which the point was whole
    std::vector<Atom> completion_;
    std::size_t completed_ = 0;
    std::vector<Value> best_;

    std::uint64_t attempts_ = 0, conflicts_left_ = 0;
    std::uint64_t stretch_start_ = 0, attempt_end_ = 0;  // in work
    double tree_work_ = 0, heuristic_work_ = 0;
    Value bound_ = 0;                         // on the cost, at the root
    double raised_ = 0, raised_without_ = 0;  // by stretches of each kind, since it was built
    Relaxation::Counts counts_;               // at the last conflict
};

}  // namespace bezzel::lp
