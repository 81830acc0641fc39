// If work could be interrupted and squeezed into any shape, the best plan would be to give the
// whole resource, at every moment, to the available load with the longest tail (Jackson's
// preemptive schedule; Carlier, "The one-machine sequencing problem", 1982). No real plan is
// better.

#include <queue>

#include <bezzel/csp/scheduling/load_bound.hpp>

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

std::vector<std::vector<Load>> certain_loads(const Workload& workload, const Network& network) {
    std::vector<std::vector<Load>> loads(workload.capacities.size());
    for (int i = 0; i < workload.size(); ++i) {
        const std::vector<Way>& ways = workload.tasks[i].ways;
        if (ways.size() > 1) continue;
        for (const auto [resource, amount] : ways[0].uses)
            loads[resource].push_back(
                {network.heads[i], Wide{amount} * ways[0].duration, network.tails[i]});
    }
    return loads;
}

}  // namespace bezzel::scheduling
