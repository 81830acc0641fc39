// If work could be interrupted and squeezed into any shape, the best plan would be to give the
// whole resource, at every moment, to the available load with the longest tail (Jackson's
// preemptive schedule; Carlier, "The one-machine sequencing problem", 1982). No real plan is
// better.

#include <queue>

#include <bezzel/csp/constraints/scheduling/load_bound.hpp>

namespace bezzel::scheduling {

Value load_bound(std::vector<Load> loads, Value capacity) {
    if (capacity <= 0) return 0;
    std::ranges::sort(loads, {}, &Load::head);
    std::priority_queue<std::pair<Value, std::size_t>> available;  // by tail
    Wide now = 0;                                                  // in units of 1 / capacity
    Wide bound = 0;
    const auto arrival = [&](std::size_t i) { return Wide{loads[i].head} * capacity; };
    for (std::size_t next = 0; next < loads.size() || !available.empty();) {
        if (available.empty()) now = std::max(now, arrival(next));
        for (; next < loads.size() && arrival(next) <= now; ++next)
            available.emplace(loads[next].tail, next);
        Load& load = loads[available.top().second];
        const Wide done =
            next < loads.size() ? std::min(load.work, arrival(next) - now) : load.work;
        now += done;
        load.work -= done;
        if (load.work > 0) continue;
        bound = std::max(bound, (now + capacity - 1) / capacity + load.tail);
        available.pop();
    }
    return static_cast<Value>(std::min<Wide>(bound, max_value));
}

Value least_makespan(const Workload& workload, const PrecedenceGraph& graph) {
    const CostTerm& makespan = workload.cost_terms[0];
    // These tails must lead to the cost term, in which some tasks may have no part.
    std::vector<Value> tails(workload.size(), -max_value);
    for (const auto [task, lag] : makespan.ends) tails[task] = std::max(tails[task], lag);
    std::vector<std::vector<Load>> loads(workload.capacities.size());
    Value level = makespan.floor;
    for (auto i = graph.order.rbegin(); i != graph.order.rend(); ++i) {
        for (const auto [later, lag] : graph.followers[*i]) {
            if (tails[later] == -max_value) continue;
            tails[*i] = std::max(tails[*i], lag + workload.tasks[later].shortest() + tails[later]);
        }
        const Work& task = workload.tasks[*i];
        if (graph.heads[*i] < 0 || tails[*i] < 0) continue;
        level = std::max(level, graph.heads[*i] + task.shortest() + tails[*i]);
        if (task.modes.size() > 1) continue;
        for (const auto [resource, amount] : task.modes[0].uses)
            loads[resource].push_back({graph.heads[*i], Wide{amount} * task.shortest(), tails[*i]});
    }
    for (std::size_t resource = 0; resource < loads.size(); ++resource) {
        if (loads[resource].empty() || workload.capacities[resource] <= 0) continue;
        level =
            std::max(level, load_bound(std::move(loads[resource]), workload.capacities[resource]));
    }
    return clamped(workload.fixed_cost + Wide{makespan.weight} * level);
}

}  // namespace bezzel::scheduling
