#include <algorithm>
#include <set>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/network.hpp>
#include <bezzel/solvers/structure/graph.hpp>

namespace bezzel {

namespace {

using Adjacency = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Vertex = Adjacency::vertex_descriptor;

auto adjacent_to(Vertex v, const Adjacency& graph) {
    return boost::make_iterator_range(boost::adjacent_vertices(v, graph));
}

/// A vertex with at most one neighbour is on no cycle, so it is peeled off. When there is no such
/// vertex, the one with the most neighbours is cut. Returns those, in that order.
std::vector<Vertex> cut_greedily(const Adjacency& graph) {
    std::vector<int> degree(boost::num_vertices(graph));
    std::set<std::pair<int, Vertex>> left;  // the highest degree first
    for (Vertex v = 0; v < degree.size(); ++v) {
        degree[v] = static_cast<int>(boost::degree(v, graph));
        left.emplace(-degree[v], v);
    }
    std::vector<Vertex> cut;
    while (!left.empty()) {
        const bool peel = degree[left.rbegin()->second] <= 1;
        const Vertex v = peel ? left.rbegin()->second : left.begin()->second;
        if (!peel) cut.push_back(v);
        left.erase({-degree[v], v});
        for (const Vertex w : adjacent_to(v, graph)) {
            if (left.erase({-degree[w], w}) > 0) left.emplace(-(--degree[w]), w);
        }
    }
    return cut;
}

/// Puts back each vertex of `cut` whose neighbours all lie in different trees.
std::vector<Vertex> spare_needless(const Adjacency& graph, const std::vector<Vertex>& cut) {
    std::vector<bool> is_cut(boost::num_vertices(graph));
    for (const Vertex v : cut) is_cut[v] = true;
    boost::disjoint_sets_with_storage<> trees(is_cut.size());
    for (const auto edge : boost::make_iterator_range(boost::edges(graph))) {
        const Vertex v = boost::source(edge, graph);
        const Vertex w = boost::target(edge, graph);
        if (!is_cut[v] && !is_cut[w]) trees.union_set(v, w);
    }
    std::vector<Vertex> needed;
    for (auto v = cut.rbegin(); v != cut.rend(); ++v) {
        std::set<Vertex> touched;
        is_cut[*v] = std::ranges::any_of(adjacent_to(*v, graph), [&](Vertex w) {
            return !is_cut[w] && !touched.insert(trees.find_set(w)).second;
        });
        if (is_cut[*v]) {
            needed.push_back(*v);
        } else {
            for (const Vertex tree : touched) trees.union_set(*v, tree);
        }
    }
    std::ranges::sort(needed);
    return needed;
}

std::string graphviz_string(const std::string& text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + '"';
}

Vars every_variable(const Model& model) {
    return make_vars(model.variable_count() - 1, [&](int i) { return model.var(i + 1); });
}

}  // namespace

struct ConstraintGraph::Graph {
    Adjacency adjacency;
};

ConstraintGraph::ConstraintGraph(const Model& model)
    : ConstraintGraph(model, every_variable(model)) {}

ConstraintGraph::ConstraintGraph(const Model& model, const Vars& vars)
    : model_(model), vertex_(model.variable_count(), -1) {
    for (const Var x : vars) model.require_own(x);
    for (const int x : kernel::distinct_variables(vars)) {
        vertex_[x] = static_cast<int>(vars_.size());
        vars_.push_back(model.var(x));
    }
    std::vector<std::pair<int, int>> pairs;
    for (const Constraint& constraint : model.constraints()) {
        std::vector<int> scope = kernel::distinct_variables(constraint->scope());
        std::erase_if(scope, [&](int x) { return vertex_[x] < 0; });
        if (pairs.size() + (scope.size() * scope.size() - scope.size()) / 2 > max_edges)
            throw Error(fmt::format("the constraint graph has over {} edges", max_edges));
        for (std::size_t i = 0; i < scope.size(); ++i) {
            for (std::size_t j = i + 1; j < scope.size(); ++j)
                pairs.emplace_back(vertex_[scope[i]], vertex_[scope[j]]);
        }
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    graph_ = std::make_unique<Graph>(Graph{Adjacency(pairs.begin(), pairs.end(), vars_.size())});
}

ConstraintGraph::~ConstraintGraph() = default;

std::vector<std::pair<Var, Var>> ConstraintGraph::edges() const {
    const Adjacency& graph = graph_->adjacency;
    std::vector<std::pair<Var, Var>> pairs;
    for (const auto edge : boost::make_iterator_range(boost::edges(graph)))
        pairs.emplace_back(vars_[boost::source(edge, graph)], vars_[boost::target(edge, graph)]);
    return pairs;
}

Vars ConstraintGraph::neighbours(Var x) const {
    model_.require_own(x);
    Vars found;
    if (vertex_[x.index()] < 0) return found;
    for (const Vertex w : adjacent_to(vertex_[x.index()], graph_->adjacency))
        found.push_back(vars_[w]);
    return found;
}

std::vector<Vars> ConstraintGraph::components() const {
    std::vector<int> component(vars_.size());
    std::vector<Vars> parts(boost::connected_components(graph_->adjacency, component.data()));
    for (Vertex v = 0; v < vars_.size(); ++v) parts[component[v]].push_back(vars_[v]);
    return parts;
}

Vars ConstraintGraph::cycle_cutset() const {
    Vars cutset;
    for (const Vertex v : spare_needless(graph_->adjacency, cut_greedily(graph_->adjacency)))
        cutset.push_back(vars_[v]);
    return cutset;
}

std::vector<ConstraintGraph::Branch> ConstraintGraph::spanning_forest() const {
    struct Recorder : boost::default_bfs_visitor {
        const Vars* vars;
        std::vector<Branch>* branches;
        void tree_edge(Adjacency::edge_descriptor edge, const Adjacency& graph) const {
            branches->push_back(
                {(*vars)[boost::target(edge, graph)], (*vars)[boost::source(edge, graph)]});
        }
    };
    std::vector<Branch> branches;
    std::vector<boost::default_color_type> colours(vars_.size(), boost::white_color);
    boost::queue<Vertex> queue;
    for (Vertex root = 0; root < vars_.size(); ++root) {
        if (colours[root] != boost::white_color) continue;
        branches.push_back({vars_[root]});
        boost::breadth_first_visit(graph_->adjacency, root, queue, Recorder{{}, &vars_, &branches},
                                   colours.data());
    }
    return branches;
}

std::string ConstraintGraph::graphviz() const {
    std::vector<bool> is_cut(vertex_.size());
    for (const Var x : cycle_cutset()) is_cut[x.index()] = true;
    std::string text = "graph constraints {\n";
    for (const Var x : vars_) {
        text += fmt::format("  v{} [label={}{}];\n", x.index(), graphviz_string(model_.name(x)),
                            is_cut[x.index()] ? ", shape=box, style=filled" : "");
    }
    for (const auto& [x, y] : edges()) text += fmt::format("  v{} -- v{};\n", x.index(), y.index());
    return text + "}\n";
}

}  // namespace bezzel
