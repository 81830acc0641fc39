#pragma once

#include <bezzel/solvers/queens/completion/remainder.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens::completion {

/// Lists any position in lexicographic order. That is quick up to about max_sorted_rows open rows.
SearchResult list_sorted(const Remainder& remainder, const SearchOptions& options,
                         const BoardCallback& on_board, BoardFilter keep);

}  // namespace bezzel::queens::completion
