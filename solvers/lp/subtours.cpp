// Subtour elimination (Dantzig, Fulkerson and Johnson, 1954): a circuit has fewer arcs within a
// part of the nodes than the part has nodes. The parts to try are those that the minimum cut
// algorithm of Stoer and Wagner (1997) merges on its way, of which one is the most violated.

#include <map>
#include <queue>

#include <bezzel/solvers/lp/cuts.hpp>

namespace bezzel::lp {

namespace {

void offer_subtour(Separation& separation, const Circuit& circuit, std::span<const int> part) {
    // Either side will do, and the smaller has the shorter row.
    const bool smaller = 2 * std::ssize(part) <= circuit.nodes;
    std::vector<bool> inside(circuit.nodes, !smaller);
    for (const int node : part) inside[node] = smaller;
    Form excess = 1 - std::ranges::count(inside, true);
    for (const Circuit::Arc& arc : circuit.arcs) {
        if (inside[arc.from] && inside[arc.to]) excess += arc.used;
    }
    separation.store.spend(circuit.arcs.size() / 8);
    if (std::optional<Row> row = excess.as_row()) separation.offer(*std::move(row));
}

/// Nodes that have been merged, and how much of the arcs goes either way to each other group.
struct NodeGroup {
    std::vector<int> nodes;
    std::map<int, double> ties;
};

/// The last two groups, if each next one is that with the most ties to those before it.
std::pair<int, int> most_loosely_tied(std::span<const NodeGroup> groups, const Store& store) {
    std::vector<double> tied(groups.size());
    std::vector<bool> taken(groups.size());
    std::priority_queue<std::pair<double, int>> queue;
    for (int i = 0; i < std::ssize(groups); ++i) {
        if (!groups[i].nodes.empty()) queue.emplace(0, i);
    }
    std::pair<int, int> last;
    while (!queue.empty()) {
        const int next = queue.top().second;
        queue.pop();
        store.spend(2);
        if (taken[next]) continue;
        taken[next] = true;
        last = {last.second, next};
        for (const auto& [other, weight] : groups[next].ties) {
            if (!taken[other]) queue.emplace(tied[other] += weight, other);
        }
    }
    return last;
}

}  // namespace

void find_subtours(Separation& separation, const Circuit& circuit) {
    std::vector<NodeGroup> groups(circuit.nodes);
    for (int node = 0; node < circuit.nodes; ++node) groups[node].nodes = {node};
    for (const Circuit::Arc& arc : circuit.arcs) {
        const double used = arc.used.at(separation.point);
        if (used < 1e-6) continue;
        groups[arc.from].ties[arc.to] += used;
        groups[arc.to].ties[arc.from] += used;
    }
    separation.store.spend(circuit.arcs.size() / 4);

    for (int left = circuit.nodes; left > 1; --left) {
        const auto [into, last] = most_loosely_tied(groups, separation.store);
        const NodeGroup merged = std::exchange(groups[last], {});
        double crossing = 0;
        for (const auto& [other, weight] : merged.ties) {
            crossing += weight;
            groups[other].ties.erase(last);
            if (other == into) continue;
            groups[other].ties[into] += weight;
            groups[into].ties[other] += weight;
        }
        if (crossing < 2 - 0.02) offer_subtour(separation, circuit, merged.nodes);
        // A whole component would only lengthen the rows of the parts that it was merged with.
        if (!merged.ties.empty())
            std::ranges::copy(merged.nodes, std::back_inserter(groups[into].nodes));
    }
}

}  // namespace bezzel::lp
