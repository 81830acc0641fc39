#pragma once

#include <bezzel/solvers/queens/completion/remainder.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens::completion {

/// list_solutions for any position, on one thread.
SearchResult list_sorted(const Remainder& remainder, const SearchOptions& options,
                         const BoardCallback& on_board);

}  // namespace bezzel::queens::completion
