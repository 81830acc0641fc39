// The exact search of a position, whole or in parts.
#pragma once

#include <cstddef>
#include <vector>

#include <bezzel/solvers/queens/completion/free_board.hpp>
#include <bezzel/solvers/queens/completion/guide.hpp>
#include <bezzel/solvers/queens/listing/in_order.hpp>

namespace bezzel::queens::completion {

/// Finds every solution that has these queens, in no fixed order. The callback gets the board's
/// column for each open row. A guide makes the first solutions come sooner, and may be null.
SearchResult explore(const FreeBoard& board, const Squares& queens, Guide* guide,
                     const StopCheck& stop, const BoardCallback& on_board);

/// Cuts the search into about `wanted` parts, each given by its first queens, unless it is small.
/// Every solution lies in exactly one part. With a guide, the likeliest parts come first.
std::vector<Squares> split_search(const FreeBoard& board, std::size_t wanted, Guide* guide);

}  // namespace bezzel::queens::completion
