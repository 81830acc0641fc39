#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/evolution.hpp>

namespace bezzel::scheduling {

Schedule greedy_schedule(const Workload& workload, const PrecedenceGraph& graph, Random* random) {
    if (workload.tasks.empty()) return {};
    std::vector<Value> keys = latest_ends(workload, graph, random);
    if (is_shop(workload, graph)) return dispatch(workload, graph, keys);
    return Builder(workload, graph).build(std::move(keys));
}

std::unique_ptr<Search> make_heuristic(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Instance> instance) {
    if (instance->workload.tasks.empty()) return nullptr;
    if (instance->workload.aims_at_makespan() && is_shop(instance->workload, instance->graph))
        return make_tabu_search(collector, seed, std::move(instance));
    return make_shuffle_search(collector, seed, std::move(instance));
}

Schedule left_shifted(const Instance& instance, const Schedule& schedule) {
    const Workload& workload = instance.workload;
    const Schedule shifted = Builder(workload, instance.graph).build(schedule.starts);
    Value last_end = 0, shifted_last_end = 0;
    for (int task = 0; task < workload.size(); ++task) {
        last_end = std::max(last_end, schedule.starts[task] + workload.tasks[task].shortest());
        shifted_last_end = std::max(shifted_last_end, workload.end_of(shifted, task));
    }
    const bool as_good =
        shifted.overrun == 0 && shifted.cost == schedule.cost && shifted_last_end <= last_end;
    return as_good ? shifted : schedule;
}

}  // namespace bezzel::scheduling
