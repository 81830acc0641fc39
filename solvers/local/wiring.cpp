#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/solvers/local/wiring.hpp>

namespace bezzel::local {

namespace {

/// A histogram's sources are given only for its first bucket.
void for_each_read(const Graph& graph, int number, auto visit) {
    const Graph::Node& node = graph.nodes[number];
    for (const Graph::Term& term : node.form.terms) visit(term.node);
    for (int argument = number - node.arity; argument < number; ++argument) visit(argument);
    if (node.histogram < 0 || graph.nodes[number - 1].histogram == node.histogram) return;
    for (const Graph::Source& source : graph.histograms[node.histogram]) visit(source.node);
}

bool follows_a_bucket(const Graph& graph, int node) {
    return graph.nodes[node].histogram >= 0 &&
           graph.nodes[node].histogram == graph.nodes[node - 1].histogram;
}

/// Marks all that the marked nodes are computed from.
void spread_back(const Graph& graph, std::vector<bool>& marks) {
    for (int node = static_cast<int>(marks.size()) - 1; node >= 0; --node) {
        if (!marks[node]) continue;
        for_each_read(graph, node, [&](int read) { marks[read] = true; });
        if (follows_a_bucket(graph, node)) marks[node - 1] = true;
    }
}

bool is_asked_last(const Graph& graph, const Graph::Node& node) {
    constexpr int narrow = 8;
    if (node.kind != Graph::Kind::violation || node.arity <= narrow) return false;
    const RuleKind kind = graph.rules[node.subject]->tag();
    return kind == RuleKind::opaque || kind == RuleKind::value_precedence;
}

void put_in_order(const Graph& graph, Wiring& wiring) {
    std::vector<bool> feeds_cost(graph.nodes.size());
    feeds_cost[graph.cost] = true;
    spread_back(graph, feeds_cost);
    for (int node = graph.limit() + 1; node < std::ssize(graph.nodes); ++node) {
        Wiring::Stage& stage = wiring.stages[node];
        int& level = wiring.levels[node];
        if (follows_a_bucket(graph, node)) {
            stage = wiring.stages[node - 1];
            level = wiring.levels[node - 1];
            continue;
        }
        if (is_asked_last(graph, graph.nodes[node])) stage = Wiring::last;
        if (feeds_cost[node]) stage = Wiring::late;
        for_each_read(graph, node, [&](int read) {
            stage = std::max(stage, wiring.stages[read]);
            level = std::max(level, wiring.levels[read] + 1);
        });
        for (int argument = node - graph.nodes[node].arity; argument < node; ++argument)
            wiring.stages[argument] = stage;
    }
}

/// One node reading another, in the order in which they are stored.
struct Link {
    enum class Way : std::uint8_t { sum, histogram, statement };
    int outlet;
    Way way;
    Value value;
    Wiring::Reader reader;
};

std::vector<Link> links_of(const Graph& graph, const std::vector<Wiring::Stage>& stages) {
    std::vector<bool> is_needed(graph.nodes.size());
    for (std::size_t node = 0; node < graph.nodes.size(); ++node)
        is_needed[node] = graph.nodes[node].is_demand;
    for (const Graph::Form& form : graph.variables) {
        for (const Graph::Term& term : form.terms) is_needed[term.node] = true;
    }
    is_needed[graph.cost] = true;
    spread_back(graph, is_needed);

    std::vector<Link> links;
    links.reserve(graph.size);
    for (int number = 0; number < std::ssize(graph.nodes); ++number) {
        const Graph::Node& node = graph.nodes[number];
        if (!is_needed[number]) continue;
        const auto outlet = [&](int read) {
            return static_cast<int>(Wiring::all_stages.size()) * read + stages[number];
        };
        for (const auto& [coefficient, read, is_statement, value] : node.form.terms) {
            links.push_back({outlet(read),
                             is_statement ? Link::Way::statement : Link::Way::sum,
                             value,
                             {coefficient, number}});
        }
        if (node.histogram < 0 || follows_a_bucket(graph, number)) continue;
        for (const auto& [read, weight, offset] : graph.histograms[node.histogram])
            links.push_back({outlet(read), Link::Way::histogram, 0, {weight, offset}});
    }
    std::ranges::stable_sort(
        links, {}, [](const Link& link) { return std::tuple(link.outlet, link.way, link.value); });
    return links;
}

}  // namespace

Wiring::Wiring(std::shared_ptr<const Graph> of)
    : graph(std::move(of)),
      stages(graph->nodes.size()),
      levels(graph->nodes.size()),
      outlets(all_stages.size() * graph->nodes.size()) {
    put_in_order(*graph, *this);
    const std::vector<Link> links = links_of(*graph, stages);
    for (const Link& link : links) readers.push_back(link.reader);
    for (std::uint32_t at = 0; at < links.size();) {
        const int number = links[at].outlet;
        const auto is_at = [&](Link::Way way) {
            return at < links.size() && links[at].outlet == number && links[at].way == way;
        };
        Outlet& from = outlets[number];
        for (from.sums = at; is_at(Link::Way::sum);) ++at;
        for (from.histograms = at; is_at(Link::Way::histogram);) ++at;
        from.end = at;
        if (!is_at(Link::Way::statement)) continue;
        from.columns = static_cast<std::uint32_t>(column_starts.size());
        from.first_value = links[at].value;
        for (Value value = from.first_value; is_at(Link::Way::statement); ++value, ++from.width) {
            column_starts.push_back(at);
            while (is_at(Link::Way::statement) && links[at].value == value) ++at;
        }
        column_starts.push_back(at);
    }
}

}  // namespace bezzel::local
