#include <algorithm>

#include <bezzel/solvers/textbook/state.hpp>

namespace bezzel::textbook {

State::State(const Network& network, const Collector& collector, DeadlinePoll& poll)
    : network_(network),
      collector_(collector),
      poll_(poll),
      depth_of_(network.size(), nobody),
      assignment_(network.start()),
      tests_(network.size()),
      weights_(network.edges().size(), 1) {
    for (int x = 0; x < network.size(); ++x) {
        alive_.emplace_back(network.values(x).size(), 1);
        size_.push_back(value_count(x));
    }
    for (const Edge& edge : network.edges()) open_.push_back(static_cast<int>(edge.vars.size()));
    if (collector.optimising()) cost_var_ = model().objective()->cost.index();
}

int State::unassigned_on(int edge, int other_than) const {
    for (const int x : network_.edges()[edge].vars) {
        if (!assigned(x) && x != other_than) return x;
    }
    return nobody;
}

int State::last_open(const Link& link) const {
    if (link.other != nobody) return assigned(link.other) ? nobody : link.other;
    return open_[link.edge] == 1 ? unassigned_on(link.edge, nobody) : nobody;
}

void State::assign(int x, int value) {
    depth_of_[x] = depth();
    path_.push_back({x, value, prunings_.size()});
    suppose(x, value);
    for (const Link& link : network_.links(x)) {
        if (link.other == nobody) --open_[link.edge];
        if (const int y = last_open(link); y != nobody) tests_[y].emplace_back() = test_on(link, x);
    }
    poll_.tick(1 + network_.links(x).size());
}

void State::unassign_last() {
    const Assigned last = path_.back();
    for (const Link& link : network_.links(last.var)) {
        if (const int y = last_open(link); y != nobody) tests_[y].pop_back();
        if (link.other == nobody) ++open_[link.edge];
    }
    for (; prunings_.size() > last.prunings; prunings_.pop_back()) {
        alive_[prunings_.back().var][prunings_.back().value] = 1;
        ++size_[prunings_.back().var];
    }
    depth_of_[last.var] = nobody;
    path_.pop_back();
}

void State::undo_to(int depth) {
    while (std::ssize(path_) > depth) unassign_last();
}

bool State::remove(int x, int value, int edge) {
    alive_[x][value] = 0;
    prunings_.push_back({x, value, edge});
    if (--size_[x] > 0) return true;
    if (edge != nobody) blame(edge);
    return false;
}

bool State::check(const Link& link, int x, int a, int b) {
    if (link.table == nullptr) {
        suppose(x, a);
        suppose(link.other, b);
        return check(link.edge);
    }
    ++stats_.checks;
    return link.table[a * link.row_size + b] != 0;
}

bool State::improves(int cost_value) const {
    const Var cost = model().objective()->cost;
    return cost.from_raw(network_.values(cost_var_)[cost_value]) <= collector_.cutoff();
}

int State::position(int x, Value value) const {
    const std::vector<Value>& values = network_.values(x);
    return static_cast<int>(std::ranges::lower_bound(values, value) - values.begin());
}

std::optional<Value> State::value(Var x) const {
    model().require_own(x);
    if (!assigned(x.index()) && !network_.is_given(x.index())) return std::nullopt;
    return x.from_raw(assignment_[x.index()]);
}

bool State::is_left(int x, int value) const {
    if (!has(x, value)) return false;
    if (looks_ahead_ || assigned(x)) return true;
    poll_.tick(tests_[x].size());
    return std::ranges::all_of(tests_[x], [&](const Test& test) { return passes(test, x, value); });
}

std::vector<Value> State::remaining(Var x) const {
    model().require_own(x);
    std::vector<Value> values;
    for (int value = 0; value < value_count(x.index()); ++value) {
        if (is_left(x.index(), value))
            values.push_back(x.from_raw(network_.values(x.index())[value]));
    }
    if (x.is_negated()) std::ranges::reverse(values);
    poll_.tick(value_count(x.index()));
    return values;
}

int State::remaining_count(Var x) const {
    model().require_own(x);
    return looks_ahead_ ? size(x.index()) : static_cast<int>(remaining(x).size());
}

bool State::reaches_unassigned(const Link& link, int x) const {
    if (link.other != nobody) return !assigned(link.other);
    return open_[link.edge] > (assigned(x) ? 0 : 1);
}

int State::degree(Var x) const {
    model().require_own(x);
    const std::vector<Link>& links = network_.links(x.index());
    poll_.tick(links.size());
    return static_cast<int>(std::ranges::count_if(
        links, [&](const Link& link) { return reaches_unassigned(link, x.index()); }));
}

double State::weighted_degree(Var x) const {
    model().require_own(x);
    std::uint64_t total = 0;
    for (const Link& link : network_.links(x.index())) {
        if (reaches_unassigned(link, x.index())) total += weights_[link.edge];
    }
    poll_.tick(network_.links(x.index()).size());
    return static_cast<double>(total);
}

int State::rules_out(Var var, Value value) const {
    model().require_own(var);
    const int x = var.index();
    if (assigned(x) || network_.is_given(x) || !model().domain(var).contains(value)) return 0;
    int lost = 0;
    for (const Link& link : network_.links(x)) {
        if (link.other == nobody && open_[link.edge] != 2) continue;
        const int y = unassigned_on(link.edge, x);
        if (y == nobody) continue;
        assignment_[x] = var.to_raw(value);
        for (int b = 0; b < value_count(y); ++b) {
            if (is_left(y, b) && !passes({link.edge, 0, nullptr}, y, b)) ++lost;
        }
    }
    return lost;
}

}  // namespace bezzel::textbook
