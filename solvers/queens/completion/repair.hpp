// Local search for one solution, in time and memory linear in the size of the board.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/queens/completion/remainder.hpp>

namespace bezzel::queens::completion {

/// The column of each open row, or nothing if it gave up or ran out of time, which proves nothing.
/// The remainder must not be hopeless.
std::optional<std::vector<int>> search_by_repair(const Remainder& remainder, std::uint64_t seed,
                                                 const Deadline& deadline);

}  // namespace bezzel::queens::completion
