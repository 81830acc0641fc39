// Integers without bounds. The search needs a range for every variable, so it assumes one, and what
// it proves holds only within that range, unless the range can be shown to be wide enough.

#pragma once

#include <optional>

#include <bezzel/csp/model.hpp>

namespace bezzel::presolve {

/// An integer that has no bounds, and is given none by its constraints, stays within this of zero.
inline constexpr Value assumed_bound = Value{1} << 50;

/// What a search has seen, within the assumed ranges.
struct Findings {
    std::optional<Value> best_objective;
    /// If all solutions were listed: the largest magnitude of an output in any of them.
    std::optional<Value> largest_listed;
};

/// True if it is certain that wider ranges hold nothing new: no solution where there was none, no
/// better one, and none that is missing from the list.
[[nodiscard]] bool assumed_ranges_suffice(const Model& written, const Findings& findings);

}  // namespace bezzel::presolve
