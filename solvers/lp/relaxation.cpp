// Solving and inferring. The rows are looked after in relaxation_rows.cpp.

#include <cmath>

#include <bezzel/solvers/lp/relaxation.hpp>

namespace bezzel::lp {

namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

}  // namespace

Relaxation::Relaxation(Engine& engine, Program program)
    : Propagator(Cost::heavy),
      store_(engine.store()),
      program_(std::move(program)),
      cost_(engine.cost()),
      objective_(program_, {}),
      bounds_(program_.columns.size()),
      point_(program_.columns.size()),
      proofs_(program_) {
    constexpr std::int64_t least_room = 50'000;
    room_for_cuts_ = least_room;
    pool_.reserve(program_.rows.size());
    for (Row& row : std::exchange(program_.rows, {})) {
        room_for_cuts_ += std::ssize(row.entries) / 2;
        if (row.equality) active_.push_back(static_cast<int>(pool_.size()));
        pool_.push_back({{program_, std::move(row)}});
    }
    rebuild();
}

void Relaxation::read_bounds() {
    for (const int column : columns_) {
        const Interval now = program_.columns[column].bounds(store_);
        Interval& before = bounds_[column];
        if (now.min == before.min && now.max == before.max) continue;
        constexpr double tolerance = 1e-6;
        if (now.min < before.min || now.max > before.max ||
            point_[column] < static_cast<double>(now.min) - tolerance ||
            point_[column] > static_cast<double>(now.max) + tolerance)
            state_ = State::stale;
        before = now;
        simplex_->set_bounds(column, now);
    }
    store_.spend(columns_.size() / 8);
}

bool Relaxation::is_stale() {
    read_bounds();
    return state_ == State::stale || store_.max(cost_) != highest_cost_;
}

bool Relaxation::is_fractional(int column) const {
    const double value = point_[column];
    return std::abs(value - std::rint(value)) > 1e-6 * simplex_->scale(column) &&
           value > static_cast<double>(bounds_[column].min) &&
           value < static_cast<double>(bounds_[column].max);
}

/// The objective above which the cost would be too high, with a margin for the simplex method.
double Relaxation::limit() const {
    if (program_.cost_weight == 0) return no_limit;
    const auto exact =
        static_cast<double>(Wide{program_.cost_weight} * store_.max(cost_) + objective_.bound);
    return exact + 0.01 + 1e-9 * std::abs(exact);
}

double Relaxation::as_cost(double objective) const {
    return (objective - static_cast<double>(objective_.bound)) /
           static_cast<double>(std::max<Value>(program_.cost_weight, 1));
}

/// Adds up the rows and propagates the sum. False on a conflict.
bool Relaxation::prove(std::span<const double> multipliers, double sign, bool with_objective) {
    std::vector<RowSum::Part> parts;
    std::size_t entries = 0;
    if (with_objective) parts.push_back({&objective_, 1});
    for (std::size_t position = 0; position < multipliers.size(); ++position) {
        const MeasuredRow& row = pool_[active_[position]].row;
        const double multiplier = sign * multipliers[position];
        if (multiplier > 0 || (multiplier < 0 && row.equality)) parts.push_back({&row, multiplier});
    }
    for (const RowSum::Part& part : parts) entries += part.row->entries.size();
    store_.spend(entries / 16 + columns_.size() / 2);
    const Row& sum = sums_.of(parts, 0x1p60);
    const Wide cost_weight = with_objective ? Wide{parts[0].whole} * program_.cost_weight : 0;
    return proofs_.propagate(store_, sum, cost_weight, cost_, bounds_);
}

/// Tries to prove what the simplex method claims. True if that gives a conflict.
bool Relaxation::refute() {
    if (program_.cost_weight != 0 && !prove(simplex_->duals(), 1, true)) return true;
    const std::vector<double> ray = simplex_->ray();
    return !prove(ray, 1, false) || !prove(ray, -1, false);
}

bool Relaxation::propagate(Store& store) {
    // A long solve comes in slices, between which the search can look at the clock.
    constexpr double slice = 500'000;
    const auto end = static_cast<double>(store.work()) + slice;
    read_bounds();
    state_ = State::stale;
    highest_cost_ = store.max(cost_);
    for (double highest = limit(); state_ == State::stale;) {
        const double work_left = end - static_cast<double>(store.work());
        if (work_left <= 0) break;
        const Simplex::Status status = simplex_->solve(highest, work_left);
        if (status == Simplex::Status::unfinished) break;
        if (status == Simplex::Status::optimal) {
            simplex_->read_point(point_);
            cost_at_point_ = as_cost(simplex_->objective());
            if (!take_in_violated_rows()) state_ = State::solved;
        } else if (status == Simplex::Status::refuted && refute()) {
            ++counts_.refutations;
            return false;
        } else if (std::exchange(highest, no_limit) == no_limit) {
            state_ = State::failed;
            return true;
        }
    }
    if (program_.cost_weight == 0 || prove(simplex_->duals(), 1, true)) return true;
    ++counts_.refutations;
    return false;
}

void Relaxation::explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) {
    ++counts_.explanations;
    proofs_.explain(past, wanted, data, reason);
}

std::optional<double> Relaxation::probe(int column, Interval bounds) {
    constexpr int pivots = 30;
    const Simplex::Probe result = simplex_->probe(column, bounds, limit(), pivots);
    return result.refuted ? std::nullopt : std::optional(as_cost(result.objective));
}

}  // namespace bezzel::lp
