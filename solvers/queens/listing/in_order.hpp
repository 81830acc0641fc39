// Runs tasks on several threads and hands over their boards in the order of the tasks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens {

/// Says whether a search should give up.
using StopCheck = std::function<bool()>;

struct Harvest;
using Task = std::function<Harvest(const StopCheck& stop)>;

/// What one task found.
struct Harvest {
    std::uint64_t nodes = 0;
    std::size_t boards = 0;
    std::vector<int> columns;  ///< The boards, one after another.
    bool cut_short = false;    ///< The task obeyed its stop check, so no later task may be heard.
    std::vector<Task> sequel;  ///< Tasks that come next, before any that were dealt after this one.
};

/// `next_task` is called by one thread at a time, and ends the run with an empty task.
/// Only a few harvests for each thread wait their turn, so a slow callback holds the threads back.
/// An exception in a task or in the callback is rethrown here.
SearchResult run_in_order(int board_size, const std::function<Task()>& next_task,
                          const SearchOptions& options, const BoardCallback& on_board);

}  // namespace bezzel::queens
