// Local search on weighted violations (Morris, "The breakout method for escaping from local
// minima", 1993). Every decision has a value, and constraints may be broken. A step picks a broken
// one and changes a decision that is to blame for it. If that breaks another, it tries to mend that
// one in turn, for a few links (Glover, "Ejection chains", 1996). A chain that does no good is
// undone, and the constraint gains weight, until mending it is worth the harm. Once there is a
// solution, the cost counts as one more constraint: it is broken unless it is better.

#include <cmath>

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/local/blame.hpp>
#include <bezzel/solvers/local/weighting.hpp>

namespace bezzel {

namespace {

/// A cost that is the largest of many parts does not fall until the last of them does. So each part
/// gets a demand of its own: to be within a limit, which is a new input.
struct Limits {
    int input = 0;
    std::vector<std::optional<Value>> margins;  ///< By cell: how far it must stay below the limit.

    explicit Limits(Dataflow& flow) : margins(flow.cells.size()) {
        const auto [largest, offset] = unshifted(flow, flow.cost);
        if (flow.cells[largest].kind != Dataflow::Kind::largest) return;
        input = static_cast<int>(flow.cells.size());
        flow.cells.push_back({.kind = Dataflow::Kind::input, .range = {max_value, max_value}});
        for (const auto& term : std::vector(flow.cells[largest].form.terms)) {
            const auto [part, shift] = unshifted(flow, term.second);
            margins[part] = offset + shift;
            flow.cells.push_back({.kind = Dataflow::Kind::demand,
                                  .form = {{{1, part}, {-1, input}}, offset + shift}});
        }
    }

    static std::pair<int, Value> unshifted(const Dataflow& flow, int cell) {
        Value offset = 0;
        while (flow.cells[cell].kind == Dataflow::Kind::sum) {
            const Dataflow::Form& form = flow.cells[cell].form;
            if (form.terms.size() != 1 || form.terms[0].first != 1) break;
            offset += form.constant;
            cell = form.terms[0].second;
        }
        return {cell, offset};
    }
};

class WeightingSearch final : public Search {
public:
    WeightingSearch(Collector& collector, std::uint64_t seed, Dataflow flow)
        : collector_(collector),
          random_(seed),
          flow_(std::move(flow)),
          limits_(flow_),
          evaluator_(flow_),
          resting_until_(flow_.cells.size()),
          misses_(flow_.cells.size()),
          units_(flow_.cells.size()) {
        for (int i = 0; i < std::ssize(flow_.cells); ++i) {
            const Dataflow::Kind kind = flow_.cells[i].kind;
            if (kind == Dataflow::Kind::input && i != limits_.input) inputs_.push_back(i);
            if (kind == Dataflow::Kind::demand)
                evaluator_.set_weight(i, units_[i] = 1 / usual_step(i));
        }
        cost_unit_ = limits_.input == 0 ? 1 / usual_step(flow_.cost) : 0;
        cost_weight_ = cost_unit_;
        for (const Dataflow::Cell& cell : flow_.cells)  // what it took to read the model
            effort_ += 100 * (1 + cell.form.terms.size());
    }

    Outcome run(std::uint64_t work) override {
        if (inputs_.empty()) return Outcome::stopped;
        follow_others();
        for (const std::uint64_t end = work_done() + work; work_done() < end;) {
            if (++stats_.nodes % 64 == 0 && collector_.deadline().passed()) break;
            if (evaluator_.broken().empty() && cost() <= limit_) {
                keep_solution();
                if (!collector_.optimising()) break;
            }
            step();
        }
        return hand_in() && !collector_.deadline().passed() ? Outcome::paused : Outcome::stopped;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_done(); }

private:
    struct Change {
        int input = 0;
        Value value = 0;
    };

    static constexpr std::size_t longest_chain = 3;
    static constexpr int inputs_tried = 2, values_tried = 24;  // for each link

    [[nodiscard]] std::uint64_t work_done() const { return (evaluator_.effort() + effort_) / 10; }
    [[nodiscard]] Value cost() const { return evaluator_.value(flow_.cost); }
    [[nodiscard]] double score() const {
        return evaluator_.penalty() + cost_weight_ * static_cast<double>(cost());
    }

