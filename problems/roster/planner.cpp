// A shortest path through the days, by dynamic programming from the last day back. A node is a day,
// a state of the contract's automaton, and the totals so far: hours, weekends, nights. The totals
// are the digits of one index, so a duty just shifts a whole row of the table, which vector
// instructions do well. Totals for which there is no room are charged a toll instead.

#include <cmath>
#include <numeric>

#include <bezzel/problems/roster/planner.hpp>

namespace bezzel::roster {

namespace {

constexpr float no_way = 1e30F;

void relax(float* __restrict into, const float* __restrict from, float cost, int count) {
    for (int i = 0; i < count; ++i) into[i] = std::min(into[i], from[i] + cost);
}

}  // namespace

void Toll::push(int towards) {
    if (towards == 0) return;
    change = std::clamp(change * (towards == direction ? 1.4F : 0.5F), 0.05F, 1e5F);
    direction = towards;
    rate = std::clamp(rate + static_cast<float>(towards) * change, -1e6F, 1e6F);
}

Planner::Counter Planner::make_counter(const Job& job, const Line& line, std::size_t quota) {
    const Contract& contract = job.contract;
    const Quota& rule = contract.quotas()[quota];
    Counter counter{&rule, &job.tolls[quota],
                    contract.total(rule, line, 0, job.begin) +
                        contract.total(rule, line, job.end, contract.ward().days),
                    1};
    const int days = job.end - job.begin;
    counter.most = (days + 12) / 7;
    if (!rule.amounts.empty()) {
        Value unit = 0;
        for (const Duty duty : contract.duties()) unit = std::gcd(unit, rule.amounts[duty]);
        counter.unit = std::max<Value>(unit, 1);
        counter.steps.resize(rule.amounts.size());
        for (const Duty duty : contract.duties())
            counter.steps[duty] = static_cast<int>(rule.amounts[duty] / counter.unit);
        counter.largest = std::ranges::max(counter.steps);
        counter.most = days * counter.largest;
    }
    for (const Limit& limit : rule.limits) {
        const Value allowed = std::max<Value>(limit.bound - counter.outside, 0) / counter.unit;
        if (!limit.is_most || limit.weight != hard || allowed >= counter.most) continue;
        counter.most = static_cast<int>(allowed);
        counter.is_capped = true;
    }
    return counter;
}

/// The first counter is the highest digit. Each lower one has spare values, in which a count that
/// passes its most ends up and finds no way on.
void Planner::lay_out(const Job& job, const Line& line) {
    counters_.clear();
    for (std::size_t quota = 0; quota < job.tolls.size(); ++quota) {
        Counter counter = make_counter(job, line, quota);
        if (counter.is_capped || counter.fine(0) > 0 || counter.fine(counter.most) > 0)
            counters_.push_back(std::move(counter));
    }
    if (counters_.size() > 3) {  // after hours and weekends, the dearest tolls are best counted
        std::stable_sort(counters_.begin() + 2, counters_.end(),
                         [](const Counter& a, const Counter& b) {
                             return std::abs(a.toll->rate) > std::abs(b.toll->rate);
                         });
    }
    std::vector<std::pair<Counter*, int>> digits;
    std::int64_t combinations = 1;
    for (Counter& counter : counters_) {
        const int values = counter.most + 1 + (digits.empty() ? 0 : counter.largest);
        if (combinations * values > job.budget) continue;
        combinations *= values;
        digits.emplace_back(&counter, values);
    }
    ending_.assign(1, 0);
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
        Counter& counter = *digit->first;
        counter.stride = static_cast<int>(ending_.size());
        ending_.resize(ending_.size() * digit->second);
        for (int count = digit->second - 1; count >= 0; --count) {
            const Fine fine = counter.fine(count);
            const auto cost =
                count > counter.most
                    ? no_way
                    : static_cast<float>(fine < forbidden ? fine : fine / forbidden * job.broken);
            for (int i = 0; i < counter.stride; ++i)
                ending_[count * counter.stride + i] = ending_[i] + cost;
        }
    }
    size_ = static_cast<int>(ending_.size());
    mask_.resize(size_);
    for (int i = 0; i < size_; ++i) mask_[i] = ending_[i] >= no_way ? no_way : 0;
}

