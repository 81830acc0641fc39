#include <algorithm>
#include <utility>

#include <bezzel/solvers/textbook/tracer.hpp>

namespace bezzel::textbook {

Step Tracer::step(Step::Kind kind, int back_to) const {
    Step step{.kind = kind, .depth = state_.depth(), .stats = state_.stats()};
    if (back_to != nobody) step.back_to = state_.model().var(state_.var_at(back_to));
    return step;
}

void Tracer::tell(const Step& step) const {
    if (options_.on_step) options_.on_step(step);
    state_.poll().tick(DeadlinePoll::per_rule * (1 + step.removed.size() + step.queued.size()));
}

Arc Tracer::arc(int x, int edge) const {
    const auto& [vars, pieces] = state_.network().edges()[edge];
    Arc arc{state_.model().var(x)};
    if (vars.size() == 2) arc.by.other = state_.model().var(vars[0] + vars[1] - x);
    if (pieces.size() == 1 || vars.size() > 2) arc.by.constraint = pieces[0].source;
    return arc;
}

/// An edge may hold several of the model's constraints, so this finds out which one is broken.
Culprit Tracer::cause(int x, int value, int edge) const {
    if (edge == nobody) return {Culprit::objective};
    const auto& [vars, pieces] = state_.network().edges()[edge];
    Culprit cause = arc(x, edge).by;
    cause.unsupported =
        std::ranges::any_of(vars, [&](int y) { return y != x && !state_.assigned(y); });
    if (pieces.size() > 1 && !cause.unsupported) {
        state_.suppose(x, value);
        const kernel::Piece* broken = state_.network().broken_piece(edge, state_.assignment());
        if (broken != nullptr) cause.constraint = broken->source;
    }
    return cause;
}

void Tracer::add_prunings(Step& step, std::size_t first, std::size_t end) const {
    for (const auto& [x, value, edge] : state_.prunings().subspan(first, end - first)) {
        const Var var = state_.model().var(x);
        step.removed.push_back({var, state_.network().values(x)[value], cause(x, value, edge)});
        if (state_.size(x) == 0 && end == state_.prunings().size()) step.emptied = var;
    }
}

void Tracer::add_conflict_set(Step& step, int x) const {
    if (conflict_sets_ == nullptr) return;
    Vars members;
    for (const int depth : (*conflict_sets_)[x])
        members.push_back(state_.model().var(state_.var_at(depth)));
    step.conflict_sets.push_back({state_.model().var(x), std::move(members)});
}

/// Tells the step and then each revision that followed, with the prunings shared out among them.
void Tracer::tell_with_revisions(Step step, std::size_t first) {
    revisions_.push_back(
        {.prunings_before = state_.prunings().size(), .checks_before = state_.stats().checks});
    for (std::size_t i = 0; i + 1 < revisions_.size(); ++i) {
        const Revision& revision = revisions_[i];
        const Revision& next = revisions_[i + 1];
        if (i > 0) {
            const auto [var, by] = arc(revision.var, revision.edge);
            step = this->step(Step::Kind::revise);
            step.var = var;
            step.cause = by;
            step.put_off = revision.put_off;
        }
        add_prunings(step, std::exchange(first, next.prunings_before), next.prunings_before);
        for (const auto& [x, edge] : revision.queued) step.queued.push_back(arc(x, edge));
        step.stats.checks = next.checks_before;
        tell(step);
    }
    revisions_.assign(1, {});
}

void Tracer::start() {
    if (!options_.on_step) return;
    const Network& network = state_.network();
    Step start = step(Step::Kind::start);
    for (const auto& [x, value, constraint, other] : network.removed()) {
        const Culprit culprit{constraint, state_.model().var(other)};
        if (x == 0) {
            start.cause = culprit;  // the constraint is about constants alone
        } else {
            start.removed.push_back({state_.model().var(x), value, culprit});
        }
    }
    if (network.emptied() != nobody) start.emptied = state_.model().var(network.emptied());
    for (int x = 1; x < network.size(); ++x) {
        if (network.is_given(x))
            start.given.emplace_back(state_.model().var(x), network.start()[x]);
    }
    tell(start);
}

void Tracer::prune(std::size_t first) {
    if (first < state_.prunings().size() || revisions_.size() > 1)
        tell_with_revisions(step(Step::Kind::prune), first);
}

void Tracer::settle() { tell(step(Step::Kind::prune)); }

void Tracer::reject(int x, int value, int edge) {
    Step rejected = step(Step::Kind::reject);
    rejected.var = state_.model().var(x);
    rejected.value = state_.network().values(x)[value];
    rejected.cause = cause(x, value, edge);
    add_conflict_set(rejected, x);
    tell(rejected);
}

void Tracer::assign(std::size_t first) {
    Step assigned = step(Step::Kind::assign);
    const int x = state_.var_at(--assigned.depth);
    assigned.var = state_.model().var(x);
    assigned.value = state_.assignment()[x];
    tell_with_revisions(std::move(assigned), first);
}

void Tracer::dead_end(int x, int back_to) {
    Step stuck = step(Step::Kind::dead_end, back_to);
    stuck.var = state_.model().var(x);
    add_conflict_set(stuck, x);
    if (stuck.back_to) add_conflict_set(stuck, stuck.back_to->index());
    tell(stuck);
}

void Tracer::solution(int back_to) {
    if (leaves_ == Leaves::solutions) tell(step(Step::Kind::solution, back_to));
}

void Tracer::tally(Count count, Count total) {
    Step counted = step(Step::Kind::tally);
    counted.count = count;
    counted.total = total;
    tell(counted);
}

}  // namespace bezzel::textbook
