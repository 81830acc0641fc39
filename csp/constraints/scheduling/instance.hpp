#pragma once

#include <functional>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::scheduling {

/// A workload, and how its schedules match the solutions of a model.
struct Instance {
    explicit Instance(Workload given) : workload(std::move(given)), graph(workload) {}

    Workload workload;
    PrecedenceGraph graph;
    std::optional<Schedule> first;  ///< Once a heuristic has made one. It may overrun its limits.
    /// The starts and choices in a solution of the model, whose values are given by number.
    std::function<Schedule(Tuple values)> decode;
    /// Hands a schedule to the collector, if the model allows it. False if the search should end.
    std::function<bool(Collector&, const Schedule&)> offer;
};

/// Sets the variable behind the view `x`, and reads it.
inline void put(std::span<Value> values, Var x, Value v) { values[x.index()] = x.to_raw(v); }
[[nodiscard]] inline Value get(Tuple values, Var x) { return x.from_raw(values[x.index()]); }

/// The model may have more rules than the workload tells of.
inline bool offer_if_valid(Collector& collector, Tuple values) {
    return collector.model().violation(values) || collector.offer(values);
}

}  // namespace bezzel::scheduling
