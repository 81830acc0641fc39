#pragma once

#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens::completion {

/// list_solutions for any position, on one thread.
SearchResult list_sorted(const Position& position, const SearchOptions& options,
                         const BoardCallback& on_board);

}  // namespace bezzel::queens::completion
