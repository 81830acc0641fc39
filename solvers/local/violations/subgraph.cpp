// The violations of the constraints on a subgraph. One edge can join or part any number of nodes,
// so each reads the whole graph again.

#include <numeric>

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// The edges that lack an end, and then: the pieces beyond one, the nodes that the root does not
/// reach, or the edges that close a cycle.
class WrongShape final : public Violation {
public:
    WrongShape(const SubgraphFields& rule, Tuple values)
        : Violation(values), rule_(rule), nodes_(rule.graph.nodes.size()), leaving_(nodes_) {
        for (std::size_t edge = 0; edge < rule.graph.edges.size(); ++edge)
            leaving_[rule.graph.edges[edge].from].push_back(edge);
    }

    Value amount() override {
        remedies_.clear();
        effort_ += 4 * values_.size();
        Value loose = 0;
        for (std::size_t edge = 0; edge < rule_.graph.edges.size(); ++edge) {
            for (const int end : {rule_.graph.edges[edge].from, rule_.graph.edges[edge].to}) {
                if (!has_edge(edge) || has_node(end)) continue;
                ++loose;
                remedies_.push_back({nodes_ + edge, 0});
                remedies_.push_back({static_cast<std::size_t>(end), 1});
            }
        }
        if (!rule_.is_directed()) return loose + undirected_faults();
        marks_.assign(nodes_, unseen);
        if (rule_.tag() == RuleKind::reachable) return loose + unreached();
        for (std::size_t node = 0; node < nodes_; ++node) loose += search_from(node);
        return loose;
    }

    std::optional<Remedy> remedy(Random& random) override {
        amount();
        if (remedies_.empty()) return std::nullopt;
        return remedies_[random.below(remedies_.size())];
    }

private:
    enum Mark : std::uint8_t { unseen, open, done };

    [[nodiscard]] bool has_node(std::size_t node) const { return values_[node] >= 1; }
    [[nodiscard]] bool has_edge(std::size_t edge) const { return values_[nodes_ + edge] >= 1; }

    int piece_of(int node) {
        while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
        return node;
    }

    Value undirected_faults() {
        const bool is_forest = rule_.tag() == RuleKind::forest;
        parents_.resize(nodes_);
        std::iota(parents_.begin(), parents_.end(), 0);
        Value cycles = 0, pieces = 0;
        for (std::size_t node = 0; node < nodes_; ++node) pieces += has_node(node) ? 1 : 0;
        for (std::size_t edge = 0; edge < rule_.graph.edges.size(); ++edge) {
            const auto& [from, to, chosen] = rule_.graph.edges[edge];
            if (!has_edge(edge) || !has_node(from) || !has_node(to)) continue;
            const int a = piece_of(from), b = piece_of(to);
            parents_[a] = b;
            a == b ? ++cycles : --pieces;
            if (a == b && is_forest) remedies_.push_back({nodes_ + edge, 0});
        }
        if (is_forest) return cycles;
        for (std::size_t edge = 0; pieces > 1 && edge < rule_.graph.edges.size(); ++edge) {
            const auto& [from, to, chosen] = rule_.graph.edges[edge];
            if (has_node(from) && has_node(to) && piece_of(from) != piece_of(to))
                remedies_.push_back({nodes_ + edge, 1});
        }
        return std::abs(pieces - 1);
    }

    /// Depth first. Returns how many edges lead back to a node on the way.
    Value search_from(std::size_t root) {
        if (marks_[root] != unseen) return 0;
        Value cycles = 0;
        marks_[root] = open;
        for (path_.assign(1, {root, 0}); !path_.empty();) {
            const auto [node, followed] = path_.back();
            if (followed == leaving_[node].size()) {
                marks_[node] = done;
                path_.pop_back();
                continue;
            }
            const std::size_t edge = leaving_[node][path_.back().second++];
            const int to = rule_.graph.edges[edge].to;
            if (!has_edge(edge) || marks_[to] == done) continue;
            if (marks_[to] == unseen) {
                marks_[to] = open;
                path_.emplace_back(to, 0);
            } else if (rule_.tag() == RuleKind::acyclic) {
                ++cycles;
                remedies_.push_back({nodes_ + edge, 0});
            }
        }
        return cycles;
    }

    Value unreached() {
        const auto root = static_cast<std::size_t>(values_.back());
        const bool has_root = root < nodes_ && has_node(root);
        if (has_root) search_from(root);
        Value count = has_root ? 0 : 1;
        for (std::size_t node = 0; node < nodes_; ++node)
            count += has_node(node) && marks_[node] == unseen ? 1 : 0;
        for (std::size_t edge = 0; edge < rule_.graph.edges.size(); ++edge) {
            const auto& [from, to, chosen] = rule_.graph.edges[edge];
            if (marks_[from] == done && marks_[to] == unseen && has_node(to))
                remedies_.push_back({nodes_ + edge, 1});
        }
        return count;
    }

    const SubgraphFields& rule_;
    std::size_t nodes_;
    std::vector<std::vector<std::size_t>> leaving_;  // edges, by node
    std::vector<Remedy> remedies_;
    std::vector<int> parents_;
    std::vector<Mark> marks_;
    std::vector<std::pair<std::size_t, std::size_t>>
        path_;  // nodes, and how many edges each has tried
};

}  // namespace

std::unique_ptr<Violation> violation_of(const SubgraphFields& rule, Tuple values) {
    return std::make_unique<WrongShape>(rule, values);
}

}  // namespace bezzel::local
