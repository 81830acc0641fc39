#include <algorithm>

#include <bezzel/csp/state.hpp>

namespace bezzel::kernel {

State::State(const Network& network, const Collector& collector, DeadlinePoll& poll)
    : network_(network),
      collector_(collector),
      poll_(poll),
      depth_of_(network.size(), nobody),
      assignment_(network.start()),
      tests_(network.size()),
      failures_(network.edges().size()),
      distinguishes_(network.size(), !model().projection() || collector.goal() == Goal::one) {
    for (int x = 0; x < network.size(); ++x) {
        alive_.emplace_back(network.values(x).size(), 1);
        size_.push_back(value_count(x));
    }
    for (const Edge& edge : network.edges()) open_.push_back(static_cast<int>(edge.vars.size()));
    for (const Var x : model().projection().value_or(Vars())) distinguishes_[x.index()] = true;
    if (collector.optimising()) cost_var_ = model().objective()->cost.index();
}

int State::last_open(const Link& link) const {
    if (link.other != nobody) return assigned(link.other) ? nobody : link.other;
    const auto is_open = [&](int x) { return !assigned(x); };
    const std::vector<int>& vars = network_.edges()[link.edge].vars;
    return open_[link.edge] == 1 ? *std::ranges::find_if(vars, is_open) : nobody;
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

void State::undo_to(int depth) {
    for (; std::ssize(path_) > depth; path_.pop_back()) {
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
    }
}

bool State::remove(int x, int value, int edge) {
    alive_[x][value] = 0;
    prunings_.push_back({x, value, edge});
    if (--size_[x] > 0) return true;
    if (edge != nobody) blame(edge);
    return false;
}

bool State::improves(int cost_value) const {
    const Var cost = model().objective()->cost;
    return cost.from_raw(network_.values(cost_var_)[cost_value]) <= collector_.cutoff();
}

int State::depth_after_solution() const {
    if (cost_var_ != nobody) return depth_of(cost_var_);
    int level = depth() - 1;
    while (level >= 0 && !distinguishes(var_at(level))) --level;
    return level;
}

}  // namespace bezzel::kernel
