#include <cmath>

#include <bezzel/solvers/pricing/planner.hpp>

namespace bezzel::pricing {

namespace {

/// The most combinations of counts that the table tells apart.
constexpr int usual_budget = 200, large_budget = 2000;
/// How many steps a count may stray from the present plan's. A tight row has patterns that no
/// series of small changes reaches, so now and then the bands are wide.
constexpr int usual_leeway = 2, bold_leeway = 14, bold_budget = 1000, plans_per_bold_one = 10;
/// A counter over a short stretch, such as a week, is always left to the beam, which is then wider.
constexpr std::size_t usual_beam = 4, wide_beam = 24;
/// What it costs to pass a hard limit: from a valid plan too much, and else so many times the
/// scale.
constexpr double prohibitive = 1e22, repair_weight = 200;
constexpr double work_of_a_plan = 20, work_of_a_block = 0.014, work_of_an_arc = 0.15;

}  // namespace

void Multiplier::push(int towards, double scale) {
    if (towards == 0) return;
    const double least = std::min(scale / 2000, 0.05);
    change = std::clamp(change * (towards == direction ? 1.4 : 0.5), least, 1000 * scale);
    direction = towards;
    rate = std::clamp(rate + towards * change, -1e4 * scale, 1e4 * scale);
}

void Planner::turn_to(Job& job) {
    row_ = &problem_.rows[job.row];
    prices_ = job.prices;
    own_ = job.multipliers;
    work_ += work_of_a_plan + row_->size();
    has_brief_counter_ =
        std::ranges::any_of(row_->counters, [&](const Counter& one) { return is_brief(one); });
}

void Planner::assess(Plan& plan) const {
    plan.counts.assign(row_->counters.size(), 0);
    plan.cost = plan.violation = 0;
    const bool is_accepted =
        walk(problem_, *row_, plan.word, [&](int, int slot, const Effect& effect) {
            plan.cost += row_->costs[slot] + effect.cost;
            for (const auto [counter, amount] : row_->counts[slot]) plan.counts[counter] += amount;
            for (const auto [counter, amount] : effect.counts) plan.counts[counter] += amount;
        });
    for (std::size_t i = 0; i < plan.counts.size(); ++i) {
        const Counter& counter = row_->counters[i];
        plan.cost += counter.penalty.cost(plan.counts[i]);
        plan.violation += static_cast<double>(counter.penalty.violation(plan.counts[i]));
    }
    if (!is_accepted || std::isinf(plan.cost)) plan.violation = Plan::rejected;
}

double Planner::priced(const Plan& plan) const {
    double cost = plan.cost;
    for (int position = 0; position < row_->size(); ++position) {
        const int slot = row_->slot(position, plan.word[position]);
        cost += prices_[slot] - row_->costs[slot];
    }
    return cost;
}

/// A multiplier does worst for a counter that is held from both sides, or that one symbol cannot
/// change. After those come the dearest. One that is far from any limit is not worth the room.
void Planner::make_wishes(const Plan& plan, int leeway, double pull) {
    wishes_.clear();
    std::vector<std::tuple<int, double, int>> ranked;
    for (int i = 0; i < std::ssize(row_->counters); ++i) {
        const Counter& counter = row_->counters[i];
        if (is_brief(counter)) continue;
        const auto is_worse_at = [&](Value count, Value than) {
            count = std::clamp<Value>(count, 0, counter.most);
            return counter.penalty.violation(count) != counter.penalty.violation(than) ||
                   counter.penalty.cost(count) != counter.penalty.cost(than);
        };
        const Value best = counter.penalty.cheapest(0).total;
        const int rank = is_worse_at(0, best) && is_worse_at(counter.most, best) ? 0
                         : counter.has_states                                    ? 1
                                                                                 : 2;
        if (leeway > 0 && rank == 2 && own_[i].rate == 0) {
            const Value count = plan.counts[i], reach = Value{leeway} * counter.largest;
            if (!is_worse_at(count - reach, count) && !is_worse_at(count + reach, count)) continue;
        }
        ranked.emplace_back(rank, rank < 2 ? -counter.most : -std::abs(own_[i].rate), i);
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, urgency, i] : ranked) {
        const Counter& counter = row_->counters[i];
        if (leeway == 0) {
            wishes_.push_back({i, 0, 0});
            continue;
        }
        const bool is_sparse = counter.has_states || 2 * counter.cells < row_->size();
        const auto [least, most] = counter.penalty.allowed();
        const auto lack =
            static_cast<double>(std::clamp<Value>(plan.counts[i], least, most) - plan.counts[i]);
        wishes_.push_back({i, counter.largest * (is_sparse ? (leeway + 3) / 4 : leeway),
                           static_cast<int>(pull * lack)});
    }
}

CostTable::Request Planner::fill_table(const Plan& plan, int budget, double broken) {
    rates_.clear();
    for (std::size_t i = 0; i < own_.size(); ++i)
        rates_.push_back(own_[i].rate / row_->counters[i].largest);
    const CostTable::Request request{*row_, prices_, rates_, wishes_, plan.word, budget, broken};
    work_ += work_of_a_block * static_cast<double>(table_.fill(request));
    return request;
}

