#include <cmath>

#include <bezzel/solvers/scheduling/priorities.hpp>

namespace bezzel::scheduling {

namespace {

/// When all the work could be done, by the longest chain and by each resource's load.
Value rough_end(const Workload& workload, const PrecedenceGraph& graph) {
    std::vector<double> loads(workload.capacities.size());
    Value end = 0;
    for (int i = 0; i < workload.size(); ++i) {
        const Mode& mode = workload.tasks[i].modes[0];
        end = std::max(end, graph.heads[i] + mode.duration);
        for (const auto [resource, amount] : mode.uses) {
            const auto capacity = static_cast<double>(workload.capacities[resource]);
            loads[resource] += static_cast<double>(mode.duration) *
                               std::min(static_cast<double>(amount) / capacity, 1.0);
            end = std::max(end, static_cast<Value>(loads[resource]));
        }
    }
    return end;
}

/// Brings `ends` forward to the due times. With `random`, each of those is first put off by the
/// work that it takes for a unit of its weight, as in Smith's rule.
void heed_due_times(const Workload& workload, const PrecedenceGraph& graph, Value span,
                    Random* random, std::vector<Value>& ends) {
    const auto earliest_end = [&](int task) {
        return graph.heads[task] + workload.tasks[task].shortest();
    };
    const double work_counts = random != nullptr ? random->fraction() : 0;
    const auto ratio = [&](const CostTerm& cost_term, int task) {
        const Value work = earliest_end(task) - workload.tasks[task].earliest;
        return std::pow(static_cast<double>(work + 1), work_counts) /
               static_cast<double>(cost_term.weight);
    };
    double largest = 0;
    for (const CostTerm& cost_term : workload.cost_terms) {
        for (const Link end : cost_term.ends)
            largest = std::max(largest, ratio(cost_term, end.task));
    }
    const double spread = random != nullptr ? std::pow(0.005, random->fraction()) * 4 : 0;
    for (const CostTerm& cost_term : workload.cost_terms) {
        for (const auto [task, lag] : cost_term.ends) {
            const double delay =
                spread * static_cast<double>(span) * ratio(cost_term, task) / largest;
            const Value due =
                cost_term.floor > -max_value ? cost_term.floor - lag : earliest_end(task);
            ends[task] = std::min(ends[task], due + static_cast<Value>(delay));
        }
    }
}

}  // namespace

std::vector<Value> latest_ends(const Workload& workload, const PrecedenceGraph& graph,
                               Random* random) {
    const Value span = rough_end(workload, graph);
    std::vector<Value> ends(workload.size(), max_value);
    if (!workload.aims_at_makespan()) heed_due_times(workload, graph, span, random, ends);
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

}  // namespace bezzel::scheduling