    /// By about how much the cell changes when one decision does.
    [[nodiscard]] double usual_step(int number, int depth = 0) const {
        const Dataflow::Cell& cell = flow_.cells[number];
        const auto mean = [&](const auto& terms, bool look_deeper) {
            double total = 0;
            for (const auto& [coefficient, term] : terms)
                total += std::abs(static_cast<double>(coefficient)) *
                         (look_deeper ? usual_step(term, depth + 1) : 1);
            return total == 0 ? 1 : total / static_cast<double>(terms.size());
        };
        if (cell.kind == Dataflow::Kind::bucket)
            return mean(flow_.histograms[cell.subject].sources, false);
        if (cell.kind == Dataflow::Kind::element)
            return 1 + static_cast<double>(cell.range.max - cell.range.min) / 3;
        if (cell.kind != Dataflow::Kind::sum && cell.kind != Dataflow::Kind::demand) return 1;
        return cell.relation == Relation::not_equal ? 1 : mean(cell.form.terms, depth < 2);
    }

    void lower_limit(Value limit) {
        limit_ = limit;
        if (limits_.input != 0) evaluator_.set(limits_.input, limit);
    }

    void follow_others() {
        if (!collector_.optimising() || !collector_.has_solution() || collector_.cutoff() >= limit_)
            return;
        lower_limit(collector_.cutoff());
        const std::vector<Value> best = collector_.best();
        for (const int input : inputs_) evaluator_.set(input, best[flow_.cells[input].subject]);
    }

    void keep_solution() {
        found_.clear();
        for (const int cell : flow_.cell_of) found_.push_back(evaluator_.value(cell));
        effort_ += found_.size() / 2;
        lower_limit(cost() - 1);
    }

    /// The dataflow passes over a few things, such as a division by zero. False to give up.
    bool hand_in() {
        const std::vector<Value> found = std::exchange(found_, {});
        return found.empty() || (!collector_.model().violation(found) && collector_.offer(found));
    }

    void step() {
        const std::vector<int>& broken = evaluator_.broken();
        const bool for_cost =
            broken.empty() || (cost_unit_ > 0 && cost() > limit_ && random_.below(2) == 0);
        const int first = for_cost ? flow_.cost : broken[random_.below(broken.size())];
        const double before = score();
        const double noise = 1e-9 * (std::abs(before) + 1);
        chain_.clear();
        for (int cell = first; cell != 0 && chain_.size() < longest_chain;) {
            const Change change = best_change(cell);
            if (change.input == 0 && chain_.empty() && !for_cost) return edge_towards(first);
            if (change.input == 0) break;
            misses_[cell] = 0;
            chain_.push_back({change.input, evaluator_.value(change.input)});
            evaluator_.set(change.input, change.value);
            if (score() < before + noise) break;
            cell = evaluator_.most_hurt();
            if (cell == 0 && cost_weight_ > 0) cell = flow_.cost;
        }
        const double after = score();
        for (; after > before + noise && !chain_.empty(); chain_.pop_back())
            evaluator_.set(chain_.back().input, chain_.back().value);
        for (const Change change : chain_)
            resting_until_[change.input] = stats_.nodes + 1 + random_.below(3U);
        if (after > before - noise) add_weight(first);
        effort_ += 20;
    }

    /// Some violations take two changes to lessen. The first is made whatever harm it does.
    void edge_towards(int demand) {
        constexpr int patience = 50;
        effort_ += 20;
        if (++misses_[demand] < patience) return;
        misses_[demand] = 0;
        const auto [input, change] =
            blame_an_input(flow_, evaluator_, {demand, -1}, random_, effort_);
        if (input == 0) return;
        const std::vector<Value>& values = values_to_try(input, change);
        const Value wished = evaluator_.value(input) + change;
        if (values.empty()) return;
        evaluator_.set(input,
                       std::ranges::min(values, {}, [&](Value v) { return std::abs(v - wished); }));
        resting_until_[input] = stats_.nodes + 10;
    }

