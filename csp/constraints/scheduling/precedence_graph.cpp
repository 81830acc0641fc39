#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>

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

}  // namespace bezzel::scheduling
