// The violation of each kind of constraint, for `make_violation` to choose from.

#pragma once

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/violations/violation.hpp>

namespace bezzel::local {

// pairs.cpp
std::unique_ptr<Violation> violation_of(const AllDifferentFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of_no_overlap(const Resource& rule, Tuple values);
// tasks.cpp
std::unique_ptr<Violation> violation_of_cumulative(const Resource& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const SetupFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const CalendarFields& rule, Tuple values);
// lists.cpp
std::unique_ptr<Violation> violation_of(const ParityFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const ArgMaxFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const TwoListsFields& rule, Tuple values);
// A file each.
std::unique_ptr<Violation> violation_of(const CircuitFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const RegularFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const TableFields& rule, Tuple values,
                                        TableIndexes& indexes);

/// A task of a Resource, from the values of its scope.
struct TaskAt {
    static constexpr std::size_t width = 4;
    TaskAt(Tuple values, std::size_t task)
        : start(values[width * task]),
          end(start + values[width * task + 1]),
          demand(values[width * task + 3]),
          present(values[width * task + 2] != 0) {}

    Value start, end, demand;
    bool present;
};

/// For a task that meets another: to start right after it, or to end right before it. Now and then
/// it is any change to the task, whose start may be fixed.
Violation::Remedy step_aside(Tuple values, std::size_t task, TimeSpan other, Random& random);

}  // namespace bezzel::local
