// Columns that name people or machines: "Ana, Bo", "Ana or Bo", "Ana[50%]".

#pragma once

#include <map>

#include <bezzel/problems/project/sheet.hpp>

namespace bezzel::project {

/// By task: groups, of each of which it takes one.
using Choices = std::map<int, std::vector<std::vector<Use>>>;

inline constexpr std::size_t max_ways = 1000;

/// Makes each name in the cells, which are by task, a resource of its own.
void read_people(const std::string& heading, const std::vector<io::Cell>& cells,
                 const Capacity& capacity, Plan& plan, Choices& choices, io::Reading& reading);

/// Fills in the task's `ways`, in none of which anybody is taken twice.
void list_ways(Activity& task, const std::vector<std::vector<Use>>& groups);

}  // namespace bezzel::project
