// Floating point proves nothing, so the simplex method only suggests multipliers for the rows.
// Rounded to whole numbers, they add the rows up exactly to one inequality, which is true whatever
// they were (Neumaier and Shcherbina, 2004). That inequality is propagated like any other sum, and
// gives the bound, the fixing by reduced costs, and their reasons. An error costs only strength.

#pragma once

#include <bezzel/csp/propagation/past.hpp>
#include <bezzel/solvers/lp/program.hpp>

namespace bezzel::lp {

/// A row with what it takes to multiply it safely.
struct MeasuredRow : Row {
    MeasuredRow(const Program& program, Row row);

    double magnitude;
    double largest = 0;  ///< Coefficient.
};

/// Adds rows up in whole numbers.
class RowSum {
public:
    struct Part {
        const MeasuredRow* row;
        double multiplier;
        Value whole = 0;  ///< The multiplier that was used.
    };

    /// Scales the multipliers so that no coefficient is above `largest`, which is at most 2^60.
    /// The result lasts until the next call.
    const Row& of(std::span<Part> parts, double largest);

private:
    std::vector<Value> by_column_;
    Row sum_;
};

/// Propagates sums of rows, and keeps their reasons for as long as they may be asked for.
class Proofs {
public:
    explicit Proofs(const Program& program) : program_(program) {}

    /// Propagates `sum - cost_weight * cost <= sum.bound` within the columns' `bounds`. It raises
    /// the cost at the root only.
    [[nodiscard]] bool propagate(Store& store, const Row& sum, Wide cost_weight, Var cost,
                                 std::span<const Interval> bounds);

    /// As for Propagator::explain.
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason);

private:
    /// A term that is above its least value at the root, which `atom` says.
    struct Premise {
        Wide rise;
        Wide step;  // what each unit of the atom's value adds; 0 for an indicator
        Atom atom;
        int column;
    };
    struct Proof {
        std::vector<Premise> premises;
        Wide slack;
        bool sorted;
    };
    struct Inference {
        std::size_t proof;
        int column;
        Value weight;  // of the column in the sum, without its sign
        Value from;    // the bound that it was moving away from, as a lower bound on its side
        Value steps;   // how many it may take
    };
    void record_proof(Store& store, const Row& sum, Wide cost_weight, Var cost,
                      std::span<const Interval> bounds, Wide slack);
    Lazy record(Store& store, Inference inference);

    const Program& program_;
    std::vector<Proof> proofs_;  // two stacks, whose heights backtracking restores
    std::vector<Inference> inferences_;
    std::size_t proof_count_ = 0, inference_count_ = 0;
};

}  // namespace bezzel::lp
