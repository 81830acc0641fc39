#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/solvers/scheduling/annealing.hpp>
#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/evolution.hpp>
#include <bezzel/solvers/scheduling/greedy.hpp>
#include <bezzel/solvers/scheduling/plain.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/scheduling/setup_bound.hpp>

namespace bezzel {

namespace scheduling {

namespace {

/// The tabu search and the packing of projects are hard to beat on the makespans that they know.
bool suits_plain_heuristics(const Instance& instance) {
    const Workload& workload = instance.workload;
    if (!workload.aims_at_makespan()) return false;
    const bool has_changeovers = std::ranges::any_of(
        workload.tasks, [](const Work& task) { return !task.changeovers.empty(); });
    if (has_changeovers) return workload.capacities.size() > 1 && is_shop(workload, instance.graph);
    // Jobs that cannot wait are better fitted into gaps than put last on each machine.
    return is_shop(workload, instance.graph) ||
           std::ranges::any_of(workload.capacities, [](Value capacity) { return capacity > 1; }) ||
           Builder(workload, instance.graph).has_tight_chains();
}

}  // namespace

}  // namespace scheduling

std::unique_ptr<Search> make_schedule_search(Collector& collector, std::uint64_t seed) {
    using namespace scheduling;
    if (!may_be_schedule(collector.model())) return nullptr;
    auto interpreter = std::make_shared<Interpreter>(collector);
    if (!interpreter->read()) return nullptr;
    if (std::optional<PlainProblem> plain = plain_form_of(interpreter->problem())) {
        Instance instance(std::move(plain->workload));
        if (interpreter->problem().is_certain && instance.workload.aims_at_makespan())
            collector.raise_bound(
                std::max(least_makespan(instance.workload, instance.graph),
                         least_makespan_with_setups(interpreter->problem(), instance)));
        if (plain->is_whole && suits_plain_heuristics(instance)) {
            const auto make =
                is_shop(instance.workload, instance.graph) ? make_tabu_search : make_shuffle_search;
            return make({collector, seed, std::move(instance), std::move(interpreter)});
        }
    }
    return make_sequence_search(collector, seed, std::move(interpreter));
}

}  // namespace bezzel
