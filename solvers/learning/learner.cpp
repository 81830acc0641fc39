#include <bezzel/solvers/learning/learner.hpp>

namespace bezzel {

namespace {

/// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman, 1993), from i = 1.
std::uint64_t luby(std::uint64_t i) {
    while (!std::has_single_bit(i + 1)) i -= std::bit_floor(i) - 1;
    return (i + 1) / 2;
}

constexpr std::uint64_t restart_unit = 100;

}  // namespace

Learner::Learner(Collector& collector, int style, ClauseExchange* exchange)
    : collector_(collector),
      engine_(collector.model(), true, collector.options().inference, collector.deadline()),
      store_(engine_.store()),
      consistent_(engine_.propagate()),
      brancher_(engine_, collector),
      analysis_(engine_),
      activity_(store_),
      memory_(engine_, collector.options().clause_memory),
      style_(style),
      exchange_(exchange),
      target_(store_.variable_count()),
      target_cutoff_(4 * max_value),
      next_restart_(restart_unit) {
    for (int i = 0; i < store_.variable_count(); ++i) target_[i] = store_.lower(2 * i);
    restart();
}

Outcome Learner::run(std::uint64_t work) {
    for (const std::uint64_t end = engine_.work() + work;;) {
        if (store_.interrupted()) return Outcome::stopped;
        if (!consistent_) {
            if (store_.level() == 0) return Outcome::exhausted;
            learn_from_conflict();
            continue;
        }
        if (engine_.work() >= end) return Outcome::paused;
        if (stats_.failures >= next_restart_ || collector_.cutoff() < target_cutoff_) {
            restart();
            continue;
        }
        memory_.tidy();
        std::optional<Atom> decision = next_assumption();
        if (decision && store_.is_false(*decision)) {
            find_core(static_cast<int>(assumed_));
            return Outcome::exhausted;
        }
        if (!decision) decision = next_decision();
        if (decision) {
            ++stats_.nodes;
            consistent_ = engine_.decide(*decision);
        } else {
            if (!collector_.offer(store_)) return Outcome::stopped;
            after_solution();
        }
    }
}

void Learner::learn_from_conflict() {
    ++stats_.failures;
    brancher_.on_conflict();
    const LearntClause& learnt = analysis_.learn();
    for (const Atom atom : analysis_.atoms_involved()) activity_.bump(atom);
    for (Clause* clause : analysis_.clauses_involved()) memory_.touch(*clause);
    activity_.decay(0.95);

    if (exchange_ != nullptr &&
        (learnt.atoms.size() <= 3 || (learnt.glue <= 2 && learnt.atoms.size() <= 8)))
        exchange_->publish(style_, learnt.atoms);

    backjump(learnt.level);
    if (learnt.atoms.size() <= 1) {
        engine_.add_clause(learnt.atoms);
        consistent_ = engine_.propagate();
        return;
    }
    Clause* clause = memory_.remember(learnt.atoms, learnt.glue);
    const Atom forced = learnt.atoms[0];
    consistent_ = (clause != nullptr ? store_.enforce(forced, clause->as_cause())
                                     : store_.enforce(forced, !learnt.atoms[1])) &&
                  engine_.propagate();
}

/// Until there is a best solution to aim at, each variable aims at the value that it last had.
void Learner::backjump(int level) {
    const std::span<const Event> trail = store_.trail();
    for (auto event = trail.rbegin();
         !has_best_ && event != trail.rend() && static_cast<int>(event->level) > level; ++event) {
        const Var x(event->side & ~1, 0);
        if (store_.fixed(x)) target_[x.index()] = store_.value(x);
    }
    store_.backtrack_to(level);
    activity_.reopen();
}

void Learner::restart() {
    if (!consistent_) return;
    backjump(0);
    if (stats_.failures >= next_restart_) {
        next_restart_ = stats_.failures + restart_unit * luby(++stats_.restarts);
        const bool guided = !collector_.model().phases().empty() ||
                            collector_.options().order != VarOrder::automatic;
        by_activity_ = !collector_.options().fixed_search && (!guided || stats_.restarts % 4 != 0);
    }
    if (collector_.cutoff() < target_cutoff_) follow_best();
    if (exchange_ != nullptr) {
        for (auto& clause : exchange_->news(style_, exchange_cursor_))
            engine_.add_clause(std::move(clause));
    }
    engine_.add_clause({engine_.cost() <= target_cutoff_});
    consistent_ = engine_.propagate();
    if (consistent_) collector_.raise_bound(store_.min(engine_.cost()));
}

/// Aims at a solution that another search found. Propagating it gives the helpers their values.
void Learner::follow_best() {
    const std::vector<Value> best = collector_.best();
    target_cutoff_ = engine_.cost().from_raw(best[engine_.cost().index()]) - 1;
    store_.push_level();
    bool possible = true;
    for (int i = 0; i < std::ssize(best); ++i)
        possible = possible && store_.enforce(Var(2 * i, 0) == best[i], Cause{});
    if (engine_.propagate() && possible) {
        for (int i = 0; i < store_.variable_count(); ++i) target_[i] = store_.lower(2 * i);
    }
    std::ranges::copy(best, target_.begin());
    has_best_ = true;
    store_.backtrack_to(0);
}

void Learner::assume(std::vector<Atom> atoms) {
    if (store_.level() > 0) consistent_ = true;
    restart();
    assumptions_ = std::move(atoms);
    for (Atom& atom : assumptions_) atom = store_.normal(atom);
    assumed_ = 0;
    core_.clear();
}

std::optional<Atom> Learner::next_assumption() {
    std::int64_t next = assumed_;
    while (next < std::ssize(assumptions_) && store_.is_true(assumptions_[next])) ++next;
    if (next != assumed_) store_.set(assumed_, next);
    if (next == std::ssize(assumptions_)) return std::nullopt;
    return assumptions_[next];
}

void Learner::find_core(int refuted) {
    core_ = {refuted};
    std::vector<Atom> decisions = analysis_.decisions_behind(!assumptions_[refuted]);
    // They come latest first, and each is one of the assumptions.
    for (int i = refuted - 1, next = 0; i >= 0 && next < std::ssize(decisions); --i) {
        if (!assumptions_[i].same_as(decisions[next])) continue;
        core_.push_back(i);
        ++next;
    }
}

std::optional<Atom> Learner::next_decision() {
    if (const auto hint = brancher_.next_hint()) return hint;
    if (by_activity_) {
        if (const auto atom = activity_.best_open()) return towards_target(*atom);
    }
    const auto decision = brancher_.next();
    if (!decision) return std::nullopt;
    return by_activity_ && has_best_ ? towards_target(decision->atom) : decision->atom;
}

/// `atom` or its negation, whichever the target value satisfies.
Atom Learner::towards_target(Atom atom) const {
    if (!has_best_ && !store_.two_valued(atom.index())) return atom;
    const Value value = Var(atom.side, 0).from_raw(target_[atom.index()]);
    const bool holds = atom.is_bound() ? value >= atom.value
                                       : (value == atom.value) == (atom.op == Atom::Op::equal);
    return holds ? atom : !atom;
}

void Learner::after_solution() {
    if (!collector_.optimising()) return forbid_solution();
    for (int i = 0; i < store_.variable_count(); ++i) target_[i] = store_.lower(2 * i);
    target_cutoff_ = store_.value(engine_.cost()) - 1;
    has_best_ = true;
    restart();
}

/// Adds a permanent clause against this solution, so that listing never meets it again.
void Learner::forbid_solution() {
    const Model& model = collector_.model();
    std::vector<bool> wanted(model.variable_count(), !model.projection());
    for (const Var x : model.projection().value_or(Vars())) wanted[x.index()] = true;

    std::vector<std::pair<int, Atom>> differences;  // each with the level of its opposite
    for (int i = 0; i < model.variable_count(); ++i) {
        const Atom same = store_.normal(Var(2 * i, 0) == store_.lower(2 * i));
        const int event = wanted[i] ? store_.event_of(same) : at_root;
        if (event != at_root)
            differences.emplace_back(static_cast<int>(store_.trail()[event].level), !same);
    }
    std::ranges::stable_sort(differences, std::greater(), &std::pair<int, Atom>::first);
    std::vector<Atom> clause;
    for (const auto& difference : differences) clause.push_back(difference.second);
    if (clause.size() <= 1) {
        backjump(0);
        engine_.add_clause(clause);
    } else {
        backjump(differences[1].first - 1);  // both watched atoms are open again
        engine_.clauses().add(store_, clause);
    }
    consistent_ = engine_.propagate();
}

Stats Learner::stats() const {
    Stats stats = stats_;
    stats.solver = "learn";
    stats.propagations = engine_.work();
    return stats;
}

}  // namespace bezzel
