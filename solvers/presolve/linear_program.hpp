#pragma once

#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::presolve {

/// Minimise one column, over real numbers. Column j ranges from 0 to `widths[j]`.
struct LinearProgram {
    struct Entry {
        int column;
        Value coefficient;
    };
    struct Inequality {
        std::vector<Entry> entries;
        Value bound = 0;
        bool equal = false;  ///< Otherwise the sum is at most `bound`.
    };

    std::vector<Value> widths;
    std::vector<Inequality> rows;
    int objective = 0;
};

/// A multiplier for each row, negative only for an equation. They are the optimal dual values,
/// unless finding those takes more than `most_work` multiplications.
[[nodiscard]] std::vector<double> dual_values(const LinearProgram& program, std::size_t most_work);

}  // namespace bezzel::presolve
