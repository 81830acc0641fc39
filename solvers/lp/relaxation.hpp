// The linear relaxation as a propagator. It watches no variable, since it is far too slow to run at
// every change: the search schedules it where it wants it.
//
// The simplex method holds only the rows that have been violated lately. The others wait in a pool.

#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/lp/cuts.hpp>
#include <bezzel/solvers/lp/simplex.hpp>

namespace bezzel::lp {

class Relaxation final : public Propagator {
public:
    Relaxation(Engine& engine, Program program);

    /// Whether a run could say more than the last one did.
    [[nodiscard]] bool is_stale();
    bool propagate(Store& store) override;
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override;

    /// At the root: takes in the root bounds, and sheds the columns and rows that they have
    /// settled.
    void simplify();
    // ---- After a run ----

    /// Adds a round of cuts against the point. They hold at any node. False if there are none.
    bool cut();
    /// Forgets the cuts that do not hold the point in place.
    void drop_slack_cuts();
    /// Only at the root.
    void drop_all_cuts();

    /// False if the simplex method gave up; nothing below means anything then.
    [[nodiscard]] bool is_solved() const { return state_ == State::solved; }
    [[nodiscard]] const Program& program() const { return program_; }
    /// The columns that are open at the root, and in use.
    [[nodiscard]] std::span<const int> columns() const { return columns_; }
    [[nodiscard]] Interval bounds(int column) const { return bounds_[column]; }
    [[nodiscard]] double value(int column) const { return point_[column]; }
    [[nodiscard]] bool is_fractional(int column) const;
    /// The value of the program, as a cost.
    [[nodiscard]] double cost() const { return cost_at_point_; }
    /// What the cost could be at most.
    [[nodiscard]] double highest_cost() const { return static_cast<double>(highest_cost_); }
    /// Only before any probe.
    [[nodiscard]] double reduced_cost(int column) const { return simplex_->reduced_cost(column); }

    /// A guess at the cost with other bounds on one column; none if there seems to be no solution.
    [[nodiscard]] std::optional<double> probe(int column, Interval bounds);

    struct Counts {
        std::uint64_t refutations = 0, explanations = 0;
    };
    [[nodiscard]] const Counts& counts() const { return counts_; }

private:
    enum class State { stale, solved, failed };
    struct PooledRow {
        MeasuredRow row;
        bool is_cut = false;
        bool is_active = false;
        int idle = 0;  // solves since it was last tight
    };

    void rebuild();
    void read_bounds();
    [[nodiscard]] double limit() const;
    [[nodiscard]] double as_cost(double objective) const;
    [[nodiscard]] bool prove(std::span<const double> multipliers, double sign, bool with_objective);
    [[nodiscard]] bool refute();

    bool take_in_violated_rows();
    bool take_in(std::vector<Row> cuts);
    void activate(std::span<const int> rows);
    void drop_idle_rows(int patience);
    void forget_inactive_cuts();
    void cut_tableau(Separation& separation);

    Store& store_;
    Program program_;
    Var cost_;
    MeasuredRow objective_;
    std::vector<PooledRow> pool_;
    std::vector<int> active_;  // by position in the simplex method: the place in the pool
    std::vector<int> columns_;
    std::vector<Interval> bounds_;  // by column, like the point
    std::vector<double> point_;
    std::unique_ptr<Simplex> simplex_;
    RowSum sums_;
    Proofs proofs_;

    State state_ = State::stale;
    double cost_at_point_ = 0;
    Value highest_cost_ = 0;          // at the last run
    std::int64_t room_for_cuts_ = 0;  // in entries
    Counts counts_;
};

}  // namespace bezzel::lp