/// Takes the cheapest path through the table.
bool Planner::follow_table(Plan& plan) const {
    plan.word.resize(row_->size());
    Value state = 0;
    for (int position = 0, index = table_.origin(); position < row_->size(); ++position) {
        const Stage& stage = *row_->stages[position];
        float least = no_way / 2;
        int best_shift = 0;
        for (int symbol = 0; symbol < stage.symbols; ++symbol) {
            const auto [next, effect] = stage.arc(state, symbol);
            if (next == no_state) continue;
            const auto [cost, shift] = table_.move(row_->slot(position, symbol), effect);
            if (cost >= no_way) continue;
            const float total = cost + table_.to_go(position + 1, next, index + shift);
            if (total < least) least = total, best_shift = shift, plan.word[position] = symbol;
        }
        if (least >= no_way / 2) return false;
        index += best_shift;
        state = stage.arc(state, plan.word[position]).next;
    }
    assess(plan);
    return true;
}

/// A multiplier rises if one step fewer would lower the counter's penalty by more, and falls in the
/// opposite case. So it fades where the counter does not care.
void Planner::adjust_multipliers(const CostTable::Request& request, const Plan& found) {
    for (int i = 0; i < std::ssize(own_); ++i) {
        if (table_.tells_apart(i)) continue;
        const Counter& counter = row_->counters[i];
        const int count = found.counts[i];
        const double here = request.penalty(i, count), rate = own_[i].rate;
        const bool too_high =
            count > 0 && here - request.penalty(i, std::max(count - counter.largest, 0)) > rate;
        const bool too_low =
            count < counter.most &&
            request.penalty(i, std::min(count + counter.largest, counter.most)) - here < rate;
        own_[i].push(too_high ? 1 : too_low ? -1 : 0, problem_.scale);
        if (here == counter.penalty.least(0) && rate * own_[i].rate < 0) own_[i].rate = 0;
    }
}

/// Keeps the result unless it is worse. False if the table has no path.
bool Planner::replan(Plan& plan, int budget, int leeway, double pull) {
    const bool is_valid = plan.violation == 0;
    make_wishes(plan, leeway, pull);
    const CostTable::Request request =
        fill_table(plan, budget, is_valid ? prohibitive : repair_weight * problem_.scale);
    if (!follow_table(trial_)) return false;
    adjust_multipliers(request, trial_);
    // The beam can gain no more than the multipliers leave out.
    double gap = 0;
    for (int i = 0; i < std::ssize(own_); ++i) {
        if (table_.tells_apart(i)) continue;
        gap += request.penalty(i, trial_.counts[i]) - rates_[i] * trial_.counts[i] -
               row_->counters[i].penalty.least(rates_[i]);
    }
    const bool is_first = plan.violation == Plan::rejected;
    double cost = is_first ? 0 : priced(plan);
    const auto take_if_better = [&] {
        const double trial_cost = priced(trial_);
        if (std::pair(trial_.violation, trial_cost) >= std::pair(plan.violation, cost)) return;
        plan = trial_;
        cost = trial_cost;
    };
    take_if_better();
    if (gap <= 1e-6 * problem_.scale || is_first) return true;
    const bool found = beam_.search(request, table_, has_brief_counter_ ? wide_beam : usual_beam,
                                    cost + request.broken * plan.violation, trial_.word);
    work_ += work_of_an_arc * static_cast<double>(beam_.work());
    if (found) assess(trial_), take_if_better();
    return true;
}

/// A valid plan is improved within a band. Any other needs the freedom to become quite different.
bool Planner::improve(Job& job) {
    turn_to(job);
    Plan& plan = job.plan;
    // Beside a wide beam, a larger table costs little, and guides it better.
    const int budget = has_brief_counter_ ? 3 * usual_budget : usual_budget;
    if (plan.violation == 0) {
        const bool is_bold = random_.below(plans_per_bold_one) == 0;
        replan(plan, is_bold ? bold_budget : budget,
               is_bold ? bold_leeway : usual_leeway + random_.below(2), 0);
        return true;
    }
    if (!replan(plan, budget, 0, 0)) return false;
    constexpr int tries = 12, leeway = 4;
    double pull = 1;
    for (int i = 0; i < tries && plan.violation > 0; ++i) {
        const double before = plan.violation;
        replan(plan, i < tries - 2 ? budget : large_budget, i % 4 == 3 ? 0 : leeway, pull);
        pull = plan.violation < before ? 1 : pull / 2;
    }
    return true;
}

double Planner::bound(Job& job) {
    turn_to(job);
    make_wishes(trial_, 0, 0);
    fill_table(trial_, large_budget, prohibitive);
    double least = table_.to_go(0, 0, table_.origin());
    double magnitude = std::abs(least) + 2 * table_.magnitude(*row_);
    for (int i = 0; i < std::ssize(own_); ++i) {
        const Penalty& penalty = row_->counters[i].penalty;
        if (table_.tells_apart(i)) {
            magnitude += 2 * std::abs(penalty.least(0));
        } else {
            least += penalty.least(rates_[i]);
        }
    }
    // Each position rounds four times, and each digit twice.
    const double roundings = 4.0 * row_->size() + 2.0 * static_cast<double>(own_.size()) + 4;
    return least - roundings * std::numeric_limits<float>::epsilon() / 2 * magnitude;
}

}  // namespace bezzel::pricing