    /// The cost gains weight only while all else is well, and loses some while it is low enough.
    void add_weight(int cell) {
        constexpr double rise = 4, fall = 0.9995;
        if (cell != flow_.cost) {
            evaluator_.set_weight(cell, evaluator_.weight(cell) + units_[cell]);
            if (cost() <= limit_) cost_weight_ *= fall;
        } else if (evaluator_.broken().empty()) {
            cost_weight_ += rise * cost_unit_;
        }
    }

    /// Among a few inputs that could lower the cell.
    Change best_change(int cell) {
        Change best;
        double best_score = HUGE_VAL;
        int ties = 0;
        tried_.clear();
        for (const Change change : chain_) tried_.push_back(change.input);
        for (int tries = 0, left = inputs_tried; tries < 2 * inputs_tried && left > 0; ++tries) {
            const auto [input, change] =
                blame_an_input(flow_, evaluator_, {cell, -1}, random_, effort_);
            if (input == 0 || resting_until_[input] > stats_.nodes ||
                std::ranges::count(tried_, input) > 0)
                continue;
            --left;
            tried_.push_back(input);
            const Value old = evaluator_.value(input);
            const Value level = evaluator_.value(cell);
            for (const Value value : values_to_try(input, change)) {
                if (value == old) continue;
                evaluator_.set(input, value);
                if (evaluator_.value(cell) >= level || score() > best_score) continue;
                ties = score() < best_score ? 1 : ties + 1;
                best_score = score();
                if (ties == 1 || random_.below(ties) == 0) best = {input, value};
            }
            evaluator_.set(input, old);
        }
        return best;
    }

    /// All of a small domain. Of a larger one, the value wished for, the one that the chain has
    /// just set free, and some others.
    const std::vector<Value>& values_to_try(int input, Value change) {
        const Domain& domain = collector_.model().variable(flow_.cells[input].subject).domain;
        Value top = domain.max();
        if (limits_.margins[input])
            top = std::clamp(limit_ - *limits_.margins[input], domain.min(), top);
        values_.clear();
        if (top - domain.min() < 2 * values_tried) {
            for (Value value = domain.min(); value <= top; ++value) values_.push_back(value);
        } else {
            values_.push_back(std::clamp(evaluator_.value(input) + change, domain.min(), top));
            if (!chain_.empty()) values_.push_back(std::min(chain_.back().value, top));
            while (std::ssize(values_) < values_tried)
                values_.push_back(random_.between(domain.min(), top));
        }
        std::erase_if(values_, [&](Value value) { return !domain.contains(value); });
        return values_;
    }

    Collector& collector_;
    Random random_;
    Dataflow flow_;
    Limits limits_;
    Evaluator evaluator_;
    std::vector<int> inputs_;
    std::vector<std::uint64_t> resting_until_;  // by cell, in steps
    std::vector<int> misses_;    // by cell: how often in a row no change has lowered it
    std::vector<double> units_;  // by cell: the weight of a usual violation
    double cost_unit_, cost_weight_;
    Value limit_ = max_value;  // the highest cost that is an improvement

    std::vector<Change> chain_;  // with the values to go back to
    std::vector<int> tried_;
    std::vector<Value> values_, found_;
    std::uint64_t effort_ = 0;
    Stats stats_{.solver = "weighting"};
};

}  // namespace

std::unique_ptr<Search> make_weighting_search(Collector& collector, std::uint64_t seed) {
    const Model& model = collector.model();
    const auto is_resource = [](const Constraint& constraint) {
        return constraint->get_if<Resource>() != nullptr;
    };
    if (std::ranges::any_of(model.constraints(), is_resource)) return nullptr;
    std::optional<Dataflow> flow = dataflow_of(model, std::vector<bool>(model.variable_count()));
    if (!flow || !flow->unread.empty()) return nullptr;
    return std::make_unique<WeightingSearch>(collector, seed, *std::move(flow));
}

}  // namespace bezzel
