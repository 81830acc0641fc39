// Each clique grows from a vertex that none has yet. It takes, each time, the vertex that leaves
// the most weight still to be had.

#include <algorithm>
#include <tuple>

#include <bezzel/csp/graphs/heavy_cliques.hpp>

namespace bezzel::graphs {

std::vector<std::vector<int>> heavy_cliques(const std::vector<VertexSet>& neighbours,
                                            const std::vector<std::int64_t>& weights,
                                            std::size_t largest) {
    const int size = static_cast<int>(weights.size());
    const auto weight_of = [&](const VertexSet& set) {
        std::int64_t total = 0;
        for (int i = 0; i < size; ++i) total += set[i] ? weights[i] : 0;
        return total;
    };
    const auto grown_from = [&](int seed) {
        VertexSet clique = VertexSet().set(seed);
        for (VertexSet open = neighbours[seed]; clique.count() < largest;) {
            int best = -1;
            std::int64_t best_promise = 0;
            for (int i = 0; i < size; ++i) {
                if (!open[i] || weights[i] == 0) continue;
                const std::int64_t promise = 2 * weights[i] + weight_of(open & neighbours[i]);
                if (promise > best_promise) std::tie(best, best_promise) = std::pair(i, promise);
            }
            if (best < 0) break;
            clique.set(best);
            open &= neighbours[best];
        }
        return clique;
    };
    std::vector<VertexSet> found;
    VertexSet covered;
    for (int seed = 0; seed < size; ++seed) {
        if (!covered[seed] && weights[seed] > 0) covered |= found.emplace_back(grown_from(seed));
    }
    std::ranges::stable_sort(found, std::greater(), weight_of);
    std::vector<std::vector<int>> cliques;
    for (const VertexSet& set : found) {
        cliques.emplace_back();
        for (int i = 0; i < size; ++i) {
            if (set[i]) cliques.back().push_back(i);
        }
    }
    return cliques;
}

}  // namespace bezzel::graphs
