// Filling the rows from the top takes the least time for each node, but is slow to notice a dead
// end. It pays where the search is not deep and solutions are plentiful.
#pragma once

#include <optional>

#include <bezzel/solvers/queens/completion/remainder.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens::listing {

/// Whether this position is such a one. The functions below take no other.
bool suits_rows(const Remainder& remainder);

/// In lexicographic order.
SearchResult list_by_rows(const Remainder& remainder, const SearchOptions& options,
                          const BoardCallback& on_board, BoardFilter keep);

/// On this thread. Gives nothing if the deadline passed first.
std::optional<std::uint64_t> count_by_rows(const Remainder& remainder, const Deadline& deadline);

}  // namespace bezzel::queens::listing
