#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

DepthFirst::DepthFirst(Collector& collector, VarOrder fallback)
    : collector_(collector),
      engine_(collector.model(), false, collector.options().inference, collector.deadline()),
      brancher_(engine_, collector, fallback),
      consistent_(engine_.propagate()) {
    if (consistent_) collector_.raise_bound(engine_.store().min(engine_.cost()));
}

/// Demands a better solution than the best so far, and propagates.
bool DepthFirst::propagate() {
    return engine_.store().set_max(engine_.cost(), collector_.cutoff()) && engine_.propagate();
}

bool DepthFirst::branch(Atom atom, bool distinguishes) {
    Store& store = engine_.store();
    // Under an objective the first value tried takes the longest, as it has the weakest bound.
    const bool halves = atom.is_bound() || collector_.optimising();
    const double share =
        share_ / (halves ? 2 : static_cast<double>(store.size(Var::of_side(atom.side))));
    Branch& branch = path_.emplace_back();
    branch.atom = atom;
    branch.distinguishes = distinguishes;
    branch.share_left_over = std::exchange(share_, share) - share;
    ++stats_.nodes;
    store.push_level();
    return store.enforce(atom) && propagate();
}

/// Once the model's own variables are fixed, the definitions tell at once what a search over the
/// helpers could take very long to.
bool DepthFirst::holds_by_definition() const {
    const Model& model = collector_.model();
    return !model.violation(engine_.store().values(model.variable_count()));
}

double DepthFirst::explored() const {
    double left = share_;
    for (const Branch& branch : path_) left += branch.share_left_over;
    return 1 - left;
}

void DepthFirst::restart_under(std::span<const Atom> atoms) {
    Store& store = engine_.store();
    store.backtrack_to(0);
    path_.clear();
    share_ = 1;
    consistent_ = engine_.propagate();
    if (!consistent_) return;
    store.push_level();  // so that nothing found under these atoms outlives them
    for (const Atom atom : atoms) consistent_ = consistent_ && store.enforce(atom);
    consistent_ = consistent_ && propagate();
}

Outcome DepthFirst::run(std::uint64_t work) {
    Store& store = engine_.store();
    for (const std::uint64_t end = engine_.work() + work; engine_.work() < end;) {
        if (store.interrupted()) return Outcome::stopped;
        if (!consistent_) {
            if (path_.empty()) return Outcome::exhausted;
            const Atom refuted = path_.back().atom;
            share_ = path_.back().share_left_over;
            path_.pop_back();
            store.backtrack_to(store.level() - 1);
            consistent_ = store.enforce(!refuted) && propagate();
        } else if (const auto decision = brancher_.next(); decision && !is_helper(decision->atom)) {
            consistent_ = branch(decision->atom, decision->distinguishes);
        } else if (decision && !holds_by_definition()) {
            consistent_ = false;
        } else {
            if (!offer_fixed(collector_, store)) return Outcome::stopped;
            for (; !path_.empty() && !path_.back().distinguishes; path_.pop_back()) {
                store.backtrack_to(store.level() - 1);
            }
            consistent_ = false;
            continue;
        }
        if (!consistent_) {
            ++stats_.failures;
            brancher_.on_conflict();
        }
    }
    return Outcome::paused;
}

Stats DepthFirst::stats() const {
    Stats stats = stats_;
    stats.solver = "store";
    stats.propagations = engine_.propagations();
    return stats;
}

}  // namespace bezzel
