// The passes of presolve, one a file, in the order in which they run. Each keeps the solutions as
// far as the visible variables go, and tells the postsolve how to mend any other that it lets go
// astray. All but the first need a simplified model.

#pragma once

#include <bezzel/solvers/presolve/working_model.hpp>

namespace bezzel::presolve {

/// Sorts the constraints into rows, gates and globals. The variables keep their numbers.
[[nodiscard]] WorkingModel load(const Model& model, Purpose purpose);

/// Brings each statement to its simplest form, over roots alone: it folds in what is fixed, merges
/// what is equal, narrows bounds, turns comparisons of one variable into atoms, and drops what
/// always holds. Afterwards everything is resolved, and a gate's condition is exact or none.
void simplify(WorkingModel& work);

/// Where a Boolean stands for a comparison with a constant, gates speak of that atom instead.
void use_atoms(WorkingModel& work);

/// Drops the definitions of Booleans that nothing uses.
void drop_dead_definitions(WorkingModel& work);

/// MiniZinc splits `abs(x - y) != 2` into several constraints over variables of its own. This puts
/// each such group together again as one rule over the user's variables, so that a textbook search
/// and its trace deal with the constraint that the user wrote. Large groups stay as they are.
void inline_unnamed_variables(WorkingModel& work);

/// Adds up the equations modulo 2, and states the parity rows that `mod`, `xor` and `2 * k` hide.
void combine_parities(WorkingModel& work);

/// Where a row's Boolean is used once, in a clause with one other atom, that atom switches the row
/// itself. So `a <= b || c <= d` needs one Boolean and two rows, not two and four. Any other row
/// whose Boolean is wanted one way only keeps just that implication.
void half_reify(WorkingModel& work);

/// Cliques of "one task ends before the other starts" become `no_overlap`.
void recognise_machines(WorkingModel& work);

/// Cliques of `x != y + c` become `all_different`, unless one refutes the model.
void recognise_all_different(WorkingModel& work);

/// Counts of different values in the same list become one `global_cardinality`.
void recognise_cardinality(WorkingModel& work);

/// Adds one row that follows from the others, if it is much tighter than any of them alone.
void add_surrogate_row(WorkingModel& work);

/// `a[i, j]` is written as `k = n * i + j` and `a[k]`. On bounds alone that sum would hide from `i`
/// and `j` the values that `k` loses, so it is replaced by statements that pass them on. The same
/// goes for any short equation that asks to be domain consistent.
void strengthen_index_sums(WorkingModel& work);

/// When optimising: groups of tasks of which no two can run together get a `no_overlap`.
void add_exclusive_tasks(WorkingModel& work);

/// The cost as a sum, but for a constant, with the sums within it spelt out. The searches try each
/// term at its cheapest first.
[[nodiscard]] std::vector<Term> cost_terms(WorkingModel& work);

/// A model whose solutions are *rays*: directions in which any solution can be moved for ever,
/// staying a solution while the cost falls. None if the domain of the cost rules that out.
[[nodiscard]] std::optional<Model> ray_model(WorkingModel& work);

/// The model of what is left, with the search order and the hints of `written`.
[[nodiscard]] Presolved build(WorkingModel work, const Model& written);

}  // namespace bezzel::presolve
