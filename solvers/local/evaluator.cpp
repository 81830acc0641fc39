#include <bezzel/solvers/local/evaluator.hpp>

namespace bezzel::local {

Evaluator::Evaluator(const Wiring& wiring, Tuple inputs)
    : wiring_(wiring),
      graph_(*wiring.graph),
      states_(graph_.nodes.size()),
      values_(states_.size()),
      trail_(2 * states_.size()),
      place_among_broken_(states_.size(), -1),
      members_(graph_.histograms.empty() ? 0 : states_.size()) {
    std::vector<std::size_t> room(std::ranges::max(wiring.levels) + 1, 1);
    for (int node = 0; node < std::ssize(states_); ++node) {
        states_[node] = {.level = wiring.levels[node],
                         .kind = graph_.nodes[node].kind,
                         .is_demand = graph_.nodes[node].is_demand,
                         .has_late_readers = wiring.stages[node] == Wiring::early &&
                                             wiring.outlet(node, Wiring::late).is_used()};
        ++room[wiring.levels[node]];
        int& depth = depths_[wiring.stages[node]];
        depth = std::max(depth, wiring.levels[node] + 1);
    }
    queue_.resize(states_.size() + room.size());
    int* start = queue_.data();
    for (const std::size_t size : room) queue_starts_.push_back(std::exchange(start, start + size));
    queue_ends_ = queue_starts_;
    evaluate_afresh(inputs);
}

void Evaluator::evaluate_afresh(Tuple inputs) {
    int histograms = 0;
    for (int number = 0; number < std::ssize(states_); ++number) {
        const Graph::Node& node = graph_.nodes[number];
        if (node.histogram == histograms) {
            for (const auto& [source, weight, offset] : graph_.histograms[histograms++]) {
                states_[offset + values_[source]].total += weight;
                members_[offset + values_[source]].push_back(source);
            }
        }
        Value& total = states_[number].total;
        total += number < std::ssize(inputs)         ? inputs[number]
                 : node.kind > Graph::Kind::argument ? value_of(graph_, node, arguments_of(number))
                                                     : value_of(node.form, values_);
        values_[number] = value_at(node.kind, total);
        if (node.is_demand) file_demand(number);
    }
    filed_ = values_;
}

Tuple Evaluator::arguments_of(int node) const {
    const int arity = graph_.nodes[node].arity;
    return Tuple(values_).subspan(node - arity, arity);
}

[[gnu::always_inline]] inline void Evaluator::publish(Change change, Wiring::Stage stage) {
    const auto [node, from, to] = change;
    const Wiring::Outlet& outlet = wiring_.outlet(node, stage);
    for (const auto& [coefficient, reader] : wiring_.sums(outlet))
        add(static_cast<int>(reader), coefficient * (to - from));
    for (const auto& [weight, offset] : wiring_.histograms(outlet)) {
        add(static_cast<int>(offset + from), -weight);
        add(static_cast<int>(offset + to), weight);
    }
    if (outlet.width == 0) return;
    for (const auto& [coefficient, reader] : wiring_.column(outlet, from))
        add(static_cast<int>(reader), -coefficient);
    for (const auto& [coefficient, reader] : wiring_.column(outlet, to))
        add(static_cast<int>(reader), coefficient);
}

inline void Evaluator::update_demand(int demand, const State& state, Value change) {
    const Value value = state.kind == Graph::Kind::positive ? std::max<Value>(state.total, 0)
                                                            : value_at(state.kind, state.total);
    const Rates rates = state.rates;
    const double hurt = rates.broken * static_cast<double>(value - values_[demand]);
    penalty_ += hurt + rates.total * static_cast<double>(change);
    values_[demand] = value;
}

void Evaluator::update_argument(int argument, Value value) {
    const int reader = graph_.nodes[argument].subject;
    const Graph::Node& node = graph_.nodes[reader];
    const Tuple arguments = arguments_of(reader);
    const std::size_t position = argument - (reader - node.arity);
    if (node.kind == Graph::Kind::violation && graph_.violations[node.subject].share) {
        const Violation& violation = graph_.violations[node.subject];
        const Value before = violation.share(arguments, position);
        values_[argument] = value;
        effort_ += violation.effort / 2;
        return add(reader, violation.share(arguments, position) - before);
    }
    const Value old = std::exchange(values_[argument], value);
    if (node.kind == Graph::Kind::largest && std::max(old, value) < values_[reader]) return;
    add(reader, 0);
}

[[gnu::always_inline]] inline void Evaluator::update(int node, Wiring::Stage stage) {
    State& state = states_[node];
    state.is_queued = false;
    const Value pending = std::exchange(state.pending, 0);
    if (pending == 0 && state.kind <= Graph::Kind::argument) return;
    trail_[trail_size_++] = {node, state.total, values_[node]};
    state.total += pending;
    if (state.is_demand) return update_demand(node, state, pending);
    if (state.kind > Graph::Kind::argument) {
        const Graph::Node& whole = graph_.nodes[node];
        const bool is_violation = state.kind == Graph::Kind::violation;
        if (!is_violation || !graph_.violations[whole.subject].share) {
            state.total = value_of(graph_, whole, arguments_of(node));
            effort_ += is_violation ? graph_.violations[whole.subject].effort / 4
                       : state.kind == Graph::Kind::largest ? whole.arity / 8
                                                            : 1;
        }
    }
    const Change change{node, values_[node], value_at(state.kind, state.total)};
    if (change.from == change.to) return;
    if (state.kind == Graph::Kind::argument) return update_argument(node, change.to);
    values_[node] = change.to;
    publish(change, stage);
    if (state.has_late_readers) postponed_.push_back(change);
}

void Evaluator::settle(Wiring::Stage stage) {
    if (stage == Wiring::late) {
        for (const Change change : postponed_) publish(change, stage);
        postponed_.clear();
    }
    for (int level = 0; level < depths_[stage]; ++level) {
        int* const start = queue_starts_[level];
        int* const end = std::exchange(queue_ends_[level], start);
        for (const int node : std::span(start, end)) update(node, stage);
        effort_ += end - start;
    }
    effort_ += 2 + depths_[stage] / 4;
    if (trail_.size() < trail_size_ + states_.size()) trail_.resize(2 * trail_.size());
}

int Evaluator::most_hurt() const {
    int worst = -1;
    double most = 0;
    for (const Saved& saved : std::span(trail_).first(trail_size_)) {
        const State& state = states_[saved.node];
        if (values_[saved.node] == 0 || !state.is_demand) continue;
        const double hurt =
            state.rates.broken * static_cast<double>(values_[saved.node] - filed_[saved.node]);
        if (hurt > most) worst = saved.node, most = hurt;
    }
    return worst;
}

void Evaluator::undo(Mark mark) {
    while (trail_size_ > mark.trail) {
        const auto [node, total, value] = trail_[--trail_size_];
        states_[node].total = total;
        values_[node] = value;
    }
    penalty_ = mark.penalty;
    postponed_.clear();
}

void Evaluator::commit() {
    for (const Saved& saved : std::span(trail_).first(trail_size_)) {
        const int node = saved.node;
        if (filed_[node] == values_[node]) continue;
        if (states_[node].is_demand) file_demand(node);
        if (!members_.empty()) file_member({node, filed_[node], values_[node]});
        filed_[node] = values_[node];
    }
    effort_ += trail_size_ / 2;
    trail_size_ = 0;
    penalty_ = 0;
}

void Evaluator::file_member(Change change) {
    for (const Wiring::Stage stage : {Wiring::early, Wiring::late}) {
        for (const Wiring::Reader& reader :
             wiring_.histograms(wiring_.outlet(change.node, stage))) {
            std::vector<int>& left = members_[reader.node + change.from];
            *std::ranges::find(left, change.node) = left.back();
            left.pop_back();
            members_[reader.node + change.to].push_back(change.node);
        }
    }
}

void Evaluator::file_demand(int demand) {
    int& place = place_among_broken_[demand];
    if ((values_[demand] != 0) == (place >= 0)) return;
    if (place < 0) {
        place = static_cast<int>(broken_.size());
        return broken_.push_back(demand);
    }
    place_among_broken_[broken_.back()] = place;
    broken_[place] = broken_.back();
    broken_.pop_back();
    place = -1;
}

}  // namespace bezzel::local
