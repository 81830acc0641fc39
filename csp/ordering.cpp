#include <limits>

#include <bezzel/csp/ordering.hpp>

namespace bezzel {

std::vector<Phase> phases_for(const Model& model, const Options& options, VarOrder fallback) {
    std::vector<Phase> phases = model.phases();
    phases.push_back(
        {make_vars(model.variable_count(), [&](int i) { return model.var(i); }), fallback});
    if (model.objective()) {  // the cost follows from the rest, and is best when small
        const Var cost = model.objective()->cost;
        phases.back().vars[cost.index()] = 0;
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
      degree_(store_.variable_count()),
      conflicts_(store_.variable_count(), 1),
      random_(collector.options().seed) {
    const Model& model = collector.model();
    for (const Constraint& constraint : model.constraints()) {
        const Vars& scope = constraint->scope();
        for (const Var x : scope) degree_[x.index()] += static_cast<double>(scope.size()) - 1;
    }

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
    const auto helper = [&](int i) { return Var(2 * (first_helper + i), 0); };
    stages_.push_back({{make_vars(store_.variable_count() - first_helper, helper)},
                       collector.goal() == Goal::one});
}

void Brancher::add_stages(const std::vector<Phase>& phases, bool distinguishes,
                          const std::vector<bool>& wanted) {
    for (Phase phase : phases) {
        std::erase_if(phase.vars, [&](Var x) { return !wanted[x.index()] || store_.fixed(x); });
        if (!phase.vars.empty()) stages_.push_back({std::move(phase), distinguishes});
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
    for (Stage& stage : stages_) {
        if (const auto x = choose_variable(stage)) {
            last_decided_ = *x;
            return Decision{choose_value(*x, stage.phase.values), stage.distinguishes};
        }
    }
    return std::nullopt;
}

std::optional<Var> Brancher::choose_variable(Stage& stage) {
    const Vars& vars = stage.phase.vars;
    const VarOrder order = stage.phase.order;
    std::int64_t first = stage.first_open;
    while (first < std::ssize(vars) && store_.fixed(vars[first])) ++first;
    if (first != stage.first_open) store_.set(stage.first_open, first);
    if (first == std::ssize(vars)) return std::nullopt;
    if (order == VarOrder::input) return vars[first];

    // Looking at every variable at every node would make a huge, easy model take quadratic time.
    constexpr int most_candidates = 2048;
    int candidates_left = most_candidates;
    Var best;
    double best_score = std::numeric_limits<double>::infinity();
    for (const Var x : std::span(vars).subspan(first)) {
        if (store_.fixed(x)) continue;
        if (const double its_score = score(x, order); its_score < best_score) {
            best = x;
            best_score = its_score;
        }
        if (--candidates_left == 0 || (order == VarOrder::mrv && best_score == 2)) break;
    }
    store_.spend((most_candidates - candidates_left) / 4);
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
                left += static_cast<double>(store_.size(Var(2 * i, 0)));
        }
        store_.backtrack_to(store_.level() - 1);
        if (left > most_left) std::tie(best, most_left) = std::pair(v, left);
    }
    return best;
}

void Brancher::on_conflict() {
    const Conflict& conflict = store_.conflict();
    ++conflicts_[conflict.atom.index()];
    ++conflicts_[last_decided_.index()];
    constexpr std::size_t widest_to_blame = 8;  // a wide constraint says little about its variables
    if (conflict.source == Event::nobody ||
        engine_.watched_by(conflict.source).size() > widest_to_blame)
        return;
    for (const int index : engine_.watched_by(conflict.source)) ++conflicts_[index];
}

}  // namespace bezzel
