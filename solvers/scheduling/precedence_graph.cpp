#include <cmath>

#include <bezzel/solvers/scheduling/precedence_graph.hpp>

namespace bezzel::scheduling {

namespace {

/// Kahn's algorithm, on the links that keep a start from being earlier than another. Where a cycle
/// holds it up, it goes on with the first task that is left.
void put_in_order(const Workload& workload, PrecedenceGraph& graph) {
    const auto orders = [&](int from, Value lag) {
        return lag >= 0 || workload.tasks[from].shortest() + lag >= 0;
    };
    std::vector<int> waits_for(workload.size());
    std::vector<int>& order = graph.order;
    for (int i = 0; i < workload.size(); ++i) {
        for (const auto [earlier, lag] : workload.tasks[i].after)
            waits_for[i] += orders(earlier, lag) ? 1 : 0;
        if (waits_for[i] == 0) order.push_back(i);
    }
    graph.before_cycles = workload.size();
    for (int next = 0, first_left = 0; next < workload.size(); ++next) {
        if (next == std::ssize(order)) {
            graph.before_cycles = std::min(graph.before_cycles, order.size());
            while (waits_for[first_left] <= 0) ++first_left;
            waits_for[first_left] = 0;
            order.push_back(first_left);
        }
        const int i = order[next];
        graph.place[i] = next;
        for (const auto [later, lag] : graph.followers[i]) {
            if (orders(i, lag) && --waits_for[later] == 0) order.push_back(later);
        }
    }
}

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

PrecedenceGraph::PrecedenceGraph(const Workload& workload)
    : followers(workload.size()), place(workload.size()), tails(workload.size()) {
    for (int i = 0; i < workload.size(); ++i) {
        for (const auto [earlier, lag] : workload.tasks[i].after)
            followers[earlier].push_back({i, lag});
        heads.push_back(workload.tasks[i].earliest);
    }
    put_in_order(workload, *this);
    for (const int i : order) {
        for (const auto [later, lag] : followers[i]) {
            if (!leads_forward(i, later)) continue;
            heads[later] = std::max(heads[later], heads[i] + workload.tasks[i].shortest() + lag);
        }
    }
    for (auto i = order.rbegin(); i != order.rend(); ++i) {
        for (const auto [later, lag] : followers[*i]) {
            if (!leads_forward(*i, later)) continue;
            tails[*i] = std::max(tails[*i], lag + workload.tasks[later].shortest() + tails[later]);
        }
    }
}

std::vector<Value> latest_ends(const Workload& workload, const PrecedenceGraph& graph,
                               Random* random) {
    const Value span = rough_end(workload, graph);
    std::vector<Value> ends(workload.size(), max_value);
    if (!workload.aims_at_makespan()) heed_due_times(workload, graph, span, random, ends);
    Value far = 0;  // tasks without a limit come after those with one
    for (int i = 0; i < workload.size(); ++i) {
        const Work& task = workload.tasks[i];
        if (task.latest < max_value) ends[i] = std::min(ends[i], task.latest + task.shortest());
        if (ends[i] < max_value) far = std::max(far, ends[i]);
    }
    far += std::ranges::max(graph.tails);
    for (Value& end : ends) end = std::min(end, far);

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
