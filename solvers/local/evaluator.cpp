#include <bezzel/solvers/local/evaluator.hpp>

namespace bezzel::local {

namespace {
constexpr std::size_t values_a_node = 4;  // that a violation looks at in the time of one node
}

Evaluator::Evaluator(const Wiring& wiring, Tuple inputs)
    : wiring_(wiring),
      graph_(*wiring.graph),
      states_(graph_.nodes.size()),
      values_(states_.size()),
      rates_(states_.size()),
      violations_(graph_.rules.size()),
      trail_(256),
      place_among_broken_(states_.size(), -1),
      members_(graph_.histograms.empty() ? 0 : states_.size()) {
    std::vector<std::size_t> room(std::ranges::max(wiring.levels) + 1, 1);
    for (int node = 0; node < std::ssize(states_); ++node) {
        states_[node] = {.level = wiring.levels[node], .kind = graph_.nodes[node].kind};
        choose_role(node);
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

void Evaluator::choose_role(int node) {
    State& state = states_[node];
    const Wiring::Stage own = wiring_.stages[node];
    for (const Wiring::Stage stage : Wiring::all_stages) {
        if (stage > own && wiring_.outlet(node, stage).is_used()) state.later_stages |= 1U << stage;
    }
    const bool may_be_eager = state.kind == Graph::Kind::positive;
    if (graph_.nodes[node].is_demand)
        state.role = may_be_eager ? Role::eager_demand : Role::queued_demand;
    const Wiring::Outlet& outlet = wiring_.outlet(node, own);
    const auto sums = wiring_.sums(outlet);
    if (!may_be_eager || state.later_stages != 0 || outlet.width > 0 || sums.size() != 1 ||
        !wiring_.histograms(outlet).empty() || !std::in_range<int>(sums[0].coefficient))
        return;
    state.role = Role::eager_term;
    state.reader = static_cast<int>(sums[0].node);
    state.factor = static_cast<int>(sums[0].coefficient);
}

void Evaluator::evaluate_afresh(Tuple inputs) {
    TableIndexes indexes;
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
        if (node.kind == Graph::Kind::violation) {
            violations_[node.subject] =
                make_violation(*graph_.rules[node.subject], arguments_of(number), indexes);
            total = violation(number).amount();
            effort_ += violation(number).take_effort() / values_a_node;
        } else if (node.kind > Graph::Kind::argument) {
            total = value_of(graph_, node, arguments_of(number));
        } else {
            total += number < std::ssize(inputs) ? inputs[number] : value_of(node.form, values_);
        }
        values_[number] = value_at(node.kind, total);
        if (node.is_demand) file_demand(number);
    }
    filed_ = values_;
}

Tuple Evaluator::arguments_of(int node) const {
    const int arity = graph_.nodes[node].arity;
    return Tuple(values_).subspan(node - arity, arity);
}

[[gnu::always_inline]] inline void Evaluator::update_demand(int demand, Value value, Value change) {
    const Rates rates = rates_[demand];
    penalty_ += rates.broken * static_cast<double>(value - values_[demand]) +
                rates.total * static_cast<double>(change);
    more_broken_ += static_cast<int>(value != 0) - static_cast<int>(values_[demand] != 0);
    values_[demand] = value;
}

[[gnu::always_inline]] inline void Evaluator::pass(int node, Value change) {
    State& state = states_[node];
    if (state.role < Role::eager_demand) return add(node, change);
    save(node);
    const Value value = std::max<Value>(state.total += change, 0);
    if (state.role == Role::eager_demand) return update_demand(node, value, change);
    add(state.reader, state.factor * (value - std::exchange(values_[node], value)));
}

[[gnu::always_inline]] inline void Evaluator::publish(Change change, Wiring::Stage stage) {
    const auto [node, from, to] = change;
    const Wiring::Outlet& outlet = wiring_.outlet(node, stage);
    for (const auto& [coefficient, reader] : wiring_.sums(outlet))
        pass(static_cast<int>(reader), coefficient * (to - from));
    for (const auto& [weight, offset] : wiring_.histograms(outlet)) {
        pass(static_cast<int>(offset + from), -weight);
        pass(static_cast<int>(offset + to), weight);
    }
    if (outlet.width == 0) return;
    for (const auto& [coefficient, reader] : wiring_.column(outlet, from))
        pass(static_cast<int>(reader), -coefficient);
    for (const auto& [coefficient, reader] : wiring_.column(outlet, to))
        pass(static_cast<int>(reader), coefficient);
}

void Evaluator::update_argument(int argument, Value value) {
    const int reader = graph_.nodes[argument].subject;
    const Graph::Node& node = graph_.nodes[reader];
    const Value old = std::exchange(values_[argument], value);
    if (node.kind == Graph::Kind::largest && std::max(old, value) < values_[reader]) return;
    if (node.kind == Graph::Kind::violation)
        edited_.emplace_back(&violation(reader))->set(argument - (reader - node.arity), value);
    add(reader, 0);
}

[[gnu::always_inline]] inline void Evaluator::update(int node, Wiring::Stage stage) {
    State& state = states_[node];
    state.is_queued = false;
    const Value pending = std::exchange(state.pending, 0);
    if (pending == 0 && state.kind <= Graph::Kind::argument) return;
    save(node);
    state.total += pending;
    if (is_demand(node)) return update_demand(node, value_at(state.kind, state.total), pending);
    if (state.kind == Graph::Kind::violation) {
        state.total = state.role == Role::trusted ? 0 : violation(node).amount();
        effort_ += 2 + violation(node).take_effort() / values_a_node;
    } else if (state.kind > Graph::Kind::argument) {
        state.total = value_of(graph_, graph_.nodes[node], arguments_of(node));
        effort_ += state.kind == Graph::Kind::largest ? graph_.nodes[node].arity / 8 : 1;
    }
    const Change change{node, values_[node], value_at(state.kind, state.total)};
    if (change.from == change.to) return;
    if (state.kind == Graph::Kind::argument) return update_argument(node, change.to);
    values_[node] = change.to;
    publish(change, stage);
    if ((state.later_stages >> Wiring::late & 1) != 0) postponed_[Wiring::late].push_back(change);
    if ((state.later_stages >> Wiring::last & 1) != 0) postponed_[Wiring::last].push_back(change);
}

void Evaluator::settle(Wiring::Stage stage) {
    if (depths_[stage] == 0) return;
    const std::size_t saved = trail_size_;
    for (const Change change : postponed_[stage]) publish(change, stage);
    postponed_[stage].clear();
    for (int level = 0; level < depths_[stage]; ++level) {
        int* const start = queue_starts_[level];
        if (queue_ends_[level] == start) continue;
        int* const end = std::exchange(queue_ends_[level], start);
        for (const int node : std::span(start, end)) update(node, stage);
        effort_ += (end - start) / 2;
    }
    effort_ += 2 + depths_[stage] / 4 + (trail_size_ - saved) * 3 / 4;
}

int Evaluator::most_hurt() const {
    int worst = -1;
    double most = 0;
    for (const Saved& saved : std::span(trail_).first(trail_size_)) {
        const int node = saved.node;
        if (values_[node] == 0 || !is_demand(node)) continue;
        const double hurt = rates_[node].broken * static_cast<double>(values_[node] - filed_[node]);
        if (hurt > most) worst = node, most = hurt;
    }
    return worst;
}

void Evaluator::undo(Mark mark) {
    for (; edited_.size() > mark.edits; edited_.pop_back()) edited_.back()->undo();
    for (std::size_t i = std::exchange(trail_size_, mark.trail); i > mark.trail; --i) {
        const auto [node, total, value] = trail_[i - 1];
        states_[node].total = total;
        values_[node] = value;
    }
    penalty_ = mark.penalty;
    more_broken_ = mark.broken;
    for (std::vector<Change>& changes : postponed_) changes.clear();
}

void Evaluator::commit() {
    for (Violation* const edited : edited_) edited->commit();
    edited_.clear();
    for (const Saved& saved : std::span(trail_).first(trail_size_)) {
        const int node = saved.node;
        if (filed_[node] == values_[node]) continue;
        if (is_demand(node)) file_demand(node);
        if (!members_.empty()) file_member({node, filed_[node], values_[node]});
        if (node < graph_.limit() && std::ssize(moved_) < graph_.limit()) moved_.push_back(node);
        filed_[node] = values_[node];
    }
    effort_ += trail_size_ / 2;
    trail_size_ = 0;
    penalty_ = 0;
    more_broken_ = 0;
}

void Evaluator::copy_inputs(std::vector<Value>& copy) {
    if (copy.empty() || std::ssize(moved_) == graph_.limit())
        copy.assign(filed_.begin(), filed_.begin() + graph_.limit());
    for (const int input : moved_) copy[input] = filed_[input];
    moved_.clear();
}

void Evaluator::change_role(int node, Role role) {
    states_[node].role = role;
    add(node, 0);
    settle(wiring_.stages[node]);
    commit();
}

void Evaluator::trust(int node) {
    trusted_.push_back(node);
    change_role(node, Role::trusted);
}

bool Evaluator::verify_trusted() {
    const auto broken =
        std::ranges::find_if(trusted_, [&](int node) { return violation(node).amount() > 0; });
    if (broken == trusted_.end()) return true;
    change_role(*broken, Role::queued);
    trusted_.erase(broken);
    return false;
}

void Evaluator::file_member(Change change) {
    for (const Wiring::Stage stage : Wiring::all_stages) {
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
