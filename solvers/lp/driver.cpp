#include <cmath>
#include <numeric>

#include <bezzel/solvers/lp/driver.hpp>
#include <bezzel/solvers/lp/linearise.hpp>

namespace bezzel::lp {

namespace {

constexpr std::uint64_t first_attempts = 3;  // at a solution, before the tree

/// Adds the decisions that give a column this value.
void add_fixing(const Column& column, Value value, std::vector<Atom>& atoms) {
    if (column.kind == Column::Kind::variable) atoms.push_back(column.var() == value);
    if (column.kind == Column::Kind::indicator)
        atoms.push_back(value == 1 ? column.atom : !column.atom);
}

Value value_in(const Column& column, std::span<const Value> values) {
    const Atom atom = column.atom;
    const Value value = values[atom.index()];
    if (column.kind == Column::Kind::variable) return value;
    return (atom.is_bound() ? value >= atom.value : value == atom.value) ? 1 : 0;
}

/// The first atom from `cursor` on that is open. Backtracking puts the cursor back.
std::optional<Atom> next_open(Store& store, std::span<const Atom> atoms, std::size_t& cursor) {
    std::size_t next = cursor;
    while (next < atoms.size() && (store.is_true(atoms[next]) || store.is_false(atoms[next])))
        ++next;
    if (next != cursor) store.set(cursor, next);
    return next < atoms.size() ? std::optional(atoms[next]) : std::nullopt;
}

}  // namespace

Driver::Driver(Engine& engine, const Collector& collector, int style, bool always)
    : engine_(engine),
      store_(engine.store()),
      collector_(collector),
      always_(always),
      random_(collector.options().seed + style),
      budget_(collector.model(), engine.work()) {}

// ---- Stretches ----

bool Driver::has_heuristics() const {
    return !collector_.options().fixed_search && collector_.goal() == Goal::one;
}

bool Driver::heuristics_are_due(double margin) const {
    constexpr double share = 0.25;  // of the tree's work
    return has_heuristics() &&
           heuristic_work_ * margin <=
               share * (tree_work_ + static_cast<double>(engine_.work() - stretch_start_));
}

bool Driver::wants_restart(bool outdone) {
    if (is_empty_) return false;
    budget_.book(engine_.work(), is_on());
    if (!is_on()) return budget_.is_urgent();
    const bool is_attempt = is_planned_ && mode_ != Mode::tree;
    if (!always_ && budget_.is_stretch_over(is_attempt)) return true;
    if (!is_planned_) return outdone;
    return mode_ == Mode::tree ? outdone || heuristics_are_due(1.5)
                               : conflicts_left_ == 0 || engine_.work() > attempt_end_;
}

void Driver::end_stretch() {
    if (!is_on() || !is_planned_) return;
    is_planned_ = false;
    (mode_ == Mode::tree ? tree_work_ : heuristic_work_) +=
        static_cast<double>(engine_.work() - stretch_start_);
    if (mode_ != Mode::tree) return;
    path_.clear();
    for (const Event& event : store_.trail()) {
        if (event.level > 0 && event.because == Cause::Kind::decision &&
            whole_at_ >= static_cast<int>(event.level))
            path_.push_back(event.atom());
    }
}

void Driver::begin_stretch() {
    budget_.book(engine_.work(), is_on());
    note_bound();
    const bool goes_on = is_on() && !budget_.is_stretch_over(false);
    if (!goes_on) {
        evidence_.gap_closed = gap_closed();
        evidence_.has_raised_bound = raised_ > 0;
        evidence_.has_cut = cutting_.has_finished_once();
        evidence_.has_dived = !has_heuristics() || attempts_ >= first_attempts;
        budget_.review(evidence_);
        mode_ = Mode::off;
        if (is_empty_ || (!always_ && !budget_.allows_a_stretch())) return;
        budget_.begin_stretch();
    }
    mode_ = Mode::tree;
    plan_.clear();
    planned_ = 0;
    whole_at_ = incomplete;
}

bool Driver::build() {
    Program program = linearise(collector_.model(), engine_, collector_.optimising());
    for (const Row& row : program.rows) store_.spend(30 + 4 * row.entries.size());
    is_empty_ = program.rows.empty();
    if (is_empty_) {
        mode_ = Mode::off;
        return false;
    }
    note_bound();
    relaxation_ = &engine_.add<Relaxation>(std::move(program));
    branching_.emplace(*relaxation_, store_);
    return true;
}

/// Credits the rise of the bound since the last call to the kind of stretch that this is.
void Driver::note_bound() {
    const Value bound = store_.root_min(engine_.cost());
    const auto rise = static_cast<double>(bound - std::exchange(bound_, bound));
    if (relaxation_ != nullptr) (is_on() ? raised_ : raised_without_) += rise;
}

std::optional<double> Driver::gap_closed() const {
    if (relaxation_ == nullptr || !collector_.optimising() || !collector_.has_solution())
        return std::nullopt;
    const Value left = std::max<Value>(collector_.cutoff() - bound_, 0);
    return raised_ / (raised_ + raised_without_ + static_cast<double>(left) + 1e-9);
}

double Driver::progress() const {
    if (budget_.odds() < 1) return 0;
    return evidence_.has_cut ? gap_closed().value_or(0) : 1;
}

void Driver::on_conflict() {
    if (!is_on() || relaxation_ == nullptr) {
        ++evidence_.other_conflicts;
        return;
    }
    const Relaxation::Counts before = std::exchange(counts_, relaxation_->counts());
    ++evidence_.conflicts;
    if (counts_.explanations > before.explanations) ++evidence_.with_its_reasons;
    if (counts_.refutations > before.refutations) ++evidence_.refuted;
    if (conflicts_left_ > 0) --conflicts_left_;
    after_conflict_ = true;
    whole_at_ = incomplete;
}

void Driver::on_solution(std::span<const Value> values, bool own) {
    best_.assign(values.begin(), values.end());
    if (!own || !is_on() || relaxation_ == nullptr) return;
    if (gap_closed() > 0.5) budget_.reward();
    // An attempt that succeeds is free, and makes up for half of the failures before it.
    if (mode_ != Mode::tree) {
        stretch_start_ = engine_.work();
        heuristic_work_ /= 2;
    }
}

// ---- Bounding ----

bool Driver::cut() {
    if (!relaxation_->is_solved()) return false;
    if (store_.level() > 0) return mode_ == Mode::tree && cutting_.at_node(*relaxation_);
    // A solution may settle most of the columns, which makes the cuts cheaper and better.
    const bool dives_first = has_heuristics() && attempts_ == 0 && !always_;
    return !dives_first && cutting_.at_root(*relaxation_);
}

std::optional<bool> Driver::propagate() {
    if (!is_on() || (relaxation_ == nullptr && !build())) return std::nullopt;
    if (store_.level() == 0) {
        relaxation_->simplify();
    } else if (whole_at_ < store_.level() || (mode_ == Mode::neighbourhood && !after_conflict_ &&
                                              next_open(store_, plan_, planned_))) {
        return std::nullopt;
    }
    if (!relaxation_->is_stale() && !cut()) return std::nullopt;
    const std::uint64_t refutations = relaxation_->counts().refutations;
    engine_.schedule(*relaxation_);
    const bool consistent = store_.keep_going() && engine_.propagate();
    if (relaxation_->is_solved()) evidence_.is_solved = true;
    const bool refuted = relaxation_->counts().refutations > refutations;
    if (refuted) cutting_.on_refutation();
    note_bound();
    if (relaxation_->is_solved() || (refuted && !best_.empty())) branching_->observe(refuted);
    return consistent;
}

// ---- Deciding ----

/// Chooses what to do below the root, now that the relaxation is solved there.
void Driver::plan() {
    is_planned_ = true;
    stretch_start_ = engine_.work();
    plan_.clear();
    planned_ = 0;
    if (!has_heuristics() || (!heuristics_are_due(1) && attempts_ >= first_attempts)) {
        mode_ = Mode::tree;
        plan_ = path_;
    } else if (attempts_++ % 8 == 0 || best_.empty() || !relaxation_->is_solved()) {
        mode_ = Mode::dive;
        conflicts_left_ = 10;
        attempt_end_ = UINT64_MAX;
    } else {
        mode_ = Mode::neighbourhood;
        conflicts_left_ = 30;
        attempt_end_ = engine_.work() + 100'000 +
                       static_cast<std::uint64_t>((tree_work_ + heuristic_work_) / 8);
        plan_neighbourhood();
    }
}

/// Keeps the values on which the relaxation and the best solution agree (Danna, Rothberg and Le
/// Pape, 2005), but for some that would cost the least to change. Those that would cost the most
/// are decided first, so that conflicts widen the neighbourhood at the other end.
void Driver::plan_neighbourhood() {
    std::vector<std::pair<double, int>> agreed, differing;
    const std::vector<Column>& columns = relaxation_->program().columns;
    for (const int column : relaxation_->columns()) {
        if (columns[column].kind == Column::Kind::auxiliary) continue;
        const auto value = static_cast<double>(value_in(columns[column], best_));
        if (const double distance = std::abs(relaxation_->value(column) - value); distance > 1e-4) {
            differing.emplace_back(std::min(distance, 1.0) + random_.fraction(), column);
            continue;
        }
        const auto [min, max] = relaxation_->bounds(column);
        const double cost =
            std::abs(relaxation_->reduced_cost(column)) * static_cast<double>(max - min);
        agreed.emplace_back(-(cost + 1e-9) * (0.2 + random_.fraction()), column);
    }
    std::ranges::sort(agreed);
    const std::size_t disagreed = relaxation_->columns().size() - agreed.size();
    agreed.resize(agreed.size() - std::min(agreed.size() / 2, random_.below(2 * disagreed + 1)));
    // Those that differ may be too many to search. Half of the time, the nearer ones are kept too.
    if (random_.below(2) == 0) {
        std::ranges::sort(differing);
        differing.resize(random_.below(3 * differing.size() / 4 + 1));
        agreed.insert(agreed.end(), differing.begin(), differing.end());
    }
    // Every other time it asks for half of the gap, so that the reduced costs fix far more.
    const Var cost = engine_.cost();
    if (attempts_ % 2 == 0)
        plan_.push_back(cost <= std::midpoint(store_.max(cost), store_.min(cost)));
    for (const auto& entry : agreed)
        add_fixing(columns[entry.second], value_in(columns[entry.second], best_), plan_);
    store_.spend(4 * agreed.size());
}

/// The point is whole, so the search takes all its values without solving again.
void Driver::plan_completion() {
    completion_.clear();
    for (const int column : relaxation_->columns()) {
        const auto [min, max] = relaxation_->bounds(column);
        const double value = std::clamp(relaxation_->value(column), static_cast<double>(min),
                                        static_cast<double>(max));
        if (min < max)
            add_fixing(relaxation_->program().columns[column], std::llround(value), completion_);
    }
    completed_ = 0;
    whole_at_ = store_.level();
}

/// On a large program, probing each new column would leave no time for the tree.
double Driver::probing_allowance() const {
    constexpr double at_first = 1e6, share = 0.5;
    return at_first + share * (tree_work_ + static_cast<double>(engine_.work() - stretch_start_));
}

std::optional<Atom> Driver::next() {
    if (!is_on() || relaxation_ == nullptr || collector_.options().fixed_search)
        return std::nullopt;
    if (!is_planned_) plan();
    after_conflict_ = false;
    if (whole_at_ >= store_.level()) {
        whole_at_ = incomplete;
        if (const std::optional<Atom> atom = next_open(store_, plan_, planned_)) return atom;
        if (!relaxation_->is_solved()) return std::nullopt;
        const std::optional<Atom> atom =
            mode_ == Mode::dive ? branching_->round(random_)
                                : branching_->split(mode_ == Mode::tree ? probing_allowance() : 0);
        if (atom) return atom;
        plan_completion();
    }
    return next_open(store_, completion_, completed_);
}

}  // namespace bezzel::lp
