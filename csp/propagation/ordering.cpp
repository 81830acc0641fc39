#include <bezzel/csp/propagation/ordering.hpp>

namespace bezzel {

namespace {

bool is_vast(const Model& model, Var x) {
    if (x.index() >= model.variable_count()) return false;
    const Domain& declared = model.variable(x.index()).domain;
    return declared.max() - declared.min() > Domain::max_listed;
}

std::vector<double> degrees_in(const Model& model) {
    std::vector<double> degrees(model.variable_count());
    for (const Constraint& constraint : model.constraints()) {
        const Vars& scope = constraint->scope();
        for (const Var x : scope) degrees[x.index()] += static_cast<double>(scope.size()) - 1;
    }
    return degrees;
}

}  // namespace

std::vector<Phase> phases_for(const Model& model, const Options& options, VarOrder fallback) {
    std::vector<Phase> phases = model.phases();
    phases.push_back(
        {make_vars(model.variable_count(), [&](int i) { return model.var(i); }), fallback});
    if (model.objective()) {  // the cost follows from the rest, and is best when small
        const Var cost = model.objective()->cost;
        Vars& vars = phases.back().vars;
        if (options.values == ValueOrder::automatic && options.order == VarOrder::automatic) {
            // So each term starts at its cheap end.
            for (const auto& [coefficient, x] : model.objective()->terms)
                vars[x.index()] = coefficient < 0 ? -x : x;
        }
        vars[cost.index()] = 0;
        phases.push_back({{cost}});
    }
    for (Phase& phase : phases) {
        if (options.order != VarOrder::automatic) phase.order = options.order;
        if (options.values != ValueOrder::automatic) phase.values = options.values;
        if (phase.order == VarOrder::automatic) phase.order = fallback;
    }
    return phases;
}

Brancher::Brancher(Engine& engine, const Collector& collector, VarOrder fallback)
    : engine_(engine),
      store_(engine.store()),
      collector_(collector),
      ranking_(store_,
               [this](int stage, std::span<const Var> vars) { return best_of(stage, vars); }),
      conflicts_(store_.variable_count(), 1),
      random_(collector.options().seed) {
    const Model& model = collector.model();
    const bool projected = model.projection() && collector.goal() != Goal::one;
    std::vector<bool> wanted(store_.variable_count(), !projected);
    for (const Var x : model.projection().value_or(Vars())) wanted[x.index()] = true;
    std::vector<Phase> phases = phases_for(model, collector.options(), fallback);
    add_stages(phases, true, wanted);
    if (projected) {
        wanted.flip();
        add_stages(phases, false, wanted);
    }
    const int first_helper = model.variable_count();
    const auto helper = [&](int i) { return Var::numbered(first_helper + i); };
    stages_.push_back({{make_vars(store_.variable_count() - first_helper, helper)},
                       collector.goal() == Goal::one});
}

void Brancher::add_stages(const std::vector<Phase>& phases, bool distinguishes,
                          std::vector<bool> wanted) {
    constexpr std::size_t most_unranked = 256;
    for (Phase phase : phases) {
        std::erase_if(phase.vars, [&](Var x) {
            const bool is_new = wanted[x.index()];
            wanted[x.index()] = false;
            return !is_new || store_.fixed(x);
        });
        if (phase.vars.empty()) continue;
        const bool by_degree =
            phase.order == VarOrder::degree || phase.order == VarOrder::mrv_degree;
        if (by_degree && degree_.empty()) degree_ = degrees_in(collector_.model());
        const bool ranked = phase.order != VarOrder::input && phase.vars.size() > most_unranked;
        ranks_by_conflicts_ = ranks_by_conflicts_ || (ranked && phase.order == VarOrder::dom_wdeg);
        stages_.push_back({std::move(phase), distinguishes, ranked});
        if (ranked) ranking_.add(static_cast<int>(stages_.size()) - 1, stages_.back().phase.vars);
    }
}

std::optional<Atom> Brancher::next_hint() {
    const std::vector<Hint>& hints = collector_.model().hints();
    if (collector_.goal() != Goal::one || collector_.has_solution()) return std::nullopt;
    for (std::int64_t i = first_hint_; i < std::ssize(hints); ++i) {
        const Atom atom = hints[i].var == hints[i].value;
        if (store_.is_true(atom) || store_.is_false(atom)) continue;
        store_.set(first_hint_, i);
        return atom;
    }
    if (first_hint_ < std::ssize(hints)) store_.set(first_hint_, std::ssize(hints));
    return std::nullopt;
}

std::optional<Decision> Brancher::next() {
    if (const auto hint = next_hint()) return Decision{*hint, true};
    for (int number = static_cast<int>(first_stage_); number < std::ssize(stages_); ++number) {
        const std::optional<Var> x = choose_variable(number);
        if (!x) continue;
        if (number != first_stage_) store_.set(first_stage_, number);
        last_decided_ = *x;
        const Stage& stage = stages_[number];
        return Decision{choose_value(*x, stage.phase.values), stage.distinguishes};
    }
    return std::nullopt;
}

std::optional<Var> Brancher::choose_variable(int number) {
    Stage& stage = stages_[number];
    const Vars& vars = stage.phase.vars;
    std::int64_t first = stage.first_open;
    while (first < std::ssize(vars) && store_.fixed(vars[first])) ++first;
    if (first != stage.first_open) store_.set(stage.first_open, first);
    if (first == std::ssize(vars)) return std::nullopt;

    const VarOrder order = stage.phase.order;
    if (order == VarOrder::input ||
        (order == VarOrder::mrv && store_.two_valued(vars[first].index())))
        return vars[first];
    return stage.ranked ? ranking_.best() : best_of(number, std::span(vars).subspan(first)).var;
}

Candidate Brancher::best_of(int stage, std::span<const Var> vars) {
    const VarOrder order = stages_[stage].phase.order;
    Candidate best;
    int scored = 0;
    for (const Var x : vars) {
        if (store_.fixed(x)) continue;
        const double its_score = score(x, order);
        if (scored++ == 0 || its_score < best.score) best = {stage, its_score, x};
        if (order == VarOrder::mrv && its_score == 2) break;
    }
    store_.spend(scored / 4);
    return best;
}

/// The lowest score goes first.
inline double Brancher::score(Var x, VarOrder order) {
    const auto size = [&] { return static_cast<double>(store_.size(x)); };
    switch (order) {
        case VarOrder::mrv_degree: return size() + 1 / (2 + degree_[x.index()]);
        case VarOrder::degree: return -degree_[x.index()];
        case VarOrder::dom_wdeg: return size() / conflicts_[x.index()];
        case VarOrder::random: return random_.fraction();
        case VarOrder::smallest_min: return static_cast<double>(store_.min(x));
        case VarOrder::largest_max: return -static_cast<double>(store_.max(x));
        case VarOrder::largest_domain: return -size();
        case VarOrder::max_regret:
            return static_cast<double>(store_.min(x) - store_.next_value(x, store_.min(x) + 1));
        default: return size();
    }
}

Atom Brancher::choose_value(Var x, ValueOrder order) {
    const Value centre = store_.min(x) + (store_.max(x) - store_.min(x)) / 2;
    // Where values keep failing and there are too many to try, bisection meets them in the same
    // order.
    constexpr double patience = 64;
    if (conflicts_[x.index()] > patience && collector_.goal() == Goal::one &&
        is_vast(collector_.model(), x)) {
        if (order == ValueOrder::max) return x > centre;
        if (order == ValueOrder::min || order == ValueOrder::automatic) return x <= centre;
    }
    switch (order) {
        case ValueOrder::max: return x == store_.max(x);
        case ValueOrder::lower_half: return x <= centre;
        case ValueOrder::upper_half: return x > centre;
        case ValueOrder::lcv: return x == least_constraining_value(x);
        case ValueOrder::random:
            return x == store_.next_value(x, random_.between(store_.min(x), store_.max(x)));
        case ValueOrder::median: {
            Value v = store_.min(x);
            if (store_.size(x) > store_.max(x) - v || store_.size(x) > Domain::max_listed)
                return choose_value(x, ValueOrder::middle);
            for (Value skip = (store_.size(x) - 1) / 2; skip > 0; --skip)
                v = store_.next_value(x, v + 1);
            return x == v;
        }
        case ValueOrder::middle: {
            const Value above = store_.next_value(x, centre);
            const Value below = -store_.next_value(-x, -centre);
            return x == (centre - below <= above - centre ? below : above);
        }
        default: return x == store_.min(x);
    }
}

/// Tries each value, propagates, and counts the values that are left.
Value Brancher::least_constraining_value(Var x) {
    constexpr int most_tries = 1024;
    Value best = store_.min(x);
    double most_left = -1;
    Value v = best;
    for (int tries = 0; v <= store_.max(x) && tries < most_tries;
         ++tries, v = store_.next_value(x, v + 1)) {
        double left = 0;
        if (engine_.decide(x == v)) {
            for (int i = 0; i < collector_.model().variable_count(); ++i)
                left += static_cast<double>(store_.size(Var::numbered(i)));
        }
        store_.backtrack_to(store_.level() - 1);
        if (left > most_left) std::tie(best, most_left) = std::pair(v, left);
    }
    return best;
}

void Brancher::on_conflict() {
    const Conflict& conflict = store_.conflict();
    const auto blame = [&](int index) {
        ++conflicts_[index];
        if (ranks_by_conflicts_) ranking_.rescore(index);
    };
    blame(conflict.atom.index());
    blame(last_decided_.index());
    constexpr std::size_t widest_to_blame = 8;  // a wide constraint says little about its variables
    if (conflict.source == Event::nobody ||
        engine_.watched_by(conflict.source).size() > widest_to_blame)
        return;
    for (const int index : engine_.watched_by(conflict.source)) blame(index);
}

}  // namespace bezzel
