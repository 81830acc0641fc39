// DSATUR (Brélaz, 1979): the vertex with the fewest colours left is the one most likely to need a
// new colour, so it goes first.

#include <algorithm>
#include <queue>
#include <tuple>

#include <bezzel/csp/graphs/greedy_coloring.hpp>

namespace bezzel::graphs {

int GreedyColoring::count() const { return colors.empty() ? 0 : 1 + std::ranges::max(colors); }

GreedyColoring color_greedily(const Graph& graph, const std::vector<int>& first) {
    constexpr int blank = -1;
    GreedyColoring result{{}, std::vector<int>(graph.size(), blank)};
    std::vector<std::vector<int>> nearby(graph.size());      // the neighbours' colours, ascending
    std::priority_queue<std::tuple<int, int, int>> waiting;  // colours nearby, degree, -vertex

    const auto paint = [&](int vertex) {
        if (result.colors[vertex] != blank) return;
        int lowest = 0;
        while (lowest < std::ssize(nearby[vertex]) && nearby[vertex][lowest] == lowest) ++lowest;
        result.colors[vertex] = lowest;
        result.order.push_back(vertex);
        for (const int other : graph.neighbours(vertex)) {
            std::vector<int>& seen = nearby[other];
            const auto place = std::ranges::lower_bound(seen, lowest);
            if (result.colors[other] != blank || (place != seen.end() && *place == lowest))
                continue;
            seen.insert(place, lowest);
            waiting.emplace(seen.size(), graph.degree(other), -other);
        }
    };
    for (const int vertex : first) paint(vertex);
    for (int vertex = 0; vertex < graph.size(); ++vertex)
        waiting.emplace(0, graph.degree(vertex), -vertex);
    while (!waiting.empty()) {
        const int vertex = -std::get<2>(waiting.top());
        waiting.pop();
        paint(vertex);
    }
    return result;
}

}  // namespace bezzel::graphs
