// What all the N-Queens searches share: their options, their result and the way they hand over
// boards.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>

#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel::queens {

/// Receives a solution as the column of each row, from 0, and returns whether to go on.
/// The span lasts for the call only. Calls never overlap, but any of the threads may make them.
/// An empty callback asks for the solutions to be counted and no more.
using BoardCallback = std::function<bool(std::span<const int> columns)>;

/// Says whether a solution belongs in a list of an open board. Null keeps all.
using BoardFilter = bool (*)(std::span<const int> columns);

struct SearchOptions {
    int threads = 0;  ///< 0 means one for each core. The answer never depends on it.
    Deadline deadline = Deadline();
    std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();  ///< At least 1.
};

struct SearchResult {
    std::uint64_t solutions = 0;
    std::uint64_t nodes = 0;  ///< Queens put on a square that no other queen attacked.
    bool exhausted = false;   ///< The search ran to its end, so there are no more solutions.
};

/// Keeps the result of a search, and tells the search when to stop.
class SearchMonitor {
public:
    SearchMonitor(const SearchOptions& options, const BoardCallback& on_board)
        : options_(options), on_board_(on_board) {}

    /// Counts a node. False once the deadline has passed.
    bool add_node() { return ++result_.nodes % nodes_per_look != 0 || !options_.deadline.passed(); }
    void add_nodes(std::uint64_t nodes) { result_.nodes += nodes; }

    /// Counts a solution and hands it over. False if no more are wanted.
    bool add_solution(std::span<const int> columns) {
        ++result_.solutions;
        return (!on_board_ || on_board_(columns)) && result_.solutions < options_.limit;
    }

    [[nodiscard]] SearchResult result(bool exhausted) const {
        return {result_.solutions, result_.nodes, exhausted};
    }

private:
    static constexpr std::uint64_t nodes_per_look = 256;
    const SearchOptions& options_;
    const BoardCallback& on_board_;
    SearchResult result_;
};

}  // namespace bezzel::queens
