#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/learning/partial_sums.hpp>
#include <bezzel/solvers/lp/driver.hpp>

namespace bezzel {

namespace {

bool extend_and_propagate(Engine& engine, const LearnerSetup& setup) {
    if (setup.extend) setup.extend(engine);
    return engine.propagate();
}

}  // namespace

Learner::Learner(Collector& collector, int style, ClauseExchange* exchange,
                 const LearnerSetup& setup)
    : Learner(collector, setup.partial_sums ? with_partial_sums(collector.model()) : std::nullopt,
              style, exchange, setup) {}

Learner::Learner(Collector& collector, const std::optional<Model>& split, int style,
                 ClauseExchange* exchange, const LearnerSetup& setup)
    : collector_(collector),
      engine_(split ? *split : collector.model(), true, collector.options().inference,
              collector.deadline()),
      store_(engine_.store()),
      consistent_(extend_and_propagate(engine_, setup)),
      guide_(engine_, collector, style,
             split ? split->variable_count() - collector.model().variable_count() : 0),
      analysis_(engine_),
      memory_(engine_, collector.options().clause_memory),
      style_(style),
      exchange_(exchange) {
    // Of several threads, every other one goes without.
    if (setup.relaxation && style % 2 == 0)
        relaxation_ =
            std::make_unique<lp::Driver>(engine_, collector, style, setup.relaxation_throughout);
    restart();
}

Learner::~Learner() = default;

Outcome Learner::run(std::uint64_t work) {
    for (const std::uint64_t end = engine_.work() + work;;) {
        if (store_.interrupted()) return Outcome::stopped;
        if (!consistent_ && store_.level() == 0) return Outcome::exhausted;
        if (engine_.work() >= end) return Outcome::paused;
        if (!consistent_) {
            learn_from_conflict();
            continue;
        }
        if (take_restart()) {
            ++stats_.restarts;
            restart();
            continue;
        }
        memory_.tidy();
        std::optional<Atom> decision = next_assumption();
        if (decision && store_.is_false(*decision)) {
            find_core(static_cast<int>(assumed_));
            return Outcome::exhausted;
        }
        if ((!decision || store_.level() == 0) && relax()) continue;
        if (!decision && relaxation_) decision = relaxation_->next();
        if (!decision) decision = guide_.next();
        if (decision) {
            ++stats_.nodes;
            consistent_ = engine_.decide(*decision);
        } else {
            if (!offer_fixed(collector_, store_)) return Outcome::stopped;
            after_solution();
        }
    }
}

/// Runs the relaxation, if it has anything new to say here.
bool Learner::relax() {
    const std::optional<bool> consistent = relaxation_ ? relaxation_->propagate() : std::nullopt;
    if (!consistent) return false;
    consistent_ = *consistent;
    if (consistent_ && store_.level() == 0) collector_.raise_bound(store_.min(engine_.cost()));
    return true;
}

void Learner::learn_from_conflict() {
    ++stats_.failures;
    const LearntClause& learnt = analysis_.learn();
    guide_.on_conflict(analysis_);
    if (relaxation_) relaxation_->on_conflict();
    for (Clause* clause : analysis_.clauses_involved()) memory_.touch(*clause);

    if (exchange_ != nullptr &&
        (learnt.atoms.size() <= 3 || (learnt.glue <= 2 && learnt.atoms.size() <= 8)))
        exchange_->publish(style_, learnt.atoms);

    guide_.backjump(learnt.level);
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

bool Learner::take_restart() {
    const bool outdone = collector_.cutoff() < cutoff_;
    if (relaxation_ && relaxation_->wants_restart(outdone)) return true;
    if (relaxation_ && relaxation_->is_on()) return false;
    return guide_.take_restart() || outdone;
}

void Learner::restart() {
    if (!consistent_) return;
    // They are all that remembers which parts of the relaxation's tree are done.
    if (relaxation_ && relaxation_->is_in_tree()) memory_.keep_reasons();
    if (relaxation_) relaxation_->end_stretch();
    guide_.backjump(0);
    if (collector_.cutoff() < cutoff_) follow_best();
    if (exchange_ != nullptr) {
        for (auto& clause : exchange_->news(style_, exchange_cursor_))
            engine_.add_clause(std::move(clause));
    }
    engine_.add_clause({engine_.cost() <= cutoff_});
    consistent_ = engine_.propagate();
    if (!consistent_) return;
    collector_.raise_bound(store_.min(engine_.cost()));
    if (relaxation_) relaxation_->begin_stretch();
}

void Learner::follow_best() {
    const std::vector<Value> best = collector_.best();
    cutoff_ = engine_.cost().from_raw(best[engine_.cost().index()]) - 1;
    std::vector<Value> target = with_helpers(best);
    if (relaxation_) relaxation_->on_solution(target, false);
    guide_.aim_at(std::move(target));
}

void Learner::aim_at(std::span<const Value> values) {
    if (store_.level() > 0) consistent_ = true;
    restart();
    if (consistent_) guide_.aim_at(with_helpers(values));
}

/// Propagating values of the model's variables gives the helpers theirs. Where that fails, they get
/// whatever values they have by then: it is only a target.
std::vector<Value> Learner::with_helpers(std::span<const Value> values) {
    store_.push_level();
    for (int i = 0; i < std::ssize(values); ++i)
        std::ignore = store_.enforce(Var::numbered(i) == values[i], Cause{});
    std::ignore = engine_.propagate();
    std::vector<Value> all = store_.values(store_.variable_count());
    std::ranges::copy(values, all.begin());
    store_.backtrack_to(0);
    return all;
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

void Learner::after_solution() {
    if (!collector_.optimising()) return forbid_solution();
    cutoff_ = store_.value(engine_.cost()) - 1;
    std::vector<Value> values = store_.values(store_.variable_count());
    if (relaxation_) relaxation_->on_solution(values, true);
    guide_.aim_at(std::move(values));
    restart();
}

/// Adds a permanent clause against this solution, so that listing never meets it again.
void Learner::forbid_solution() {
    const Model& model = collector_.model();
    std::vector<bool> wanted(model.variable_count(), !model.projection());
    for (const Var x : model.projection().value_or(Vars())) wanted[x.index()] = true;

    std::vector<std::pair<int, Atom>> differences;  // each with the level of its opposite
    for (int i = 0; i < model.variable_count(); ++i) {
        const Atom same = store_.normal(Var::numbered(i) == store_.lower(2 * i));
        const int event = wanted[i] ? store_.event_of(same) : at_root;
        if (event != at_root)
            differences.emplace_back(static_cast<int>(store_.trail()[event].level), !same);
    }
    std::ranges::stable_sort(differences, std::greater(), &std::pair<int, Atom>::first);
    std::vector<Atom> clause;
    for (const auto& difference : differences) clause.push_back(difference.second);
    if (clause.size() <= 1) {
        guide_.backjump(0);
        engine_.add_clause(clause);
    } else {
        guide_.backjump(differences[1].first - 1);  // both watched atoms are open again
        engine_.clauses().add(store_, clause);
    }
    consistent_ = engine_.propagate();
}

double Learner::explored() const { return relaxation_ ? relaxation_->progress() : 0; }

Stats Learner::stats() const {
    Stats stats = stats_;
    stats.solver = "learn";
    stats.propagations = engine_.propagations();
    return stats;
}

}  // namespace bezzel
