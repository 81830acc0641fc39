// Colours a model's clashes greedily, and then asks a tabu search for one colour fewer each time,
// until a clique shows that no fewer will do.

#include <bezzel/csp/graphs/greedy_coloring.hpp>
#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/local/tabu_round.hpp>

namespace bezzel::local {

namespace {

class TabuSearch final : public Search {
public:
    TabuSearch(Collector& collector, std::uint64_t seed, ClashGraph clashes)
        : clashes_(std::move(clashes)),
          walk_(collector, seed, clashes_.rest),
          patience_(20'000 + 20 * clashes_.graph.size()) {
        for (int input = 0; input < clashes_.graph.size(); ++input) {
            if (clashes_.graph.degree(input) == 0) continue;
            vertices_.push_back(input);
            lowest_ = std::min(lowest_, walk_.domain(input).min());
        }
        const std::vector<int> clique = bound_by_a_clique(2 * clashes_.edges + 100'000);
        if (collector.model().hints().size() < vertices_.size()) start_greedily(clique);
    }

    Outcome run(std::uint64_t work) override {
        const Collector& collector = walk_.collector;
        if (const auto better = walk_.news()) {
            walk_.go_to(*better);
            round_.reset();
        }
        for (const std::uint64_t end = walk_.work() + work; walk_.work() < end && can_gain();) {
            if (++stats_.nodes % 64 == 0 && collector.deadline().passed()) break;
            advance();
        }
        if (walk_.hand_in() == Outcome::stopped) return Outcome::stopped;
        // A long search for a clique is worth it once the colouring has had as long.
        constexpr std::size_t long_budget = 30'000'000;
        if (walk_.work() > long_budget / 4 && walk_.graph.has_limit &&
            !std::exchange(has_looked_long_, true))
            bound_by_a_clique(long_budget);
        if (collector.optimising() && collector.cutoff() < bound_) return Outcome::exhausted;
        return can_gain() ? Outcome::paused : Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return walk_.work(); }
    /// While the clique is only a few colours away, a proof is more likely than a gain.
    [[nodiscard]] bool is_close() const override {
        constexpr Value few = 4;
        return walk_.graph.has_limit && walk_.limit() < max_value && walk_.limit() - bound_ >= few;
    }

private:
    /// It lowers only a cost that is the largest of many values.
    [[nodiscard]] bool can_gain() const {
        return !is_too_wide_ &&
               (walk_.limit() == max_value || (walk_.graph.has_limit && walk_.limit() >= bound_));
    }

    /// The vertices of a clique that the cost is above need as many different values.
    std::vector<int> bound_by_a_clique(std::size_t budget) {
        std::vector<int> clique =
            large_clique(clashes_.graph, 0, static_cast<std::int64_t>(budget));
        walk_.effort += budget;
        Value lowest = max_value, margin = max_value, count = 0;
        for (const int vertex : clique) {
            const Graph::Input& input = walk_.graph.inputs[vertex];
            if (!input.margin) continue;
            // The input's own domain may have been narrowed by more than the model says.
            lowest =
                std::min(lowest, walk_.collector.model().variable(input.variable).domain.min());
            margin = std::min(margin, *input.margin);
            ++count;
        }
        if (count > 0 && walk_.collector.optimising()) {
            bound_ = std::max(bound_, lowest + count - 1 + margin);
            walk_.collector.raise_bound(bound_);
        }
        return clique;
    }

    void start_greedily(const std::vector<int>& clique) {
        const std::vector<int> colors = graphs::color_greedily(clashes_.graph, clique).colors;
        for (const int vertex : vertices_)
            walk_.evaluator.assign(vertex, walk_.nearest(vertex, lowest_ + colors[vertex]));
        walk_.evaluator.settle();
        walk_.evaluator.commit();
        walk_.effort += 3 * clashes_.edges;
    }

    /// With the colours in use and the spare ones, as far as they are within the limit.
    void begin_round(bool at_random) {
        constexpr Value largest_table = 64'000'000;
        Value allowed = lowest_, used = lowest_;
        for (const int vertex : vertices_) {
            allowed = std::max(allowed, walk_.top(vertex));
            used = std::max(used, walk_.evaluator.value(vertex));
        }
        highest_ = std::min(allowed, used + spare_colors_);
        may_widen_ = highest_ < allowed;
        is_too_wide_ = highest_ - lowest_ >= largest_table / clashes_.graph.size();
        if (!is_too_wide_) round_.emplace(walk_, clashes_, Interval{lowest_, highest_}, at_random);
    }

    void advance() {
        constexpr int before_widening = 128, most_steps = 1 << 30;
        if (!round_ || (!round_->has_clashes() && walk_.keep_if_better())) {
            if (can_gain()) begin_round(false);
        } else if (may_widen_ && round_->stale() > before_widening) {
            spare_colors_ += 1 + (highest_ - lowest_) / 16;
            begin_round(false);
        } else if (round_->stale() > patience_ || round_->steps() > most_steps) {
            patience_ = std::min(patience_ + patience_ / 8, most_steps);
            ++stats_.restarts;
            begin_round(true);
        } else {
            round_->step();
        }
    }

    ClashGraph clashes_;
    Walk walk_;
    std::vector<int> vertices_;               // the inputs that have neighbours
    Value lowest_ = max_value, highest_ = 0;  // of this round's colours
    Value spare_colors_ = 0;                  // side constraints may need more than the clashes do
    Value bound_ = -max_value;                // on the cost
    bool may_widen_ = false, is_too_wide_ = false, has_looked_long_ = false;
    int patience_;  // in steps without a gain
    std::optional<TabuRound> round_;
    Stats stats_{.solver = "tabu"};
};

}  // namespace

std::unique_ptr<Search> make_tabu_search(Collector& collector, std::uint64_t seed) {
    std::optional<ClashGraph> clashes = clash_graph_of(collector.model(), collector.deadline());
    return clashes ? std::make_unique<TabuSearch>(collector, seed, *std::move(clashes)) : nullptr;
}

}  // namespace bezzel::local
