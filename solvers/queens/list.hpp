// Lists solutions, in bounded memory.
#pragma once

#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens {

/// With up to this many rows to fill, a list is always in lexicographic order. With more, finding
/// even the lexicographically first board soon gets out of reach, so only a short, whole list is
/// sorted.
inline constexpr int max_sorted_rows = 32;

/// Hands over every solution of a position:
///
///     list_solutions({8}, {}, [](std::span<const int> columns) {
///         fmt::print("{}\n", fmt::join(columns, " "));
///         return true;
///     });
SearchResult list_solutions(const Position& position, const SearchOptions& options,
                            const BoardCallback& on_board);

inline constexpr int max_fundamental_size = 32;

/// Whether no turn or mirror makes a lexicographically smaller board of this solution, which has
/// at most max_fundamental_size rows.
bool is_least_of_class(std::span<const int> columns);

/// Hands over the least board of each class of solutions that turning and mirroring make equal,
/// in lexicographic order. Throws Error above max_fundamental_size.
SearchResult list_fundamental(int n, const SearchOptions& options, const BoardCallback& on_board);

}  // namespace bezzel::queens
