#include <cmath>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lp/budget.hpp>

namespace bezzel::lp {

namespace {

constexpr double lowest_odds = 0.02, highest_odds = 40;
constexpr double long_search = 2e7, first_solve = 50'000;  // in work

/// Clauses and circuits alone are for learning. With prices, they are covers and tours.
bool counts_as_a_sum(const Rule& rule, bool has_prices) {
    switch (rule.tag()) {
        case RuleKind::linear: return rule.as<LinearFields>().relation != Relation::not_equal;
        case RuleKind::element:
            return has_prices &&
                   std::ranges::all_of(rule.as<ElementFields>().array(), &Var::is_constant);
        case RuleKind::clause:
        case RuleKind::connected:
        case RuleKind::reachable:
        case RuleKind::acyclic:
        case RuleKind::forest:
        case RuleKind::subcircuit:
        case RuleKind::circuit: return has_prices;
        default: return false;
    }
}

}  // namespace

Budget::Budget(const Model& model, std::uint64_t work)
    : has_prices_(model.objective() && model.objective()->terms.size() > 1), booked_(work) {
    double in_sums = 0, in_links = 0;
    bool schedules = false;
    for (const Constraint& constraint : model.constraints()) {
        const auto length = static_cast<double>(constraint->scope().size());
        size_ += length;
        if (counts_as_a_sum(*constraint, has_prices_)) in_sums += length;
        if (constraint->tag() == RuleKind::or_gate && length == 2) in_links += length;
        schedules = schedules || constraint->get_if<Resource>() != nullptr;
        // Nothing is built until the share has paid for it, so an easy model never has one.
        credit_ -= (constraint->tag() == RuleKind::linear ? 10 : 40) * length;
    }
    credit_ -= first_solve;
    constexpr double most = 0.7;
    mostly_sums_ = !schedules && in_sums + in_links >= most * size_;
    is_linear_ = !schedules && has_prices_ && in_sums >= most * size_;
    patience_ = long_search / (mostly_sums_ ? 20 : has_prices_ && !schedules ? 4 : 1);
    review({});
}

void Budget::book(std::uint64_t work, bool relaxed) {
    const auto spent = static_cast<double>(work - std::exchange(booked_, work));
    (relaxed ? relaxed_work_ : other_work_) += spent;
    credit_ += relaxed ? -spent : odds_ * spent;
}

double Budget::earned_odds(const Evidence& evidence) const {
    double odds = 0;
    if (evidence.gap_closed) {
        // The odds are even where 85% is closed.
        const double closed = std::min(*evidence.gap_closed, 0.999);
        odds = std::min(std::pow(closed / (1 - closed), 3) / 180, 4 * highest_odds) *
               std::pow((evidence.with_its_reasons + 2) / (evidence.conflicts + 2), 2);
        // On a linear program, learning alone does no better however wide the gap.
        if (is_linear_) odds = std::max(odds, closed * closed);
    } else {
        odds = std::pow(evidence.refuted / (evidence.conflicts + 4), 2) * (mostly_sums_ ? 8 : 0.25);
    }
    // However tight it is, it is of no use if it hardly gets to a conflict.
    constexpr double tolerated_slowdown = 200;
    const double slowdown = relaxed_work_ / (evidence.conflicts + 10) /
                            ((other_work_ + 1) / (evidence.other_conflicts + 1));
    return odds * std::min(tolerated_slowdown / slowdown, 1.0);
}

/// The benefit of the doubt, until there is a bound to judge by. The better that bound, the longer
/// it lasts: for the first cuts and dives, and then for the first conflicts. Until then the gap
/// says as much about the best solution as about the relaxation.
double Budget::odds_on_trial(const Evidence& evidence) const {
    constexpr double poor = 0.2, promising = 0.5, first_conflicts = 20;
    const double closed =
        evidence.gap_closed.value_or(has_prices_ && !evidence.has_raised_bound ? 0 : promising);
    const bool promises = closed > promising;
    if (evidence.is_solved && closed < poor && !mostly_sums_) return 0;
    if (evidence.has_cut && evidence.has_dived &&
        (closed < promising || evidence.conflicts >= first_conflicts))
        return 0;
    // A linear program is tried at once. Another model first has its chance to turn out easy.
    const bool at_once = is_linear_ && (relaxed_work_ == 0 || evidence.has_raised_bound);
    const double odds =
        at_once ? 2 : (promises ? 2 : 0.5) * other_work_ / (other_work_ + patience_);
    return odds * std::min(std::pow((promises ? 4 : 1) * trial() / (relaxed_work_ + 1), 2), 1.0);
}

void Budget::review(const Evidence& evidence) {
    odds_ = std::clamp(std::max(earned_odds(evidence), odds_on_trial(evidence)), lowest_odds,
                       highest_odds);
}

void Budget::reward() { credit_ += relaxed_work_ - std::exchange(rewarded_until_, relaxed_work_); }

/// Stretches grow, because each one breaks off the search of the other kind.
void Budget::begin_stretch() {
    rewarded_until_ = relaxed_work_;
    stretch_end_ =
        relaxed_work_ + std::max({credit_, 2 * first_solve + 20 * size_, relaxed_work_ / 3});
}

bool Budget::is_stretch_over(bool amid_an_attempt) const {
    return relaxed_work_ >= stretch_end_ + (amid_an_attempt ? std::min(odds_, 1.0) * trial() : 0);
}

}  // namespace bezzel::lp
