#include <bezzel/solvers/learning/guide.hpp>

namespace bezzel {

namespace {

/// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman, 1993), from i = 1.
std::uint64_t luby(std::uint64_t i) {
    while (!std::has_single_bit(i + 1)) i -= std::bit_floor(i) - 1;
    return (i + 1) / 2;
}

constexpr std::uint64_t easy_solution = 50;  // conflicts
constexpr Value widest_copied = 64;  // a wider variable is a time or a total, and follows its phase

/// What each conflict leaves of the activity before it. A young search has little worth keeping.
double decay_after(std::uint64_t conflicts, const Style& style) {
    return std::min(style.decay, 0.85 + static_cast<double>(conflicts) / 200'000);
}

}  // namespace

Guide::Guide(Engine& engine, const Collector& collector, int style, int partial_sums)
    : store_(engine.store()),
      collector_(collector),
      cost_(engine.cost()),
      style_(Style::numbered(style)),
      partial_sums_{collector.model().variable_count(),
                    collector.model().variable_count() + partial_sums - 1},
      brancher_(engine, collector),
      activity_(store_),
      random_(collector.options().seed + style),
      target_(store_.variable_count()) {
    for (int i = 0; i < store_.variable_count(); ++i) {
        const Var x = Var::numbered(i);
        target_[i] = store_.min(x);
        if (store_.two_valued(i) && !store_.fixed(x))
            activity_.bump(x > store_.min(x), random_.fraction() / 1024);
    }
    if (const auto& objective =
            collector.model().objective()) {  // each term starts at its cheapest
        for (const auto& [coefficient, x] : objective->terms)
            target_[x.index()] = x.to_raw(coefficient > 0 ? store_.min(x) : store_.max(x));
    }
}

std::optional<Atom> Guide::next() {
    if (const auto hint = brancher_.next_hint()) return hint;
    if (const auto step = long_step()) return step;
    if (by_activity_) {
        if (const auto atom = activity_.best_open()) return towards_target(*atom);
    }
    const auto decision = brancher_.next();
    if (!decision) return std::nullopt;
    const Var x = Var::numbered(decision->atom.index());
    const bool copies_best =
        by_activity_ && has_best_ && store_.root_max(x) - store_.root_min(x) < widest_copied;
    return copies_best && store_.contains(x, target_[x.index()]) ? x == target_[x.index()]
                                                                 : decision->atom;
}

std::optional<Atom> Guide::long_step() const {
    if (step_ == 1) return std::nullopt;
    const Atom step = cost_ <= best_cost_ - step_;
    return store_.is_true(step) || store_.is_false(step) ? std::nullopt : std::optional(step);
}

/// The decision to make for the most active atom. Ruling out one value of many achieves little, so
/// an equality makes its variable take a value.
Atom Guide::towards_target(Atom atom) const {
    const Var x = Var::of_side(atom.side);
    const Value value = x.from_raw(target_[atom.index()]);
    if (!atom.is_bound()) return x == (store_.contains(x, value) ? value : atom.value);
    if (!has_best_ && !store_.two_valued(atom.index())) return atom;
    return value >= atom.value ? atom : !atom;
}

void Guide::on_conflict(const Analysis& analysis) {
    ++conflicts_;
    if (!by_activity_) ++conflicts_by_phases_;
    brancher_.on_conflict();
    if (collector_.options().fixed_search) return;
    const bool is_gaining = has_best_ && conflicts_ < 2 * last_solution_;
    const bool bumps_all = style_.decides_partial_sums && !is_gaining;
    for (const Atom atom : analysis.atoms_involved()) {
        if (bumps_all || atom.index() < partial_sums_.min || atom.index() > partial_sums_.max)
            activity_.bump(atom);
    }
    activity_.decay(decay_after(conflicts_, style_));
}

void Guide::backjump(int level) {
    const std::span<const Event> trail = store_.trail();
    const bool wanders = !has_best_ || !style_.keeps_to_best;
    for (auto event = trail.rbegin();
         wanders && event != trail.rend() && static_cast<int>(event->level) > level; ++event) {
        const Var x = Var::of_side(event->side & ~1);
        if (store_.fixed(x)) target_[x.index()] = store_.value(x);
    }
    store_.backtrack_to(level);
    activity_.reopen();
    if (level == 0 && std::exchange(rephases_, false)) rephase();
}

void Guide::rephase() {
    for (int i = 0; i < std::ssize(target_); ++i) {
        const Var x = Var::numbered(i);
        target_[i] = store_.next_value(x, random_.between(store_.min(x), store_.max(x)));
    }
    store_.spend(target_.size() / 2);
}

bool Guide::take_restart() {
    if (conflicts_ - last_restart_ < style_.restart_unit * luby(restarts_ + 1)) return false;
    ++restarts_;
    last_restart_ = conflicts_;
    step_ = std::max<Value>(step_ / 4, 1);
    constexpr std::uint64_t restarts_to_rephase = 8;
    rephases_ = !has_best_ && restarts_ % restarts_to_rephase == 0;
    const bool guided =
        !collector_.model().phases().empty() || collector_.options().order != VarOrder::automatic;
    const bool phases_due = guided && static_cast<double>(conflicts_by_phases_) <
                                          style_.phases_share * static_cast<double>(conflicts_);
    by_activity_ = !collector_.options().fixed_search && !phases_due;
    return true;
}

void Guide::aim_at(std::vector<Value> values) {
    target_ = std::move(values);
    best_cost_ = cost_.from_raw(target_[cost_.index()]);

    const Value gap = best_cost_ - store_.root_min(cost_);
    if (has_best_ && conflicts_ - last_solution_ < easy_solution &&
        !collector_.options().fixed_search)
        step_ *= 2;
    step_ = std::max<Value>(std::min(step_, gap / 4), 1);
    last_solution_ = conflicts_;
    has_best_ = true;
}

}  // namespace bezzel
