// TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999). Each step makes
// the change of colour that leaves the fewest clashes, and forbids undoing it for a while. Side
// constraints add their weighted violations to the count, and are asked only about a change that
// would otherwise be the best.

#include <cmath>

#include <bezzel/csp/graphs/greedy_coloring.hpp>
#include <bezzel/solvers/local/clashes.hpp>
#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

namespace {

class TabuSearch final : public Search {
public:
    TabuSearch(Collector& collector, std::uint64_t seed, ClashGraph clashes)
        : graph_(std::move(clashes.graph)),
          edges_(clashes.edges),
          walk_(collector, seed, std::move(clashes.rest)),
          evaluator_(walk_.evaluator),
          resting_until_(graph_.size()),
          patience_(20'000 + 20 * graph_.size()) {
        for (int input = 0; input < graph_.size(); ++input) {
            if (graph_.degree(input) == 0) continue;
            vertices_.push_back(input);
            lowest_ = std::min(lowest_, walk_.domain(input).min());
        }
        const std::vector<int> clique = bound_by_a_clique(2 * edges_ + 100'000);
        if (!collector.model().hints().empty()) return;
        const std::vector<int> colors = graphs::color_greedily(graph_, clique).colors;
        for (const int vertex : vertices_)
            evaluator_.assign(vertex, walk_.nearest(vertex, lowest_ + colors[vertex]));
        commit();
        count_looks(20 * edges_);
    }

    Outcome run(std::uint64_t work) override {
        const Collector& collector = walk_.collector;
        if (const auto better = walk_.news()) walk_.go_to(*better), table_.reset();
        for (const std::uint64_t end = walk_.work() + work; walk_.work() < end && can_gain();) {
            if (!table_ && !start(false)) return walk_.hand_in(), Outcome::stopped;
            if (table_->clashing().empty() && walk_.keep_if_better()) {
                table_.reset();
                continue;
            }
            if (++stats_.nodes % 64 == 0 && collector.deadline().passed()) break;
            step();
        }
        if (walk_.hand_in() == Outcome::stopped) return Outcome::stopped;
        // A larger clique is worth looking for once the colouring has had as long.
        if (walk_.work() * looks_a_unit > long_clique_search && !std::exchange(has_looked_, true))
            bound_by_a_clique(long_clique_search / 8);
        if (collector.optimising() && collector.cutoff() < bound_) return Outcome::exhausted;
        return can_gain() ? Outcome::paused : Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return walk_.work(); }

private:
    static constexpr std::uint64_t looks_a_unit = 32, long_clique_search = 240'000'000;

    /// The best of some changes, with ties broken at random.
    struct Choice {
        Change change;
        double harm = HUGE_VAL;
        int ties = 0;
    };

    void count_looks(std::size_t looks) { walk_.effort += 4 * looks / looks_a_unit; }
    void commit() { evaluator_.settle(), evaluator_.commit(); }

    /// It lowers only a cost that is the largest of many values.
    [[nodiscard]] bool can_gain() const {
        return walk_.limit() == max_value || (walk_.graph.has_limit && walk_.limit() >= bound_);
    }

    /// The vertices of a clique that the cost is above need as many different values.
    std::vector<int> bound_by_a_clique(std::size_t budget) {
        std::vector<int> clique = large_clique(graph_, 0, static_cast<std::int64_t>(budget));
        count_looks(8 * budget);
        Value lowest = max_value, margin = max_value, count = 0;
        for (const int vertex : clique) {
            const Graph::Input& input = walk_.graph.inputs[vertex];
            if (!input.margin) continue;
            lowest = std::min(lowest, input.domain.min());
            margin = std::min(margin, *input.margin);
            ++count;
        }
        if (count > 0 && walk_.collector.optimising())
            walk_.collector.raise_bound(bound_ = std::max(bound_, lowest + count - 1 + margin));
        return clique;
    }

    /// Makes the table for the colours in use and the spare ones, as far as they are within the
    /// limit. False if it would be huge.
    bool start(bool at_random) {
        constexpr Value largest_table = 64'000'000;
        Value highest = lowest_, highest_used = lowest_;
        for (int input = 0; input < graph_.size(); ++input) {
            const Value value = walk_.nearest(input, evaluator_.value(input));
            if (graph_.degree(input) == 0) {
                evaluator_.assign(input, value);
                continue;
            }
            highest = std::max(highest, walk_.top(input));
            highest_used = std::max(highest_used, value);
        }
        const Value colors = 1 + std::min(highest, highest_used + spare_colors_) - lowest_;
        if (colors > largest_table / graph_.size()) return false;
        may_widen_ = lowest_ + colors <= highest;
        table_.emplace(graph_, static_cast<int>(colors));
        tabu_until_.assign(table_->place(graph_.size(), 0), 0);
        std::vector<int> homeless;
        for (const int vertex : vertices_) {
            const Value top = walk_.top(vertex), value = evaluator_.value(vertex);
            for (int color = 0; color < colors; ++color) {
                if (lowest_ + color > top || !walk_.allows(vertex, lowest_ + color))
                    table_->bar(vertex, color);
            }
            if (at_random || value > top) {
                homeless.push_back(vertex);
            } else {
                recolor(vertex, static_cast<int>(value - lowest_));
            }
        }
        for (const int vertex : homeless) {
            const Value value =
                walk_.nearest(vertex, walk_.random.between(lowest_, lowest_ + colors - 1));
            const int color = static_cast<int>(
                value - lowest_ < colors ? value - lowest_ : walk_.domain(vertex).min() - lowest_);
            recolor(vertex, color);
            evaluator_.assign(vertex, lowest_ + color);
        }
        commit();
        forget_weights(0);
        count_looks(4 * (tabu_until_.size() + edges_));
        fewest_faults_ = faults();
        last_gain_ = steps_ = 0;
        std::ranges::fill(resting_until_, 0);
        return true;
    }

    /// A vertex may not take the colour that it has.
    void recolor(int vertex, int color) {
        table_->recolor(vertex, color);
        tabu_until_[table_->place(vertex, color)] = std::numeric_limits<int>::max();
    }

    /// Only so much is left of the weight that each side constraint has gained.
    void forget_weights(double left) {
        for (const int demand : walk_.demands) {
            double& weight = evaluator_.rates(demand).broken;
            weight = left * weight + (1 - left) / walk_.usual_step(demand);
        }
        walk_.effort += 2 * walk_.demands.size();
    }

    [[nodiscard]] std::int64_t faults() const {
        return table_->clashes() + std::ssize(evaluator_.broken());
    }

    double side_harm(Change change) {
        evaluator_.assign(change.input, change.value);
        evaluator_.settle();
        return evaluator_.added_penalty();
    }

    void offer(Choice& choice, Change change, double harm) {
        if (harm > choice.harm) return;
        choice.ties = harm < choice.harm ? 1 : choice.ties + 1;
        choice.harm = harm;
        if (choice.ties == 1 || walk_.below(choice.ties) == 0) choice.change = change;
    }

    /// By colour: the clashes that the vertex would have, or very many if that is tabu and would
    /// not beat the best so far. It has no branch, so that a loop over it can be vectorised.
    [[nodiscard]] auto clashes_of(int vertex) const {
        const int* const nearby = table_->nearby(vertex).data();
        const int* const until = &tabu_until_[table_->place(vertex, 0)];
        const auto record =
            static_cast<int>(nearby[table_->color(vertex)] + fewest_faults_ - faults());
        return [nearby, until, record, now = steps_](int color) {
            const int is_tabu =
                static_cast<int>(until[color] > now) & static_cast<int>(nearby[color] >= record);
            return nearby[color] + is_tabu * ClashTable::barred;
        };
    }

    /// The best change for the clashes alone: first the vertex, and then its colour.
    Choice choose_by_clashes() {
        const int colors = table_->colors();
        Choice of_vertex, choice;
        for (const int vertex : table_->clashing()) {
            const auto clashes = clashes_of(vertex);
            int fewest = ClashTable::barred;
            for (int color = 0; color < colors; ++color) fewest = std::min(fewest, clashes(color));
            if (fewest < ClashTable::barred)
                offer(of_vertex, {vertex, fewest},
                      fewest - table_->nearby(vertex)[table_->color(vertex)]);
        }
        count_looks(table_->clashing().size() * (8 + colors / 2));
        if (of_vertex.ties == 0) return choice;
        const auto [vertex, fewest] = of_vertex.change;
        const auto clashes = clashes_of(vertex);
        for (int color = 0; color < colors; ++color) {
            if (clashes(color) == fewest) offer(choice, {vertex, lowest_ + color}, of_vertex.harm);
        }
        return choice;
    }

    /// Asks the side constraints about each colour that could be the best if they gained `hope`.
    void scan(Choice& choice, int vertex, double hope = 0) {
        const auto clashes = clashes_of(vertex);
        const int now = table_->nearby(vertex)[table_->color(vertex)];
        for (int color = 0; color < table_->colors(); ++color) {
            const int added = clashes(color) - now;
            if (clashes(color) >= ClashTable::barred || added - hope > choice.harm) continue;
            const Change change{vertex, lowest_ + color};
            offer(choice, change, added + side_harm(change));
            evaluator_.undo();
        }
        count_looks(8 + table_->colors());
    }

    /// Offers changes of some decisions that are to blame for a broken side constraint.
    void scan_for(Choice& choice, int demand) {
        constexpr int inputs_tried = 4, values_tried = 8;
        const Value amount = evaluator_.value(demand);
        const double hope = evaluator_.rates(demand).broken * static_cast<double>(amount);
        for (int tries = 0; tries < inputs_tried; ++tries) {
            const auto [input, wished] = walk_.blame(demand, -amount);
            if (input < 0) continue;
            if (graph_.degree(input) > 0) scan(choice, input, hope);
            if (graph_.degree(input) > 0 || resting_until_[input] > steps_) continue;
            for (int i = 0; i < values_tried; ++i) {
                const Value value = i == 0 ? walk_.nearest(input, wished) : walk_.any_value(input);
                if (value == evaluator_.value(input)) continue;
                offer(choice, {input, value}, side_harm({input, value}));
                evaluator_.undo();
            }
        }
    }

    /// Leaves the change settled in the evaluator.
    Choice choose() {
        const std::vector<int>& broken = evaluator_.broken();
        Choice choice;
        if (broken.empty()) {
            choice = choose_by_clashes();
            if (choice.ties == 0 || side_harm(choice.change) <= 0) return choice;
            evaluator_.undo();
            choice = {};
        }
        const int demand = broken.empty() ? -1 : broken[walk_.below(broken.size())];
        if (demand >= 0) scan_for(choice, demand);
        for (const int vertex : table_->clashing()) scan(choice, vertex);
        if (demand >= 0 && choice.harm >= 0)
            evaluator_.rates(demand).broken += 1 / walk_.usual_step(demand);
        if (choice.ties > 0) side_harm(choice.change);
        return choice;
    }

    void step() {
        constexpr int period = 1000, most_steps = 1 << 30;
        const int stale = ++steps_ - last_gain_;
        if (may_widen_ && stale > period / 8) {
            spare_colors_ += 1 + (spare_colors_ + table_->colors()) / 16;
            return table_.reset();
        }
        if (stale > patience_ || steps_ > most_steps) {
            patience_ = std::min(patience_ + patience_ / 8, most_steps);
            ++stats_.restarts;
            if (!start(true)) table_.reset();
            return;
        }
        if (steps_ % period == 0) forget_weights(0.5);
        const auto [input, value] = choose().change;
        walk_.effort += 4;
        if (input < 0) return;
        evaluator_.commit();
        // The longer nothing is gained, the longer the tenure: that gets the search off a plateau.
        const int until = steps_ + 1 + walk_.below(10 + stale / period % 20);
        resting_until_[input] = until;
        if (graph_.degree(input) > 0) {
            const std::size_t left = table_->place(input, table_->color(input));
            recolor(input, static_cast<int>(value - lowest_));
            tabu_until_[left] = until + static_cast<int>(table_->clashing().size() * 6 / 10);
            count_looks(2 * static_cast<std::size_t>(graph_.degree(input)));
        }
        if (faults() >= fewest_faults_) return;
        fewest_faults_ = faults();
        last_gain_ = steps_;
    }

    graphs::Graph graph_;
    std::size_t edges_;
    Walk walk_;
    Evaluator& evaluator_;
    std::vector<int> vertices_;  // the inputs that have neighbours
    Value lowest_ = max_value;   // the value of colour 0
    Value bound_ = -max_value;   // on the cost
    bool has_looked_ = false;    // for long, for a clique
    Value spare_colors_ = 0;     // side constraints may need more than the clashes do
    bool may_widen_ = false;
    std::optional<ClashTable> table_;
    std::vector<int> tabu_until_;     // by place in the table
    std::vector<int> resting_until_;  // by input, for those that are no vertices
    std::int64_t fewest_faults_ = 0;
    int steps_ = 0, last_gain_ = 0, patience_;  // since the table was made
    Stats stats_{.solver = "tabu"};
};

}  // namespace

std::unique_ptr<Search> make_tabu_search(Collector& collector, std::uint64_t seed) {
    std::optional<ClashGraph> clashes = clash_graph_of(collector.model(), collector.deadline());
    return clashes ? std::make_unique<TabuSearch>(collector, seed, *std::move(clashes)) : nullptr;
}

}  // namespace bezzel::local
