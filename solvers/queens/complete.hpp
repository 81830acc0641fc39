// Completes a position: finds one solution, or counts them all. list.hpp lists them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens {

/// Searches for one solution and hands it over. With a seed, it is one picked at random.
/// No solution and `exhausted` proves that there is none. No solution without it means that the
/// deadline passed, or that local search gave up on more open rows than the exact search takes.
SearchResult find_solution(const Position& position, const SearchOptions& options,
                           const BoardCallback& on_board, std::optional<std::uint64_t> seed = {});

/// The count of a position's solutions as numbered units, for run_units. It visits every solution,
/// so make_count_job is far quicker on an open board.
std::unique_ptr<UnitJob> make_completion_job(const Position& position);

}  // namespace bezzel::queens
