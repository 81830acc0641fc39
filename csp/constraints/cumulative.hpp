#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// At every time, the demands of the tasks that are running add up to at most `capacity`. A task
/// of no length takes nothing. The capacity is not negative, nor is the duration or the demand of
/// a task that is present.
Constraint cumulative(Tasks tasks, Vars demands, Var capacity);

/// A stretch of time in which a resource has less than its full capacity.
struct ReducedCapacity {
    TimeSpan during;
    Value capacity = 0;
};

/// The same, where the capacity is `most` but for these stretches. Throws an Error if two of them
/// overlap, or one has a capacity that is negative or above `most`.
Constraint cumulative(Tasks tasks, Vars demands, Value most, std::vector<ReducedCapacity> reduced);

/// The same for demands that are plain numbers.
template <std::integral Number>
Constraint cumulative(Tasks tasks, const std::vector<Number>& demands, Var capacity) {
    return cumulative(std::move(tasks), Vars(demands.begin(), demands.end()), capacity);
}

}  // namespace bezzel
