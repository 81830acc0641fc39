#include <bezzel/solvers/local/tabu_round.hpp>

namespace bezzel::local {

TabuRound::TabuRound(Walk& walk, const ClashGraph& clashes, Interval colors, bool at_random)
    : walk_(walk),
      evaluator_(walk.evaluator),
      graph_(clashes.graph),
      lowest_(colors.min),
      table_(graph_, static_cast<int>(colors.max - colors.min + 1)),
      tabu_until_(table_.place(graph_.size(), 0)),
      resting_until_(graph_.size()) {
    for (int input = 0; input < graph_.size(); ++input) {
        const Value top = walk.top(input);
        for (int color = 0; color < table_.colors() && graph_.degree(input) > 0; ++color) {
            if (lowest_ + color > top || !walk.allows(input, lowest_ + color))
                table_.bar(input, color);
        }
    }
    table_.bar_taken_colors();
    for (int input = 0; input < graph_.size(); ++input) {
        Value value = evaluator_.value(input);
        if (graph_.degree(input) == 0) {
            evaluator_.assign(input, walk.nearest(input, value));
            continue;
        }
        if (at_random || value > colors.max ||
            table_.is_barred(input, static_cast<int>(value - lowest_))) {
            int color = walk.below(table_.colors());
            while (table_.is_barred(input, color)) color = (color + 1) % table_.colors();
            value = lowest_ + color;
        }
        recolor(input, value);
        evaluator_.assign(input, value);
    }
    evaluator_.settle();
    evaluator_.commit();
    forget_weights(0);
    count_looks(4 * (tabu_until_.size() + clashes.edges));
    fewest_faults_ = faults();
}

/// A vertex may not take the colour that it has.
void TabuRound::recolor(int vertex, Value value) {
    const auto color = static_cast<int>(value - lowest_);
    table_.recolor(vertex, color);
    tabu_until_[table_.place(vertex, color)] = std::numeric_limits<int>::max();
}

/// Only so much is left of the weight that each side constraint has gained.
void TabuRound::forget_weights(double left) {
    for (const int demand : walk_.demands) {
        double& weight = evaluator_.rates(demand).broken;
        weight = left * weight + (1 - left) / walk_.usual_step(demand);
    }
    walk_.effort += 2 * walk_.demands.size();
}

std::int64_t TabuRound::faults() const {
    return table_.clashes() + std::ssize(evaluator_.broken());
}

double TabuRound::side_harm(Change change) {
    evaluator_.assign(change.input, change.value);
    evaluator_.settle();
    return evaluator_.added_penalty();
}

void TabuRound::offer(Choice& choice, Change change, double harm) {
    if (harm > choice.harm) return;
    choice.ties = harm < choice.harm ? 1 : choice.ties + 1;
    choice.harm = harm;
    if (choice.ties == 1 || walk_.below(choice.ties) == 0) choice.change = change;
}

/// By colour: the clashes that the vertex would have, or very many if that is tabu and would
/// not beat the best so far. It has no branch, so that a loop over it can be vectorised.
auto TabuRound::clashes_of(int vertex) const {
    const int* const nearby = table_.nearby(vertex).data();
    const int* const until = &tabu_until_[table_.place(vertex, 0)];
    const auto record = static_cast<int>(nearby[table_.color(vertex)] + fewest_faults_ - faults());
    return [nearby, until, record, now = steps_](int color) {
        const int is_tabu =
            static_cast<int>(until[color] > now) & static_cast<int>(nearby[color] >= record);
        return nearby[color] + is_tabu * ClashTable::barred;
    };
}

/// The best change for the clashes alone: first the vertex, and then its colour.
TabuRound::Choice TabuRound::choose_by_clashes() {
    const int colors = table_.colors();
    Choice of_vertex, choice;
    for (const int vertex : table_.clashing()) {
        const auto clashes = clashes_of(vertex);
        int fewest = ClashTable::barred;
        for (int color = 0; color < colors; ++color) fewest = std::min(fewest, clashes(color));
        if (fewest < ClashTable::barred)
            offer(of_vertex, {vertex, fewest},
                  fewest - table_.nearby(vertex)[table_.color(vertex)]);
    }
    count_looks(table_.clashing().size() * (8 + colors / 2));
    if (of_vertex.ties == 0) return choice;
    const auto [vertex, fewest] = of_vertex.change;
    const auto clashes = clashes_of(vertex);
    for (int color = 0; color < colors; ++color) {
        if (clashes(color) == fewest) offer(choice, {vertex, lowest_ + color}, of_vertex.harm);
    }
    return choice;
}

/// Asks the side constraints about each colour that could be the best if they gained `hope`.
void TabuRound::scan(Choice& choice, int vertex, double hope) {
    const auto clashes = clashes_of(vertex);
    const int now = table_.nearby(vertex)[table_.color(vertex)];
    for (int color = 0; color < table_.colors(); ++color) {
        const int added = clashes(color) - now;
        if (clashes(color) >= ClashTable::barred || added - hope > choice.harm) continue;
        const Change change{vertex, lowest_ + color};
        offer(choice, change, added + side_harm(change));
        evaluator_.undo();
    }
    count_looks(8 + table_.colors());
}

/// Offers changes of some decisions that are to blame for a broken side constraint.
void TabuRound::scan_for(Choice& choice, int demand) {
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
TabuRound::Choice TabuRound::choose() {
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
    for (const int vertex : table_.clashing()) scan(choice, vertex, 0);
    if (demand >= 0 && choice.harm >= 0)
        evaluator_.rates(demand).broken += 1 / walk_.usual_step(demand);
    if (choice.ties > 0) side_harm(choice.change);
    return choice;
}

void TabuRound::step() {
    constexpr int period = 1000;  // in steps
    if (++steps_ % period == 0) forget_weights(0.5);
    const auto [input, value] = choose().change;
    walk_.effort += 4;
    if (input < 0) return;
    evaluator_.commit();
    // The longer nothing is gained, the longer the tenure: that gets the search off a plateau.
    const int until = steps_ + 1 + walk_.below(10 + stale() / period % 20);
    resting_until_[input] = until;
    if (graph_.degree(input) > 0) {
        const std::size_t left = table_.place(input, table_.color(input));
        recolor(input, value);
        tabu_until_[left] = until + static_cast<int>(table_.clashing().size() * 6 / 10);
        count_looks(2 * static_cast<std::size_t>(graph_.degree(input)));
    }
    if (faults() >= fewest_faults_) return;
    fewest_faults_ = faults();
    last_gain_ = steps_;
}

}  // namespace bezzel::local
