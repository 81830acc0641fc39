#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/graphs/graph.hpp>
#include <bezzel/problems/color/plain_model.hpp>

namespace bezzel::color {

ColorModel make_plain_model(const Clashes& clashes, int colors) {
    const graphs::Graph graph(clashes.size(), clashes.edges);
    ColorModel made{.count = colors, .clique = large_clique(graph)};
    for (const std::string& name : clashes.names)
        made.colors.push_back(made.model.int_var(1, colors, name) - 1);
    for (int a = 0; a < graph.size(); ++a) {
        for (const int b : graph.neighbours(a)) {
            if (b < a) continue;
            made.model.add(made.colors[a] != made.colors[b],
                           clashes.names[a] + " clashes with " + clashes.names[b]);
        }
    }
    return made;
}

}  // namespace bezzel::color
