// Local search on weighted violations (Morris, "The breakout method for escaping from local
// minima", 1993). Every decision has a value, and constraints may be broken. A step picks a broken
// one and changes a decision that is to blame for it. If that breaks another, it tries to mend that
// one in turn, for a few links (Glover, "Ejection chains", 1996). A chain that does no good is
// undone, and the constraint gains weight, until mending it is worth the harm. Once there is a
// solution, the cost counts as one more constraint: it is broken unless it is better.

#include <cmath>

#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

namespace {

class Weighting final : public Search {
public:
    Weighting(Collector& collector, std::uint64_t seed, std::shared_ptr<const Wiring> wiring)
        : walk_(collector, seed, std::move(wiring)),
          graph_(walk_.graph),
          evaluator_(walk_.evaluator),
          resting_until_(graph_.inputs.size()),
          misses_(graph_.nodes.size()),
          units_(graph_.nodes.size()),
          cost_unit_(graph_.has_limit ? 0 : 1 / walk_.usual_step(graph_.cost)),
          cost_weight_(cost_unit_) {
        for (const int demand : walk_.demands)
            evaluator_.rates(demand).broken = units_[demand] = 1 / walk_.usual_step(demand);
    }

    Outcome run(std::uint64_t work) override {
        const Collector& collector = walk_.collector;
        if (const auto better = walk_.news()) walk_.go_to(*better);
        for (const std::uint64_t end = walk_.work() + work; walk_.work() < end;) {
            if (++steps_ % 16 == 0 && collector.deadline().passed()) break;
            if (walk_.keep_if_better() && !collector.optimising()) break;
            step();
        }
        return walk_.hand_in();
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return walk_.work(); }

private:
    static constexpr std::size_t longest_chain = 3;
    static constexpr int inputs_tried = 2, values_tried = 24;  // for each link

    /// How much worse things are than at the last commit.
    [[nodiscard]] double harm() const {
        return evaluator_.added_penalty() +
               cost_weight_ * static_cast<double>(walk_.cost() - cost_before_);
    }

    void set(Change change) {
        evaluator_.assign(change.input, change.value);
        evaluator_.settle();
        walk_.settle_last();
    }

    void step() {
        constexpr double noise = 1e-9;
        const std::vector<int>& broken = evaluator_.broken();
        cost_before_ = walk_.cost();
        const bool for_cost = broken.empty() || (cost_unit_ > 0 && cost_before_ > walk_.limit() &&
                                                 walk_.below(2) == 0);
        const int first = for_cost ? graph_.cost : broken[walk_.below(broken.size())];
        walk_.effort += 8;
        chain_.clear();
        for (int node = first; node >= 0 && chain_.size() < longest_chain;) {
            const Change change = best_change(node);
            if (change.input < 0 && chain_.empty() && !for_cost) return edge_towards(first);
            if (change.input < 0) break;
            misses_[node] = 0;
            chain_.push_back({change.input, evaluator_.value(change.input)});
            set(change);
            if (harm() < noise) break;
            node = evaluator_.most_hurt();
            if (node < 0 && cost_weight_ > 0) node = graph_.cost;
        }
        const double done = harm();
        if (done > noise) {
            evaluator_.undo();
        } else {
            evaluator_.commit();
            for (const Change change : chain_)
                resting_until_[change.input] = steps_ + 1 + walk_.below(3);
        }
        if (done > -noise) add_weight(first);
    }

    /// Some violations take two changes to lessen. The first is made whatever harm it does.
    void edge_towards(int demand) {
        constexpr int patience = 50;
        if (++misses_[demand] < patience) return;
        misses_[demand] = 0;
        const auto [input, wished] = walk_.blame(demand, -1);
        if (input < 0) return;
        const bool any_will_do = wished == evaluator_.value(input);
        set({input, any_will_do ? walk_.any_value(input) : walk_.nearest(input, wished)});
        evaluator_.commit();
        resting_until_[input] = steps_ + 10;
    }

    /// The cost gains weight only while all else is well, and loses some while it is low enough.
    void add_weight(int node) {
        constexpr double rise = 4, fall = 0.9995;
        if (node != graph_.cost) {
            evaluator_.rates(node).broken += units_[node];
            if (walk_.cost() <= walk_.limit()) cost_weight_ *= fall;
        } else if (evaluator_.broken().empty()) {
            cost_weight_ += rise * cost_unit_;
        }
    }

    /// Among a few inputs that could lower the node.
    Change best_change(int node) {
        Change best;
        double least_harm = HUGE_VAL;
        int ties = 0;
        tried_.clear();
        for (const Change change : chain_) tried_.push_back(change.input);
        const Evaluator::Mark mark = evaluator_.mark();
        const Value level = evaluator_.value(node);
        const Wiring::Stage stage = walk_.wiring->stages[node];
        for (int tries = 0, left = inputs_tried; tries < 2 * inputs_tried && left > 0; ++tries) {
            const auto [input, wished] = walk_.blame(node, node == graph_.cost ? -1 : -level);
            if (input < 0 || resting_until_[input] > steps_ ||
                std::ranges::count(tried_, input) > 0)
                continue;
            --left;
            tried_.push_back(input);
            for (const Value value : values_to_try(input, wished)) {
                ++stats_.nodes;
                evaluator_.assign(input, value);
                evaluator_.settle(Wiring::early);
                if (stage != Wiring::early || evaluator_.value(node) < level)
                    evaluator_.settle(Wiring::late);
                const auto is_best = [&] {
                    return evaluator_.value(node) < level && harm() <= least_harm;
                };
                if (stage == Wiring::last || is_best()) walk_.settle_last();
                if (is_best()) {
                    ties = harm() < least_harm ? 1 : ties + 1;
                    least_harm = harm();
                    if (ties == 1 || walk_.below(ties) == 0) best = {input, value};
                }
                evaluator_.undo(mark);
            }
        }
        return best;
    }

    /// All of a small domain. Of a larger one, the value wished for, the one that the chain has
    /// just set free, and some others.
    const std::vector<Value>& values_to_try(int input, Value wished) {
        const Domain& domain = walk_.domain(input);
        const Value top = walk_.top(input);
        values_.clear();
        if (top - domain.min() < 2 * values_tried) {
            for (Value value = domain.min(); value <= top; ++value) {
                if (domain.contains(value)) values_.push_back(value);
            }
        } else {
            values_.push_back(walk_.nearest(input, wished));
            if (!chain_.empty()) values_.push_back(walk_.nearest(input, chain_.back().value));
            while (std::ssize(values_) < values_tried) values_.push_back(walk_.any_value(input));
        }
        std::erase(values_, evaluator_.value(input));
        return values_;
    }

    Walk walk_;
    const Graph& graph_;
    Evaluator& evaluator_;
    std::uint64_t steps_ = 0;
    std::vector<std::uint64_t> resting_until_;  // by input, in steps
    std::vector<int> misses_;    // by node: how often in a row no change has lowered it
    std::vector<double> units_;  // by node: the weight of a usual violation
    double cost_unit_, cost_weight_;
    Value cost_before_ = 0;

    std::vector<Change> chain_;  // with the values that the inputs had
    std::vector<int> tried_;
    std::vector<Value> values_;
    Stats stats_{.solver = "weighting"};
};

}  // namespace

std::unique_ptr<Search> make_weighting(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Wiring> wiring) {
    if (!wiring || wiring->graph->limit() == 0) return nullptr;
    return std::make_unique<Weighting>(collector, seed, std::move(wiring));
}

}  // namespace bezzel::local
