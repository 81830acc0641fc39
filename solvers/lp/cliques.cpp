// Clique inequalities (Padberg, 1973). Two items conflict if some knapsack cannot hold both. Of a
// set that all conflict, at most one is taken. Only items that the point has a part of are looked
// at.

#include <bitset>
#include <map>

#include <bezzel/solvers/lp/cuts.hpp>
#include <bezzel/solvers/lp/knapsack.hpp>

namespace bezzel::lp {

namespace {

struct ConflictGraph {
    static constexpr std::size_t most_nodes = 1024;
    using Nodes = std::bitset<most_nodes>;

    std::vector<KnapsackRow::Item> items;  // by node, like the next
    std::vector<Nodes> conflicts;
    std::map<std::pair<int, bool>, std::size_t> nodes;

    std::optional<std::size_t> node_of(const KnapsackRow::Item& item) {
        const std::pair key(item.column, item.opposite);
        if (const auto known = nodes.find(key); known != nodes.end()) return known->second;
        if (items.size() == most_nodes) return std::nullopt;
        items.push_back(item);
        conflicts.emplace_back();
        return nodes[key] = items.size() - 1;
    }

    /// The heaviest items conflict for as long as the two lightest of them do.
    void add(KnapsackRow knapsack) {
        std::vector<KnapsackRow::Item>& open = knapsack.items;
        std::erase_if(open,
                      [](const auto& item) { return item.value < 1e-6 || item.value > 1 - 1e-6; });
        std::ranges::stable_sort(open, std::greater(), &KnapsackRow::Item::weight);
        std::size_t size = 1;
        while (size < open.size() && open[size - 1].weight + open[size].weight > knapsack.capacity)
            ++size;
        if (size == 1) return;
        Nodes clique;
        std::vector<std::size_t> members;
        for (const auto& item : std::span(open).first(size)) {
            if (const auto node = node_of(item)) clique.set(members.emplace_back(*node));
        }
        for (const std::size_t node : members) (conflicts[node] |= clique).reset(node);
    }
};

}  // namespace

void find_cliques(Separation& separation, std::span<const MeasuredRow* const> rows) {
    ConflictGraph graph;
    for (const Row* row : rows) {
        graph.add(KnapsackRow(separation.program, *row, separation.point));
        separation.store.spend(2 + row->entries.size() / 2);
    }
    std::vector<std::size_t> order(graph.items.size());
    for (std::size_t node = 0; node < order.size(); ++node) order[node] = node;
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t node) { return graph.items[node].value; });

    ConflictGraph::Nodes in_a_cut;
    for (const std::size_t first : order) {
        if (in_a_cut[first]) continue;
        std::vector<std::size_t> clique{first};
        ConflictGraph::Nodes candidates = graph.conflicts[first];
        double total = graph.items[first].value;
        for (const std::size_t node : order) {
            if (!candidates[node]) continue;
            clique.push_back(node);
            candidates &= graph.conflicts[node];
            total += graph.items[node].value;
        }
        separation.store.spend(order.size() / 16);
        if (total < 1.01) continue;
        Row row{{}, 1};
        for (const std::size_t node : clique) {
            KnapsackRow::add(separation.program, graph.items[node], 1, row);
            in_a_cut.set(node);
        }
        // A column and its opposite may both be in it, so the entries must be merged.
        if (auto cut = Form(-row.bound).add(1, row.entries).as_row())
            separation.offer(*std::move(cut));
    }
}

}  // namespace bezzel::lp
