// The way into this folder: a first schedule for a workload, and a search for better ones.

#pragma once

#include <functional>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/scheduling/precedence_graph.hpp>

namespace bezzel::scheduling {

/// By one rule of priority; with `random`, by any of a family.
[[nodiscard]] Schedule greedy_schedule(const Workload& workload, const PrecedenceGraph& graph,
                                       Random* random = nullptr);

/// What a heuristic needs to know.
struct Instance {
    explicit Instance(Workload given) : workload(std::move(given)), graph(workload) {}

    Workload workload;
    PrecedenceGraph graph;
    Schedule first;
    /// The starts and choices in a solution of the model, whose values are given by number.
    std::function<Schedule(Tuple values)> decode;
    /// Hands a schedule to the collector, if the model allows it. False if the search should end.
    std::function<bool(Collector&, const Schedule&)> offer;
};

/// Whichever search suits the workload. It begins from `first`.
[[nodiscard]] std::unique_ptr<Search> make_heuristic(Collector& collector, std::uint64_t seed,
                                                     std::shared_ptr<const Instance> instance);

/// Sets the variable behind the view `x`, and reads it.
inline void put(std::span<Value> values, Var x, Value v) { values[x.index()] = x.to_raw(v); }
[[nodiscard]] inline Value get(Tuple values, Var x) { return x.from_raw(values[x.index()]); }

/// The model may have more rules than the workload tells of.
inline bool offer_if_valid(Collector& collector, Tuple values) {
    return collector.model().violation(values) || collector.offer(values);
}

}  // namespace bezzel::scheduling
