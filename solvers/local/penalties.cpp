#include <cmath>

#include <bezzel/solvers/local/penalties.hpp>

namespace bezzel::local {

Penalties::Penalties(Walk& walk, double heat) : walk_(walk), highest_(1e6 * heat) {
    double terms = 0, changes = 0;
    for (const int demand : walk.demands) {
        const double step = walk.usual_step(demand);
        const Graph::Node& node = walk.graph.nodes[demand];
        const bool is_long = node.histogram >= 0 || node.form.terms.size() >= 8;
        const bool is_capacity = is_long && step > 1.5 && node.kind != Graph::Kind::equal;
        dues_.push_back({demand, 1 / step, 4 * heat / step, 0, is_capacity});
        if (is_capacity) terms += static_cast<double>(node.form.terms.size());
    }
    for (int input = 0; input < walk.graph.limit(); ++input)
        changes += static_cast<double>(std::min<Value>(walk.domain(input).size() - 1, 64));
    crowding_ = std::max(1.0, terms / (changes + 1));
}

bool Penalties::has_capacities() const { return std::ranges::any_of(dues_, &Dues::is_capacity); }

void Penalties::soften(double heat, double first_solution) {
    stiffening_ = std::clamp(stiffening_ + 4 * (first_solution - 0.5), 4.0, 16.0);
    for (Dues& dues : dues_) {
        if (dues.is_capacity) dues.penalty = 0.75 * heat * dues.unit / crowding_;
        charge(dues);
    }
}

void Penalties::adjust(double heat, double pace, double progress) {
    constexpr double quick_rise = 1.1;
    constexpr double jump = 2, slow_fall = 0.98, lowest = 5;  // for what is no capacity
    const double when_broken = progress >= 1 ? quick_rise : std::exp(stiffening_ * pace);
    const double when_kept = progress >= 1 ? 1 : std::exp(stiffening_ * pace / 4);
    const double price_step = progress < 0.5 ? 0.3 * heat * std::sqrt(pace) : 0;
    for (Dues& dues : dues_) {
        const bool is_broken = walk_.evaluator.value(dues.demand) > 0;
        if (dues.is_capacity) {
            const double excess = static_cast<double>(walk_.evaluator.total(dues.demand));
            dues.price += price_step * dues.unit * std::clamp(excess * dues.unit, -2.0, 2.0);
            dues.penalty *= is_broken ? when_broken : when_kept;
        } else {
            dues.penalty = is_broken
                               ? dues.penalty * jump
                               : std::max(dues.penalty * slow_fall, lowest * heat * dues.unit);
        }
        dues.penalty = std::min(dues.penalty, highest_);
        charge(dues);
    }
    walk_.effort += dues_.size() / 2;
}

/// The price is paid for all of the load, and for room that is left as far as the penalty goes.
/// So under a high penalty, nothing depends on a load that is within its capacity.
void Penalties::charge(Dues& dues) {
    Evaluator::Rates& rates = walk_.evaluator.rates(dues.demand);
    rates = {dues.penalty, dues.price};
    if (!dues.is_capacity || walk_.graph.nodes[dues.demand].kind != Graph::Kind::positive) return;
    dues.price = std::max(dues.price, 0.0);
    rates.total = std::max(dues.price - dues.penalty, 0.0);
    rates.broken = dues.price + dues.penalty - rates.total;
}

}  // namespace bezzel::local
