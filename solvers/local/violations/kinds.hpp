// The violation of each kind of constraint, for `make_violation` to choose from.

#pragma once

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/violations/violation.hpp>

namespace bezzel::local {

// pairs.cpp
std::unique_ptr<Violation> violation_of(const AllDifferentFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of_no_overlap(const Resource& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const RectanglesFields& rule, Tuple values);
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
std::unique_ptr<Violation> violation_of(const Automaton& automaton, Tuple word);
std::unique_ptr<Violation> violation_of(const CostRegularFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const ValuePrecedenceFields& rule, Tuple values);
std::unique_ptr<Violation> violation_of(const SubgraphFields& rule, Tuple values);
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

/// For a task that meets another, and has its start, duration and presence from this position on:
/// to start right after it, to end right before it, or any change to one of the three.
Violation::Remedy step_aside(Tuple values, std::size_t start, TimeSpan other, Random& random);

}  // namespace bezzel::local
