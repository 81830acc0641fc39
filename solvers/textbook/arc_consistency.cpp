#include <bezzel/solvers/textbook/arc_consistency.hpp>

namespace bezzel::textbook {

ArcQueue::ArcQueue(State& state) : state_(state), arcs_(state.network().edges().size()) {
    for (const int x : state.network().unknowns()) {
        for (const Link& link : state.network().links(x)) arcs_[link.edge].push_back({x, &link});
        state.poll().tick(state.network().links(x).size());
    }
}

void ArcQueue::add(Arc& arc) {
    if (arc.queued || state_.assigned(arc.var)) return;
    arc.queued = true;
    queue_.push_back(&arc);
    if (revisions_ != nullptr) revisions_->back().queued.emplace_back(arc.var, arc.link->edge);
}

void ArcQueue::add_all() {
    for (const int x : state_.network().unknowns()) {
        for (const Link& link : state_.network().links(x))
            add(*std::ranges::find(arcs_[link.edge], x, &Arc::var));
    }
}

void ArcQueue::add_towards(int y, int by_edge) {
    for (const Link& link : state_.network().links(y)) {
        // What a binary constraint removed had no partner there, so it supported nothing there.
        if (link.edge == by_edge && link.other != nobody) continue;
        for (Arc& arc : arcs_[link.edge]) {
            if (arc.var != y) add(arc);
        }
    }
}

bool ArcQueue::revise_all() {
    while (!queue_.empty()) {
        if (!revise_next()) return false;
    }
    return true;
}

bool ArcQueue::revise_next() {
    Arc& arc = *queue_.front();
    queue_.pop_front();
    arc.queued = false;
    const bool put_off = !is_within_reach(arc);
    if (revisions_ != nullptr) {
        revisions_->push_back(
            {arc.var, arc.link->edge, put_off, state_.prunings().size(), state_.stats().checks});
    }
    if (put_off || !revise(arc)) return true;
    if (state_.size(arc.var) > 0) {
        add_towards(arc.var, arc.link->edge);
        return true;
    }
    for (; !queue_.empty(); queue_.pop_front()) queue_.front()->queued = false;
    return false;
}

/// Removes the values without support, and says whether there were any.
bool ArcQueue::revise(const Arc& arc) {
    const int before = state_.size(arc.var);
    for (int value = 0; value < state_.value_count(arc.var); ++value) {
        if (state_.has(arc.var, value) && !has_support(arc, value))
            state_.remove(arc.var, value, arc.link->edge);
    }
    return state_.size(arc.var) < before;
}

/// The tuples of a wide constraint grow exponentially, so it waits until they are few.
bool ArcQueue::is_within_reach(const Arc& arc) const {
    constexpr double most_tuples = 100'000;
    if (arc.link->other != nobody) return true;
    double others = 1;
    for (const Arc& sibling : arcs_[arc.link->edge]) {
        if (sibling.var != arc.var) others *= state_.size(sibling.var);
    }
    state_.poll().tick(arcs_[arc.link->edge].size());
    return others == 1 || others * state_.size(arc.var) <= most_tuples;
}

bool ArcQueue::has_support(const Arc& arc, int value) {
    const Link& link = *arc.link;
    if (const int y = link.other; y != nobody) {
        state_.poll().tick(state_.value_count(y));
        state_.suppose(arc.var, value);
        const Test test{link.edge, 0, link.table + value * link.row_size};
        for (int partner = 0; partner < state_.value_count(y); ++partner) {
            if (state_.has(y, partner) && state_.check(test, y, partner)) return true;
        }
        return false;
    }
    std::vector<int> open;  // at most 17 of them, or the arc would be out of reach
    for (const Arc& sibling : arcs_[link.edge]) {
        const int y = sibling.var;
        if (y == arc.var || state_.assigned(y)) continue;
        if (state_.size(y) > 1) {
            open.push_back(y);
            continue;
        }
        int only = 0;
        while (!state_.has(y, only)) ++only;
        state_.suppose(y, only);
    }
    state_.suppose(arc.var, value);
    return completes(link.edge, open, 0);
}

/// Can the variables of `open`, from position `next` on, take values that satisfy the edge?
bool ArcQueue::completes(int edge, const std::vector<int>& open, std::size_t next) {
    if (next == open.size()) return check_supposed(state_, edge);
    const int y = open[next];
    state_.poll().tick(state_.value_count(y));
    for (int value = 0; value < state_.value_count(y); ++value) {
        if (!state_.has(y, value)) continue;
        state_.suppose(y, value);
        if (completes(edge, open, next + 1)) return true;
    }
    return false;
}

/// Branch and bound: removes the costs that are no better than the best solution's.
bool MaintainedArcConsistency::demand_improvement() {
    const int cost = state().cost_var();
    if (cost == nobody || state().assigned(cost)) return true;
    const int before = state().size(cost);
    for (int value = 0; value < state().value_count(cost); ++value) {
        if (!state().has(cost, value) || state().improves(value)) continue;
        if (!state().remove(cost, value, nobody)) return false;
    }
    state().poll().tick(state().value_count(cost));
    if (state().size(cost) < before) arcs_.add_towards(cost);
    return true;
}

}  // namespace bezzel::textbook
