#include <algorithm>

#include <bezzel/csp/graphs/graph.hpp>

namespace bezzel::graphs {

Graph::Graph(int size, const std::vector<std::pair<int, int>>& edges) {
    std::vector<std::vector<int>> lists(size);
    for (const auto& [a, b] : edges) {
        lists[a].push_back(b);
        lists[b].push_back(a);
    }
    for (std::vector<int>& list : lists) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    neighbours_ = std::make_shared<const std::vector<std::vector<int>>>(std::move(lists));
}

}  // namespace bezzel::graphs
