// The rules of a roster as constraints. Each covers a whole line or column, and is split into
// clauses and sums only when a search needs it, so a model of a year stays small.

#pragma once

#include <bezzel/csp/constraints/excess_rule.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

class Ledger;

/// Says by how many units the duties in some cells break a rule.
class Measure {
public:
    using Visit = std::function<void(const Excess&)>;

    Measure() = default;
    Measure(const Measure&) = delete;
    Measure& operator=(const Measure&) = delete;
    virtual ~Measure() = default;

    /// The violation is the sum of these, over so many cells.
    virtual void for_each_excess(std::size_t cells, const Visit& visit) const = 0;
    /// The same in clauses and sums, for propagation.
    virtual void encode(std::span<const Var> cells, Ledger& ledger) const = 0;
};
using SharedMeasure = std::shared_ptr<const Measure>;

/// A limit on the total of `amounts[duty]`.
[[nodiscard]] SharedMeasure total_measure(std::vector<Value> amounts, Limit limit);
/// The cells are a Saturday and a Sunday for each weekend.
[[nodiscard]] SharedMeasure weekend_measure(Limit limit);
/// The cells begin with the history.
[[nodiscard]] SharedMeasure run_measure(Run run, Line history);
/// No duty of `seconds` follows `first`.
[[nodiscard]] SharedMeasure succession_measure(Duty first, std::vector<Duty> seconds);
/// The cells are, day by day, those of the tie's person and then of each of its others.
[[nodiscard]] SharedMeasure tie_measure(const Tie& tie, int duties);

/// The violation of these cells equals `units`; for a hard rule that is the constant 0.
[[nodiscard]] Constraint is_violation(Var units, SharedMeasure measure, Vars cells);

}  // namespace bezzel::roster
