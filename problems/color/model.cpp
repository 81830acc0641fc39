// One variable a vertex, and one inequality an edge. Colours can be renamed at will, so they are
// numbered as they first appear in an order that starts with a clique: the i-th vertex then has a
// colour of at most i, which fixes the whole clique.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/problems/color/model.hpp>
#include <bezzel/problems/color/tabu.hpp>

namespace bezzel::color {
namespace {

int colors_in(const std::vector<int>& colors) {
    return colors.empty() ? 0 : 1 + std::ranges::max(colors);
}

/// Offers the greedy colouring, and then asks the tabu search for one colour fewer each time.
class FewerColors final : public Search {
public:
    FewerColors(Collector& collector, std::uint64_t seed, Graph graph, GreedyColoring start,
                Vars colors, Var count)
        : collector_(collector),
          random_(seed),
          graph_(std::move(graph)),
          order_(std::move(start.order)),
          best_(std::move(start.colors)),
          colors_(std::move(colors)),
          count_(count) {}

    Outcome run(std::uint64_t work) override {
        constexpr std::int64_t looks_per_unit = 60;
        const Interval range = collector_.model().bounds(count_);
        for (auto left = static_cast<std::int64_t>(work) * looks_per_unit; left > 0;) {
            const Value wanted = std::min(range.max, collector_.cutoff());
            if (wanted < range.min) return Outcome::stopped;
            if (colors_in(best_) <= wanted) {
                if (!offer_best()) return Outcome::stopped;
                continue;
            }
            if (!tabu_ || tabu_->count() > wanted)
                tabu_.emplace(graph_, best_, static_cast<int>(wanted), random_.next());
            for (; left > 0 && !tabu_->solved(); ++stats_.nodes) left -= 20 + tabu_->step();
            if (tabu_->solved()) best_ = tabu_->colors();
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    bool offer_best() {
        std::vector<Value> values(collector_.model().variable_count());
        std::vector<Value> renamed(colors_in(best_), -1);
        Value used = 0;
        for (const int vertex : order_) {
            Value& color = renamed[best_[vertex]];
            if (color < 0) color = used++;
            values[colors_[vertex].index()] = color;
        }
        if (!count_.is_constant()) values[count_.index()] = used;
        return collector_.offer(values);
    }

    Collector& collector_;
    Random random_;
    Graph graph_;
    std::vector<int> order_, best_;
    Vars colors_;
    Var count_;
    std::optional<TabuColoring> tabu_;
    Stats stats_{.solver = "tabu"};
};

}  // namespace

ColorModel make_model(const Clashes& clashes, const ColorOptions& options) {
    const Graph graph(clashes.size(), clashes.edges);
    ColorModel made{.clique = large_clique(graph)};
    const GreedyColoring greedy = color_greedily(graph, made.clique);
    Model& model = made.model;

    const int most = options.colors.value_or(colors_in(greedy.colors));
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
    if (!options.colors) {
        if (graph.size() > 0) model.add(is_max(made.count - 1, made.colors));
        model.minimize(made.count);
    }
    if (std::ssize(made.clique) > most) return made;
    model.add_heuristic([graph, greedy, colors = made.colors, count = made.count](
                            Collector& collector, std::uint64_t seed) {
        return std::make_unique<FewerColors>(collector, seed, graph, greedy, colors, count);
    });
    return made;
}

}  // namespace bezzel::color
