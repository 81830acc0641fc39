#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/greedy.hpp>

namespace bezzel::scheduling {

std::vector<Value> latest_ends(const Workload& workload, const PrecedenceGraph& graph,
                               Random* random) {
    std::vector<Value> ends(workload.size(), max_value);
    for (const CostTerm& term : workload.cost_terms) {
        if (workload.aims_at_makespan()) break;
        for (const auto [task, lag] : term.ends)
            ends[task] = std::min(ends[task], term.floor - lag);
    }
    Value last_limit = 0;  // tasks without a limit come after those with one
    for (int i = 0; i < workload.size(); ++i) {
        const Work& task = workload.tasks[i];
        if (task.latest < max_value) ends[i] = std::min(ends[i], task.latest + task.shortest());
        if (ends[i] < max_value) last_limit = std::max(last_limit, ends[i]);
    }
    last_limit += std::ranges::max(graph.tails);
    for (Value& end : ends) end = std::min(end, last_limit);

    constexpr Value parts = 8;
    const Value stretch = random != nullptr ? random->between(parts, 4 * parts) : parts;
    for (auto i = graph.order.rbegin(); i != graph.order.rend(); ++i) {
        for (const auto [later, lag] : graph.followers[*i]) {
            if (!graph.leads_forward(*i, later)) continue;
            const Value lead = workload.tasks[later].shortest() * stretch / parts + lag;
            ends[*i] = std::min(ends[*i], ends[later] - lead);
        }
    }
    return ends;
}

Schedule greedy_schedule(const Workload& workload, const PrecedenceGraph& graph) {
    if (workload.tasks.empty()) return {};
    std::vector<Value> keys = latest_ends(workload, graph);
    if (is_shop(workload, graph)) return dispatch(workload, graph, keys);
    return Builder(workload, graph).build(std::move(keys));
}

Instance with_first_schedule(Instance instance) {
    instance.first = greedy_schedule(instance.workload, instance.graph);
    return instance;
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
