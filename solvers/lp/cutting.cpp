#include <bezzel/solvers/lp/cutting.hpp>

namespace bezzel::lp {

bool Cutting::at_root(Relaxation& relaxation) {
    awaits_review_ = false;
    const double cost = relaxation.cost();
    root_gap_ = relaxation.highest_cost() - std::max(cost, cost_before_drop_.value_or(cost));
    if (rounds_left_ == 0) {
        const bool are_weak = has_finished_once_ && gain_at_root_ < root_gap_ / 5;
        if (are_weak) {
            if (cost_before_drop_) return false;
            cost_before_drop_ = cost;
            relaxation.drop_all_cuts();
            return true;
        }
        if (std::exchange(cost_before_drop_, std::nullopt)) {
            columns_when_cut_ = SIZE_MAX;
            gain_at_root_ = 0;
        }
        const std::size_t columns = relaxation.columns().size();
        if (columns == 0 || columns > columns_when_cut_ / 2) return false;
        columns_when_cut_ = columns;
        constexpr int most_rounds = 30;
        rounds_left_ = most_rounds;
        idle_rounds_ = 0;
        first_cost_ = cost;
    } else {
        const bool idle = cost - cost_before_ <= 0.01 + 0.02 * (cost - first_cost_);
        gain_at_root_ += cost - cost_before_;
        idle_rounds_ = idle ? idle_rounds_ + 1 : 0;
    }
    cost_before_ = cost;
    if (--rounds_left_ > 0 && idle_rounds_ < 2 && relaxation.cut()) return true;
    rounds_left_ = 0;
    has_finished_once_ = true;
    relaxation.drop_slack_cuts();
    return true;
}

void Cutting::review_node(bool gained) {
    constexpr int shortest = 3, longest = 500;
    awaits_review_ = false;
    interval_ = std::clamp(gained ? interval_ / 2 : interval_ + interval_ / 2, shortest, longest);
    nodes_left_ = interval_;
}

void Cutting::on_refutation() {
    if (awaits_review_) review_node(true);
}

bool Cutting::at_node(Relaxation& relaxation) {
    const double cost = relaxation.cost();
    if (awaits_review_)
        review_node(cost - cost_before_ > 0.01 + 0.03 * (relaxation.highest_cost() - cost_before_));
    if (gain_at_root_ <= root_gap_ / 2 || --nodes_left_ > 0) return false;
    cost_before_ = cost;
    awaits_review_ = relaxation.cut();
    if (!awaits_review_) review_node(false);
    return awaits_review_;
}

}  // namespace bezzel::lp
