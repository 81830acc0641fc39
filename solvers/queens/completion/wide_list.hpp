#pragma once

#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens::completion {

/// Lists a position with more than max_sorted_rows open rows, on one thread.
SearchResult list_wide(const Position& position, const SearchOptions& options,
                       const BoardCallback& on_board);

}  // namespace bezzel::queens::completion
