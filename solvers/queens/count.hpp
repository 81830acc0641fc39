// Counts the solutions of an open n x n board without visiting them. docs/counting.md explains how.
#pragma once

#include <memory>
#include <optional>

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::queens {

/// The widest board that can be counted.
inline constexpr int max_count_size = 32;

enum class Counted {
    all,          ///< Every solution.
    fundamental,  ///< One for each class of solutions that turning and mirroring make equal.
};

/// The count as numbered units. Throws Error unless 0 <= n <= max_count_size.
std::unique_ptr<UnitJob> make_count_job(int n, Counted what = Counted::all);

/// The number of solutions, or nothing if the deadline passed first.
inline std::optional<Count> count_solutions(int n, Counted what = Counted::all,
                                            const UnitOptions& options = {}) {
    return run_units(*make_count_job(n, what), options);
}

}  // namespace bezzel::queens
