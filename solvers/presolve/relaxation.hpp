// A working model's sums as a linear program. A variable on which others depend, as an index or
// through comparisons with constants, is a *choice*: it gets a column for each value, and those
// that depend on it are sums of these columns. So the program knows what each value costs in every
// row.

#pragma once

#include <optional>

#include <bezzel/solvers/presolve/linear_program.hpp>
#include <bezzel/solvers/presolve/working_model.hpp>

namespace bezzel::presolve {

struct Relaxation {
    /// A column that is a view whose minimum is 0.
    struct Range {
        Var var;
        int column;
    };
    /// The column `first + k` is 1 if `var` is `values[k]`.
    struct Choice {
        Var var;
        std::vector<Value> values;
        int first;
    };

    LinearProgram program;
    /// The rows from here on only say that each choice takes one value.
    std::size_t first_choice_row = 0;
    std::vector<Range> ranges;  ///< The cost comes first.
    std::vector<Choice> choices;
};

/// The objective is `cost`, if one is given. None if the program would have over `most_entries`.
[[nodiscard]] std::optional<Relaxation> relax(WorkingModel& work, std::optional<Var> cost,
                                              std::size_t most_entries);

}  // namespace bezzel::presolve
