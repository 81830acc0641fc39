// The way into this folder: a first schedule for a workload, and a search for better ones.

#pragma once

#include <bezzel/csp/constraints/scheduling/instance.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/scheduling/priorities.hpp>

namespace bezzel::scheduling {

/// By one rule of priority; with `random`, by any of a family.
[[nodiscard]] Schedule greedy_schedule(const Workload& workload, const PrecedenceGraph& graph,
                                       Random* random = nullptr);

/// Whichever search suits the workload. It begins from `first`.
[[nodiscard]] std::unique_ptr<Search> make_heuristic(Collector& collector, std::uint64_t seed,
                                                     std::shared_ptr<const Instance> instance);

/// For a problem that states its workload, which spares reading it out of the model. Finds the
/// first schedule, calls `make_model()`, and adds the heuristic to the `model` of what that
/// returns.
auto with_heuristic(const std::shared_ptr<Instance>& instance, std::invocable auto make_model) {
    instance->first = greedy_schedule(instance->workload, instance->graph);
    auto made = make_model();
    made.model.add_heuristic([instance](Collector& collector, std::uint64_t seed) {
        return make_heuristic(collector, seed, instance);
    });
    return made;
}

/// A valid schedule with its tasks moved as early as they go, into gaps too. If that would change
/// its cost or make it end later, the schedule comes back as it is.
[[nodiscard]] Schedule left_shifted(const Instance& instance, const Schedule& schedule);

}  // namespace bezzel::scheduling
