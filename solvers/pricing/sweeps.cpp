#include <cmath>
#include <numeric>

#include <bezzel/solvers/pricing/sweeps.hpp>

namespace bezzel::pricing {

namespace {

// Stiffnesses, in multiples of the problem's scale. Long cycles start softer and stiffer by turns.
// A soft start lets the small weights have their say.
constexpr double greedy = 200, last_stiffness = 2, first_stiffness = 0.008, softer = 0.004,
                 stiffer = 0.02;
constexpr double long_cycle = 200;
// The noise breaks ties, and early in a cycle shakes the rows. More would drown the small weights.
constexpr double least_noise = 0.001, early_noise = 0.003;

}  // namespace

Sweeps::Sweeps(std::shared_ptr<const Problem> problem, std::uint64_t seed)
    : problem_(std::move(problem)),
      random_(seed),
      prices_(*problem_),
      plans_(problem_->rows.size()),
      is_out_(plans_.size()),
      order_(plans_.size()),
      invalid_rows_(plans_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const Row& row : problem_->rows) {
        slots_ += static_cast<double>(row.costs.size());
        multipliers_.emplace_back(row.counters.size(), Multiplier{.change = problem_->scale / 100});
    }
    constexpr double coarsest = 30;  // beyond that, hardly any total falls just short
    for (const Tie& tie : problem_->ties)
        unit_ += (std::min(tie.unit, coarsest) - 1) / static_cast<double>(problem_->ties.size());
    prices_.set_stiffness(greedy, least_noise);
}

/// Threads that share few rows would mostly fill the same gaps, and those that share short ones
/// would mostly wait for each other.
bool Sweeps::admit() {
    constexpr std::size_t rows_each = 8, most_threads = 8;
    constexpr double fewest_slots = 200;  // in a row
    const std::scoped_lock lock(mutex_);
    if (threads_ == std::min(most_threads, std::max<std::size_t>(plans_.size() / rows_each, 1)) ||
        slots_ < fewest_slots * static_cast<double>(plans_.size()))
        return false;
    ++threads_;
    return true;
}

double Sweeps::hand_out(Job& job) {
    const std::scoped_lock lock(mutex_);
    do {
        if (next_ == order_.size()) {
            for (std::size_t i = order_.size() - 1; i > 0; --i)
                std::swap(order_[i], order_[random_.below(i + 1)]);
            next_ = 0;
        }
        job.row = order_[next_++];
    } while (is_out_[job.row]);
    is_out_[job.row] = true;
    job.plan = plans_[job.row];
    job.multipliers = multipliers_[job.row];
    prices_.quote(problem_->rows[job.row], random_, job.prices);
    return prices_.take_work();
}

double Sweeps::take_back(Job& job) {
    const std::scoped_lock lock(mutex_);
    is_out_[job.row] = false;
    std::swap(multipliers_[job.row], job.multipliers);
    adopt(job);
    job.ends_sweep = ++planned_ % plans_.size() == 0;
    job.ends_cycle = false;
    if (job.ends_sweep) end_sweep(job);
    return prices_.take_work();
}

void Sweeps::adopt(Job& job) {
    Plan& plan = plans_[job.row];
    const bool mends = job.plan.violation < plan.violation;
    const double saving =
        mends ? std::numeric_limits<double>::infinity() : plan.cost - job.plan.cost;
    if (job.plan.word == plan.word ||
        !prices_.change(problem_->rows[job.row], job.plan.word, saving))
        return;
    if (mends && job.plan.violation == 0) --invalid_rows_;
    cost_of_rows_ += job.plan.cost - plan.cost;
    std::swap(plan, job.plan);
    note_if_best();
}

void Sweeps::note_if_best() {
    const double cost = problem_->reading.constant + cost_of_rows_ + prices_.cost();
    if (invalid_rows_ > 0 || prices_.is_violated() || cost >= best_.cost) return;
    prices_.check_large_sides();
    if (prices_.is_violated()) return;
    best_.cost = cost;
    best_.symbols.assign(prices_.symbols().begin(), prices_.symbols().end());
}

Sweeps::Best Sweeps::take_best() {
    const std::scoped_lock lock(mutex_);
    return {std::exchange(best_.symbols, {}), best_.cost};
}

void Sweeps::look_below(double cost) {
    const std::scoped_lock lock(mutex_);
    if (best_.symbols.empty()) best_.cost = cost;
}

Sweeps::Duals Sweeps::duals() const {
    const std::scoped_lock lock(mutex_);
    return {prices_.usual_rates(), multipliers_};
}

void Sweeps::end_sweep(Job& job) {
    const bool is_settling = ++age_ > length_;
    prices_.adapt(is_settling);
    if (2 * age_ < length_) prices_.average(4 / std::max(length_, 8.0));
    if (age_ > length_ + 2) prices_.weigh_broken_limits_more();
    // A cycle that ends with a hard limit unmet gives no solution, so it settles for longer.
    if (age_ > length_ + (prices_.is_violated() ? 15 : 3)) {
        constexpr double second_length = 30, most_slots_in_it = 3e7;
        // Prices move slowly in a soft sweep, so it matters whether they start high or low.
        if (best_.cost >= std::exchange(cost_after_last_cycle_, best_.cost))
            keeps_prices_ = !keeps_prices_;
        if (!keeps_prices_) prices_.lower();
        age_ = 0;
        length_ = std::max(length_ * 2, std::min(second_length, most_slots_in_it / slots_));
        job.ends_cycle = cycles_++ > 0;
    }
    stiffen();
}

/// A tie of large amounts can lack a small part of one, so it needs to get stiffer.
void Sweeps::stiffen() {
    const double left = 1 - age_ / length_, coarse = unit_ * unit_;
    if (left <= 0) return prices_.set_stiffness(greedy * coarse, least_noise);
    const double first = length_ < long_cycle ? first_stiffness
                         : cycles_ % 2 == 0   ? softer
                                              : stiffer;
    prices_.set_stiffness(std::pow(first, left) * std::pow(last_stiffness * coarse, 1 - left),
                          least_noise + early_noise * left);
}

}  // namespace bezzel::pricing
