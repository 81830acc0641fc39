// Directed cuts (Wong, 1984): whatever set of nodes holds a chosen one, an arc enters it. A maximum
// flow from the source finds a set that the point enters too little. Taking the set nearest to the
// chosen node, then opening its arcs and going on, gives many short rows at a time (Koch and
// Martin, 1998).

#include <bezzel/solvers/lp/cuts.hpp>

namespace bezzel::lp {

namespace {

/// The flow into one node, along the arcs that the point uses.
class Inflow {
public:
    Inflow(const Arborescence& tree, std::span<const double> point)
        : tree_(tree), arcs_at_(tree.nodes.size() + 1), reached_by_(arcs_at_.size()) {
        for (int a = 0; a < std::ssize(tree.arcs); ++a) {
            used_.push_back(tree.arcs[a].used.at(point));
            arcs_at_[tree.arcs[a].from].push_back(a);
            arcs_at_[tree.arcs[a].to].push_back(a);
        }
    }

    void offer_cuts(Separation& separation, int target) {
        constexpr double least_shortfall = 0.02;
        constexpr int most_cuts = 8;  // for one target; later ones lie further out, and are longer
        double wanted = tree_.nodes[target].at(separation.point);
        room_ = used_;
        flow_.assign(used_.size(), 0);
        for (int cuts = 0; wanted > least_shortfall && cuts < most_cuts;) {
            if (search_back_from(target, separation.store)) {
                wanted -= augment(target, wanted);
            } else {
                offer_cut(separation, target);
                ++cuts;
            }
        }
        separation.store.spend(used_.size() / 16);
    }

private:
    static constexpr int unreached = -1;
    static constexpr double negligible = 1e-6;

    [[nodiscard]] int source() const { return static_cast<int>(tree_.nodes.size()); }
    [[nodiscard]] int other_end(int arc, int node) const {
        return tree_.arcs[arc].from + tree_.arcs[arc].to - node;
    }
    /// How much more may pass along the arc, or back along it, into `node`.
    double& room_into(int node, int arc) {
        return (tree_.arcs[arc].to == node ? room_ : flow_)[arc];
    }

    /// Finds the nodes that could send more to the target. True if the source is one.
    bool search_back_from(int target, const Store& store) {
        std::ranges::fill(reached_by_, unreached);
        reached_by_[target] = 0;
        reached_ = {target};
        for (std::size_t i = 0; i < reached_.size() && reached_by_[source()] == unreached; ++i) {
            const int node = reached_[i];
            store.spend(1 + arcs_at_[node].size() / 16);
            for (const int arc : arcs_at_[node]) {
                const int other = other_end(arc, node);
                if (room_into(node, arc) < negligible || reached_by_[other] != unreached) continue;
                reached_by_[other] = arc;
                reached_.push_back(other);
            }
        }
        return reached_by_[source()] != unreached;
    }

    double augment(int target, double amount) {
        const auto along_the_path = [&](auto visit) {
            for (int from = source(); from != target; from = other_end(reached_by_[from], from))
                visit(from, reached_by_[from], other_end(reached_by_[from], from));
        };
        along_the_path(
            [&](int, int arc, int to) { amount = std::min(amount, room_into(to, arc)); });
        along_the_path([&](int from, int arc, int to) {
            room_into(to, arc) -= amount;
            room_into(from, arc) += amount;
        });
        return amount;
    }

    void offer_cut(Separation& separation, int target) {
        Form shortfall = tree_.nodes[target];
        for (const int node : reached_) {
            for (const int arc : arcs_at_[node]) {
                if (reached_by_[tree_.arcs[arc].from] != unreached) continue;
                shortfall.add(-1, tree_.arcs[arc].used);
                room_[arc] = 1;
            }
        }
        if (std::optional<Row> row = shortfall.as_row()) separation.offer(*std::move(row));
    }

    const Arborescence& tree_;
    std::vector<std::vector<int>> arcs_at_;   // by node, those that enter it and those that leave
    std::vector<double> used_, room_, flow_;  // by arc
    std::vector<int> reached_, reached_by_;
};

}  // namespace

void find_directed_cuts(Separation& separation, const Arborescence& tree) {
    Inflow inflow(tree, separation.point);
    for (int node = 0; node < std::ssize(tree.nodes); ++node) {
        if (tree.nodes[node].at(separation.point) > 0.5) inflow.offer_cuts(separation, node);
    }
}

}  // namespace bezzel::lp
