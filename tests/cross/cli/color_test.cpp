// Random graphs, many of them disconnected, through every solver of `bezzel color`.

#include <fmt/format.h>

#include "cross/cli/questions.hpp"
#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

/// For each vertex, its neighbours among the earlier ones.
using Neighbours = std::vector<Numbers>;

Neighbours draw_graph(Random& random) {
    Neighbours graph(1 + random.below(9));
    const int pieces = 1 + random.below(3);
    const int percent = 30 + random.below(70);
    for (int a = 0; a < std::ssize(graph); ++a) {
        for (int b = a % pieces; b < a; b += pieces) {
            if (random.below(100) < percent) graph[a].push_back(b);
        }
    }
    return graph;
}

std::string as_dimacs(const Neighbours& graph) {
    Words edges;
    for (int a = 0; a < std::ssize(graph); ++a) {
        for (const int b : graph[a]) edges.push_back(fmt::format("e {} {}\n", a + 1, b + 1));
    }
    return fmt::format("p edge {} {}\n{}", graph.size(), edges.size(), fmt::join(edges, ""));
}

std::optional<std::set<Numbers>> colourings(const Neighbours& graph, int colors,
                                            std::size_t enough) {
    const auto fits = [&](const Numbers& given) {
        return std::ranges::none_of(graph[given.size() - 1],
                                    [&](int other) { return given[other] == given.back(); });
    };
    return backtrack(static_cast<int>(graph.size()), colors, fits, enough);
}

TEST(RandomGraphs, HaveTheColouringsThatBacktrackingFinds) {
    for_seeds(5, [](std::uint64_t seed) {
        Random random(seed);
        const Neighbours graph = draw_graph(random);
        SCOPED_TRACE(as_dimacs(graph));
        const test::Scratch folder;
        folder.write("graph.col", as_dimacs(graph));

        int fewest = 1;
        while (colourings(graph, fewest, 0)) ++fewest;
        Words solvers{"auto", "csp", "store", "learn", "bt", "bj", "cbj", "fc", "mac", "tree"};
        expect_optimum("bezzel color graph.col" + drawn_flags(pick(solvers, random), random),
                       fewest, folder);

        int colors = fewest + random.below(2);
        while (!colourings(graph, colors, 1000)) --colors;
        const Case known{fmt::format("bezzel color graph.col --colors {}", colors), "/colors",
                         *colourings(graph, colors, 1000)};
        solvers.insert(solvers.end(), {"bit-matrix", "ac3", "min-conflicts"});
        expect_true_answers(known, "auto", random, folder);
        expect_true_answers(known, pick(solvers, random), random, folder);
    });
}

}  // namespace
}  // namespace bezzel::testing