void Planner::price_duties(const Job& job) {
    shift_by_.assign(job.contract.ward().duties(), 0);
    toll_by_.assign(shift_by_.size(), 0);
    weekend_shift_ = 0;
    weekend_toll_ = 0;
    bound_ = 0;
    for (const Counter& counter : counters_) {
        const float rate =
            counter.stride == 0
                ? counter.toll->rate / static_cast<float>(std::max(counter.largest, 1))
                : 0;
        if (counter.steps.empty()) {
            weekend_shift_ += counter.stride;
            weekend_toll_ += rate;
        }
        for (std::size_t duty = 0; duty < counter.steps.size(); ++duty) {
            shift_by_[duty] += counter.steps[duty] * counter.stride;
            toll_by_[duty] += static_cast<float>(counter.steps[duty]) * rate;
        }
        if (counter.stride != 0 || job.end - job.begin < job.contract.ward().days) continue;
        Fine least = forbidden;  // that the toll can have added too much
        for (int count = 0; count <= counter.most; ++count)
            least = std::min(least, counter.fine(count) - Fine{rate} * count);
        bound_ += least;
    }
    states_ = job.contract.states();
    width_ = size_ + std::ranges::max(shift_by_) + weekend_shift_;
}

void Planner::find_reachable(const Job& job, int start) {
    reach_.assign(static_cast<std::size_t>(job.end - job.begin + 1) * states_, -1);
    reach_[start] = 0;
    for (int day = job.begin; day < job.end; ++day) {
        int* today = &reach_[static_cast<std::size_t>(day - job.begin) * states_];
        for (int state = 0; state < states_; ++state) {
            if (today[state] < 0) continue;
            const int extra = job.contract.opens_weekend(state, day) ? weekend_shift_ : 0;
            for (const Duty duty : job.contract.duties()) {
                const auto [next, fine] = job.contract.step(state, day, duty);
                if (fine + job.contract.wish_fine(day, duty) >= forbidden) continue;
                const int index = today[state] + shift_by_[duty] + (duty != off ? extra : 0);
                today[states_ + next] = std::max(today[states_ + next], std::min(index, size_ - 1));
            }
        }
    }
    effort_ = 20 * std::ssize(reach_) * std::ssize(job.contract.duties());
}

/// The days after the stretch still cost more or less according to the state in which it ends.
void Planner::fill_last_day(const Job& job, const Line& line) {
    const Contract& contract = job.contract;
    const int horizon = std::min(job.end + contract.longest_memory() + 1, contract.ward().days);
    for (int first = 0; first < states_; ++first) {
        Fine fine = 0;
        for (int day = job.end, state = first; day < horizon; ++day) {
            const Contract::Step step = contract.step(state, day, line[day]);
            fine += step.fine;
            state = step.next;
        }
        float* costs = row(job.end - job.begin, first);
        std::fill_n(costs, width_, no_way);
        if (fine < forbidden) relax(costs, ending_.data(), static_cast<float>(fine), size_);
    }
}

void Planner::fill_day(const Job& job, int day) {
    const Contract& contract = job.contract;
    const int at = day - job.begin;
    const float* prices = &job.prices[day * shift_by_.size()];
    for (int state = 0; state < states_; ++state) {
        const int count = reach_[at * states_ + state] + 1;
        if (count == 0) continue;
        float* costs = row(at, state);
        std::fill_n(costs, count, no_way);
        std::fill(costs + size_, costs + width_, no_way);
        const bool weekend = contract.opens_weekend(state, day);
        for (const Duty duty : contract.duties()) {
            const auto [next, step_fine] = contract.step(state, day, duty);
            const Fine fine = step_fine + contract.wish_fine(day, duty);
            if (fine >= forbidden) continue;
            const bool opens = weekend && duty != off;
            relax(costs, row(at + 1, next) + shift_by_[duty] + (opens ? weekend_shift_ : 0),
                  static_cast<float>(fine) + prices[duty] + toll_by_[duty] +
                      (opens ? weekend_toll_ : 0),
                  count);
            effort_ += count;
        }
        for (int i = 0; i < count; ++i) costs[i] += mask_[i];
    }
}

