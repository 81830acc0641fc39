// Search is slow to see that a total is too small, so some sums are done first.

#pragma once

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// `basic` is the people on each day, and the most hours. A shortage is part of the model, and a
/// checkpoint or a shard of release 0.1 belongs to a model with only those.
enum class Sums { basic, all };

/// Gives the arithmetic, if it shows that the staff cannot meet the hard cover.
[[nodiscard]] std::optional<std::string> find_shortage(const Ward& ward, Sums sums);

}  // namespace bezzel::roster
