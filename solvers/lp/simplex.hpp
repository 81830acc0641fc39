// Clp's dual simplex method, on some of the rows of a program. It keeps its basis from one solve to
// the next. All that goes in and comes out is in the program's own columns and units, and nothing
// that comes out is taken on trust: see proof.hpp.

#pragma once

#include <memory>

#include <bezzel/solvers/lp/program.hpp>

class ClpSimplexDual;

namespace bezzel::lp {

class Simplex {
public:
    enum class Status {
        optimal,
        refuted,     ///< There is no solution, or none below the limit.
        unfinished,  ///< It can go on from here.
        failed,      ///< The numbers were too much for it.
    };

    /// Starts with no rows. The store is charged for the work.
    Simplex(const Program& program, const Store& store, std::span<const int> columns);
    ~Simplex();

    /// The rows are numbered in the order in which they came.
    void add_rows(std::span<const Row* const> rows);
    void remove_rows(std::span<const int> positions);
    void set_bounds(int column, Interval bounds);

    /// Takes over the basis of another, whose rows at `positions` are the rows of this one.
    void copy_basis(const Simplex& other, std::span<const int> positions);

    /// Stops early once the objective is above `limit`, or after about so much work.
    Status solve(double limit, double work);

    struct Probe {
        bool refuted;
        double objective;
    };
    /// Makes a few pivots with other bounds on one column, and then goes back to the basis it had.
    Probe probe(int column, Interval bounds, double limit, int pivots);

    // ---- After a solve ----

    /// The sum of the objective's entries.
    [[nodiscard]] double objective() const;
    /// Writes the value of each of its columns into `point`.
    void read_point(std::span<double> point) const;
    [[nodiscard]] double reduced_cost(int column) const;
    [[nodiscard]] bool is_slack(int position) const;

    // Multipliers for the rows, by position.
    /// With these the rows and the objective add up to the bound.
    [[nodiscard]] std::vector<double> duals() const;
    /// With these, or their negatives, the rows add up to a contradiction. Empty if there are none.
    [[nodiscard]] std::vector<double> ray() const;
    /// With these the rows add up to one in which `column` is the only basic one. Only straight
    /// after an optimal solve; empty if the column is not basic.
    [[nodiscard]] std::vector<double> tableau_row(int column) const;

    /// What one unit of the simplex method's tolerance is in this column.
    [[nodiscard]] double scale(int column) const { return column_scale_[place_[column]]; }

private:
    [[nodiscard]] double scaled(int column, Value value) const;
    [[nodiscard]] Wide at_origin(const Row& row) const;
    Status run(double limit, int pivots);
    [[nodiscard]] std::vector<double> unscaled(const double* multipliers, double factor) const;

    const Program& program_;
    const Store& store_;
    std::unique_ptr<ClpSimplexDual> clp_;
    std::vector<int> columns_;  // by place in Clp
    std::vector<int> place_;    // by column
    // Clp's columns are ours less their origins, divided by their scales. Its rows and its
    // objective are scaled too.
    std::vector<Value> origin_;
    std::vector<double> column_scale_, row_scale_;
    double objective_scale_ = 1, objective_at_origin_ = 0;
    double work_of_a_pivot_ = 1000;  // of late
    double unfinished_pivots_ = 0;   // since it last came to an end
    bool warm_ = false;              // its work areas and its factorisation can be used again
};

}  // namespace bezzel::lp
