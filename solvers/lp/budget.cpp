#include <cmath>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lp/budget.hpp>

namespace bezzel::lp {

namespace {

constexpr double lowest_odds = 0.03, highest_odds = 40;
constexpr double first_part = 0.25;  // of the trial

double trial_for(double size) { return std::min(500'000 + 200 * size, 2e7); }

/// Clauses and circuits alone are for learning. With prices, they are covers and tours.
bool counts_as_a_sum(const Rule& rule, bool has_prices) {
    switch (rule.tag()) {
        case RuleKind::linear: return rule.as<LinearFields>().relation != Relation::not_equal;
        case RuleKind::element:
            return has_prices &&
                   std::ranges::all_of(rule.as<ElementFields>().array(), &Var::is_constant);
        case RuleKind::or_gate: return rule.as<ClauseFields>().operands().size() == 1;
        case RuleKind::clause:
        case RuleKind::circuit: return has_prices;
        default: return false;
    }
}

}  // namespace

Budget::Budget(const Model& model, std::uint64_t work) : odds_(lowest_odds), booked_(work) {
    const bool has_sum_to_minimise = model.objective() && model.objective()->terms.size() > 1;
    double in_sums = 0;
    bool schedules = false;
    for (const Constraint& constraint : model.constraints()) {
        const auto length = static_cast<double>(constraint->scope().size());
        size_ += length;
        if (counts_as_a_sum(*constraint, has_sum_to_minimise)) in_sums += length;
        schedules = schedules || constraint->get_if<Resource>() != nullptr;
    }
    // Any model is first left to the search alone, so that an easy one never builds a relaxation.
    // One that is mostly sums waits a moment, and then gets a fair trial. Another waits until its
    // share has paid for the building.
    mostly_sums_ = !schedules && in_sums >= 0.7 * size_;
    credit_ = mostly_sums_ ? -(20'000 + 2 * size_) * odds_ : -(10'000 + 20 * size_);
    if (mostly_sums_) trial_end_ = grant_ = first_part * trial_for(size_);
}

void Budget::book(std::uint64_t work, bool relaxed) {
    const auto spent = static_cast<double>(work - std::exchange(booked_, work));
    (relaxed ? relaxed_work_ : other_work_) += spent;
    credit_ += relaxed ? -spent : odds_ * spent;
}

void Budget::review(const Evidence& evidence) {
    double odds = 0;
    if (evidence.gap_closed) {
        // The odds are even where 85% is closed.
        const double closed = std::min(*evidence.gap_closed, 0.999);
        odds = std::min(std::pow(closed / (1 - closed), 3) / 180, 4 * highest_odds) *
               std::pow((evidence.with_its_reasons + 2) / (evidence.conflicts + 2), 2);
    } else {
        odds = std::pow(evidence.refuted / (evidence.conflicts + 4), 2) * (mostly_sums_ ? 8 : 0.25);
    }
    // Until it has looked for solutions, the gap says as much about the best one as about it.
    if (evidence.is_opening && evidence.gap_closed > 0.25 &&
        relaxed_work_ < 10 * trial_for(size_)) {
        odds_ = std::clamp(odds, 1.0, highest_odds);
        return;
    }
    // However tight it is, it is of no use if it hardly gets to a conflict.
    constexpr double tolerated_slowdown = 200;
    const double slowdown = relaxed_work_ / (evidence.conflicts + 10) /
                            ((other_work_ + 1) / (evidence.other_conflicts + 1));
    odds_ =
        std::clamp(odds * std::min(tolerated_slowdown / slowdown, 1.0), lowest_odds, highest_odds);
}

void Budget::extend_trial() {
    if (!is_on_trial() || trial_end_ == trial_for(size_)) return;
    const double more = trial_for(size_) - trial_end_;
    credit_ += more;
    stretch_end_ += more;
    trial_end_ = trial_for(size_);
}

void Budget::end_trial() {
    if (!is_on_trial()) return;
    credit_ = 0;
    trial_end_ = stretch_end_ = relaxed_work_;
}

void Budget::reward() { credit_ += relaxed_work_ - std::exchange(rewarded_until_, relaxed_work_); }

/// Stretches grow, because each one breaks off the search of the other kind.
void Budget::begin_stretch() {
    credit_ += std::exchange(grant_, 0);
    rewarded_until_ = relaxed_work_;
    stretch_end_ = relaxed_work_ + std::max({credit_, 20'000 + 20 * size_, relaxed_work_ / 3});
}

}  // namespace bezzel::lp