/// Walks the cheapest path. With `within_caps`, it avoids a duty that takes a tolled count too far.
bool Planner::follow(const Job& job, int start, bool within_caps, Line& line) {
    const Contract& contract = job.contract;
    counts_.assign(counters_.size(), 0);
    for (int day = job.begin, state = start, index = 0; day < job.end; ++day) {
        const bool weekend = contract.opens_weekend(state, day);
        const auto steps = [&](const Counter& counter, Duty duty) {
            return counter.steps.empty() ? (weekend && duty != off ? 1 : 0) : counter.steps[duty];
        };
        const auto shift = [&](Duty duty) {
            return shift_by_[duty] + (weekend && duty != off ? weekend_shift_ : 0);
        };
        double least = no_way / 2;
        for (const Duty duty : contract.duties()) {
            const auto [next, step_fine] = contract.step(state, day, duty);
            const Fine fine = step_fine + contract.wish_fine(day, duty);
            if (fine >= forbidden) continue;
            double cost = fine + job.prices[day * shift_by_.size() + duty] + toll_by_[duty] +
                          (weekend && duty != off ? weekend_toll_ : 0) +
                          row(day + 1 - job.begin, next)[index + shift(duty)];
            for (std::size_t i = 0; within_caps && cost < least && i < counters_.size(); ++i) {
                const int more = steps(counters_[i], duty);
                if (counters_[i].is_capped && more > 0 && counts_[i] + more > counters_[i].most)
                    cost += 1e9;
            }
            if (cost >= least) continue;
            least = cost;
            line[day] = duty;
        }
        if (least >= no_way / 2) return false;
        for (std::size_t i = 0; i < counters_.size(); ++i)
            counts_[i] += steps(counters_[i], line[day]);
        index += shift(line[day]);
        state = contract.step(state, day, line[day]).next;
    }
    return true;
}

/// A toll rises if one step fewer would lower the quota's fine by more, falls in the opposite case,
/// and fades where the quota does not care.
void Planner::adjust_tolls() {
    for (std::size_t i = 0; i < counters_.size(); ++i) {
        const Counter& counter = counters_[i];
        if (counter.stride != 0) continue;
        const int step = std::max(counter.largest, 1);
        const Fine here = counter.fine(counts_[i]);
        const float rate = counter.toll->rate;
        const bool too_high = here - counter.fine(counts_[i] - step) > rate;
        const bool too_low = counter.fine(counts_[i] + step) - here < rate;
        counter.toll->push(too_high ? 1 : too_low ? -1 : 0);
        if (here == 0 && rate * counter.toll->rate < 0) counter.toll->rate = 0;
    }
}

bool Planner::plan(const Job& job, Line& line) {
    int start = job.contract.start();
    for (int day = 0; day < job.begin; ++day) start = job.contract.step(start, day, line[day]).next;
    lay_out(job, line);
    price_duties(job);
    find_reachable(job, start);
    table_.resize(std::max(table_.size(), reach_.size() * width_));
    fill_last_day(job, line);
    for (int day = job.end - 1; day >= job.begin; --day) fill_day(job, day);
    bound_ += row(0, start)[0];
    if (!follow(job, start, false, line)) return false;
    if (std::ranges::count(counters_, 0, &Counter::stride) == 0) return true;
    adjust_tolls();
    return follow(job, start, true, line);
}

}  // namespace bezzel::roster
