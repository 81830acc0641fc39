// What follows from a plan's precedences alone.

#pragma once

#include <vector>

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

struct Network {
    /// Throws an Error that spells out a cycle, if there is one.
    explicit Network(const Plan& plan);

    std::vector<std::vector<int>> followers;  ///< By task: those that come directly after it.
    std::vector<int> order;                   ///< Every task, after all that it comes after.
    std::vector<Value> heads;                 ///< By task: its earliest start.
    std::vector<Value> tails;                 ///< By task: the longest chain that follows its end.
};

}  // namespace bezzel::project
