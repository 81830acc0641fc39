// One variable a vertex, and one inequality an edge. Colours can be renamed at will, so they are
// numbered as they first appear in an order that starts with a clique: the i-th vertex then has a
// colour of at most i, which fixes the whole clique.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/graphs/greedy_coloring.hpp>
#include <bezzel/problems/color/model.hpp>

namespace bezzel::color {

ColorModel make_model(const Clashes& clashes, const ColorOptions& options) {
    const graphs::Graph graph(clashes.size(), clashes.edges);
    ColorModel made{.clique = large_clique(graph)};
    const graphs::GreedyColoring greedy = color_greedily(graph, made.clique);
    Model& model = made.model;

    const int most = options.colors.value_or(greedy.count());
    std::vector<int> highest(graph.size(), most - 1);
    for (int i = 0; i < std::min(graph.size(), most) && !options.keep_symmetry; ++i)
        highest[greedy.order[i]] = i;
    for (int vertex = 0; vertex < graph.size(); ++vertex)
        made.colors.push_back(model.int_var(0, highest[vertex], clashes.names[vertex]));

    for (int a = 0; a < graph.size(); ++a) {
        for (const int b : graph.neighbours(a)) {
            if (b < a) continue;
            // Only a limit on the colours can leave something to explain.
            model.add(made.colors[a] != made.colors[b],
                      options.colors ? clashes.names[a] + " clashes with " + clashes.names[b] : "");
        }
    }
    made.count = options.colors ? Var(most) : model.int_var(std::ssize(made.clique), most);
    if (options.colors) return made;
    if (graph.size() > 0) model.add(is_max(made.count - 1, made.colors));
    model.minimize(made.count);
    for (int vertex = 0; vertex < graph.size(); ++vertex)
        model.hint(made.colors[vertex], greedy.colors[vertex]);
    model.hint(made.count, most);
    return made;
}

}  // namespace bezzel::color
