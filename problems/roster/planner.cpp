// A shortest path through the days, by dynamic programming from the last day back. A node is a day,
// a state of the contract's automaton, and the totals so far: hours, weekends, nights. The totals
// are the digits of one index, so a duty just shifts a whole row of the table, which vector
// instructions do well. Totals for which there is no room are charged a multiplier instead.
//
// A long period has too many totals to tell apart. But a better line seldom runs far ahead of the
// present one, or far behind it, so it is enough to count the difference, within a narrow band.

#include <cmath>
#include <numeric>

#include <bezzel/problems/roster/planner.hpp>

namespace bezzel::roster {

void Multiplier::push(int towards) {
    if (towards == 0) return;
    change = std::clamp(change * (towards == direction ? 1.4F : 0.5F), 0.05F, 1e5F);
    direction = towards;
    rate = std::clamp(rate + static_cast<float>(towards) * change, -1e6F, 1e6F);
}

Planner::Counter Planner::make_counter(const Job& job, const Contract::Census& outside,
                                       std::size_t quota) {
    const Contract& contract = job.contract;
    const Quota& rule = contract.quotas()[quota];
    Counter counter{&rule, &job.multipliers[quota], contract.total(outside, rule), 1};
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
        int counted = 0;
        for (int day = std::max(job.begin, rule.days.begin); day < std::min(job.end, rule.days.end);
             ++day)
            counted += contract.counts(rule, day) ? 1 : 0;
        counter.most = counted * counter.largest;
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
    const Contract::Census outside = job.contract.census_outside(line, job.begin, job.end);
    const Contract::Census whole = job.contract.census_outside(line, 0, 0);
    for (std::size_t quota = 0; quota < job.multipliers.size(); ++quota) {
        Counter counter = make_counter(job, outside, quota);
        counter.in_line = static_cast<int>(
            (job.contract.total(whole, *counter.quota) - counter.outside) / counter.unit);
        const int band =
            counter.steps.empty() ? (job.leeway + 3) / 4 : job.leeway * counter.largest;
        if (2 * band < counter.most) counter.band = band;
        if (counter.is_capped || counter.penalty(0) > 0 || counter.penalty(counter.most) > 0)
            counters_.push_back(std::move(counter));
    }
    if (counters_.size() >
        3) {  // after hours and weekends, the dearest multipliers are best counted
        std::stable_sort(counters_.begin() + 2, counters_.end(),
                         [](const Counter& a, const Counter& b) {
                             return std::abs(a.multiplier->rate) > std::abs(b.multiplier->rate);
                         });
    }
    std::vector<std::pair<Counter*, int>> digits;
    std::int64_t combinations = 1;
    for (Counter& counter : counters_) {
        const int values = counter.values() + (digits.empty() ? 0 : counter.largest);
        const Days& days = counter.quota->days;
        const bool is_brief =
            2 * (days.end - days.begin) < job.end - job.begin;  // left to the beam
        if (is_brief || combinations * values > job.budget) continue;
        combinations *= values;
        digits.emplace_back(&counter, values);
    }
    ending_.assign(1, 0);
    mask_.assign(1, -no_way);
    origin_ = 0;
    banded_.clear();
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit)
        add_digit(job, *digit->first, digit->second);
    size_ = static_cast<int>(ending_.size());
    mask_.resize(whole_blocks(size_), no_way);
}

/// Puts a digit above those that the rows have so far, and works out what its totals cost in the
/// end.
void Planner::add_digit(const Job& job, Counter& counter, int values) {
    counter.stride = static_cast<int>(ending_.size());
    if (counter.band > 0) banded_.push_back(&counter);
    origin_ += counter.band * counter.stride;
    ending_.resize(ending_.size() * values, no_way);
    mask_.resize(ending_.size(), no_way);
    for (int value = counter.values() - 1; value >= 0; --value) {
        const Penalty penalty =
            counter.penalty(counter.band > 0 ? counter.in_line + value - counter.band : value);
        const auto cost =
            static_cast<float>(penalty < forbidden ? penalty : penalty / forbidden * job.broken);
        for (int i = 0; i < counter.stride; ++i) {
            ending_[value * counter.stride + i] = ending_[i] + cost;
            mask_[value * counter.stride + i] = mask_[i];
        }
    }
}

void Planner::measure_drift(const Job& job, int start, const Line& line) {
    drift_.assign(job.end - job.begin, 0);
    for (int day = job.begin, state = start; day < job.end && origin_ > 0; ++day) {
        const bool weekend = job.contract.opens_weekend(state, day);
        for (const Counter* counter : banded_) {
            if (job.contract.counts(*counter->quota, day))
                drift_[day - job.begin] += counter->stride * counter->steps_of(line[day], weekend);
        }
        state = job.contract.step(state, day, line[day]).next;
    }
}

void Planner::add_prices(const Counter& counter) {
    const float rate = counter.rate();
    if (counter.steps.empty()) {
        weekend_shift_ += counter.stride;
        weekend_multiplier_ += rate;
    }
    for (std::size_t duty = 0; duty < counter.steps.size(); ++duty) {
        shift_by_[duty] += counter.steps[duty] * counter.stride;
        multiplier_by_[duty] += static_cast<float>(counter.steps[duty]) * rate;
    }
}

void Planner::turn_to(const Job& job, int day) {
    if (partial_.empty()) return;
    std::tie(shift_by_, multiplier_by_, weekend_shift_, weekend_multiplier_) = every_day_;
    for (const Counter* counter : partial_) {
        if (job.contract.counts(*counter->quota, day)) add_prices(*counter);
    }
}

void Planner::price_duties(const Job& job) {
    shift_by_.assign(job.contract.ward().duties(), 0);
    multiplier_by_.assign(shift_by_.size(), 0);
    weekend_shift_ = 0;
    weekend_multiplier_ = 0;
    bound_ = 0;
    partial_.clear();
    for (const Counter& counter : counters_) {
        if (counter.quota->days.is_all()) {
            add_prices(counter);
        } else {
            partial_.push_back(&counter);
        }
        if (counter.stride != 0 || job.end - job.begin < job.contract.ward().days) continue;
        Penalty least = forbidden;  // that the multiplier can have added too much
        for (int count = 0; count <= counter.most; ++count)
            least = std::min(least, counter.penalty(count) - Penalty{counter.rate()} * count);
        bound_ += least;
    }
    states_ = job.contract.states();
    every_day_ = std::tie(shift_by_, multiplier_by_, weekend_shift_, weekend_multiplier_);
    for (const Counter* counter : partial_) add_prices(*counter);
    widest_shift_ = std::ranges::max(shift_by_);
    widest_weekend_shift_ = weekend_shift_;
    width_ = whole_blocks(size_) + whole_blocks(widest_shift_ + widest_weekend_shift_);
}

/// A total that runs off the end of its row must find no way on.
void Planner::clear_table(const Job& job) {
    const std::size_t rows = static_cast<std::size_t>(job.end - job.begin + 1) * states_;
    table_.resize(std::max(table_.size(), rows * width_));
    for (std::size_t i = 0; i < rows; ++i)
        std::fill(table_.data() + i * width_ + mask_.size(), table_.data() + (i + 1) * width_,
                  no_way);
    effort_ = 0;
}

/// The days after the stretch still cost more or less according to the state in which it ends.
void Planner::fill_last_day(const Job& job, const Line& line) {
    const Contract& contract = job.contract;
    const int horizon = std::min(job.end + contract.longest_memory() + 1, contract.ward().days);
    for (int first = 0; first < states_; ++first) {
        Penalty penalty = 0;
        for (int day = job.end, state = first; day < horizon; ++day) {
            const Contract::Step step = contract.step(state, day, line[day]);
            penalty += step.penalty;
            state = step.next;
        }
        float* costs = row(job.end - job.begin, first);
        std::fill_n(costs, width_, no_way);
        for (int i = 0; penalty < forbidden && i < size_; ++i)
            costs[i] = ending_[i] + static_cast<float>(penalty);
    }
}

/// Of the duties that lead to the same state and totals, only the cheapest matters.
void Planner::pick_duties(const Job& job, const Contract::Sequel& sequel) {
    const Contract& contract = job.contract;
    const auto cost = [&](Duty duty) {
        return day_costs_[duty] + contract.succession_penalty(sequel.group, duty);
    };
    picked_.clear();
    for (const Duty duty : sequel.more) {
        if (day_costs_[duty] >= forbidden / 2) continue;
        const auto rival = std::ranges::find_if(picked_, [&](Duty other) {
            return shift_by_[other] == shift_by_[duty] &&
                   contract.group_of(other) == contract.group_of(duty);
        });
        if (rival == picked_.end()) {
            picked_.push_back(duty);
        } else if (cost(duty) < cost(*rival)) {
            *rival = duty;
        }
    }
}

void Planner::fill_day(const Job& job, int day) {
    const Contract& contract = job.contract;
    const int at = day - job.begin;
    turn_to(job, day);
    const int reachable = origin_ + at * widest_shift_ + (at + 12) / 7 * widest_weekend_shift_ + 1;
    const std::span<const float> mask(mask_.data(), whole_blocks(std::min(size_, reachable)));
    day_costs_.resize(shift_by_.size());
    for (const Duty duty : contract.duties())
        day_costs_[duty] = contract.wish_penalty(day, duty) +
                           job.prices[day * shift_by_.size() + duty] + multiplier_by_[duty];
    for (const Contract::Sequel& sequel : contract.sequels()) {
        pick_duties(job, sequel);
        const int first = contract.first_state(sequel.group);
        const bool weekend = contract.opens_weekend(first, day);
        for (int state = first; state < contract.first_state(sequel.group + 1); ++state) {
            offers_.clear();
            if (sequel.base)
                offers_.push_back({row(at, contract.first_state(*sequel.base) + state - first), 0});
            for (const Duty duty : picked_) {
                const auto [next, penalty] = contract.step(state, day, duty);
                if (penalty >= forbidden) continue;
                const bool opens = weekend && duty != off;
                offers_.push_back({row(at + 1, next) - drift_[at] + shift_by_[duty] +
                                       (opens ? weekend_shift_ : 0),
                                   static_cast<float>(penalty + day_costs_[duty]) +
                                       (opens ? weekend_multiplier_ : 0)});
            }
            take_cheapest(offers_, mask, row(at, state));
            effort_ += static_cast<std::int64_t>((offers_.size() + 2) * (mask.size() + 64) / 3);
        }
    }
}

/// Walks the cheapest path. With `within_caps`, it avoids a duty that takes a relaxed count too
/// far.
bool Planner::follow(const Job& job, int start, bool within_caps, Line& line) {
    const Contract& contract = job.contract;
    counts_.assign(counters_.size(), 0);
    for (int day = job.begin, state = start, index = origin_; day < job.end; ++day) {
        turn_to(job, day);
        const bool weekend = contract.opens_weekend(state, day);
        const auto shift = [&](Duty duty) {
            return shift_by_[duty] - drift_[day - job.begin] +
                   (weekend && duty != off ? weekend_shift_ : 0);
        };
        double least = no_way / 2;
        for (const Duty duty : contract.duties()) {
            const auto [next, step_penalty] = contract.step(state, day, duty);
            const Penalty penalty = step_penalty + contract.wish_penalty(day, duty);
            if (penalty >= forbidden) continue;
            double cost = penalty + job.prices[day * shift_by_.size() + duty] +
                          multiplier_by_[duty] +
                          (weekend && duty != off ? weekend_multiplier_ : 0) +
                          row(day + 1 - job.begin, next)[index + shift(duty)];
            for (std::size_t i = 0; within_caps && cost < least && i < counters_.size(); ++i) {
                const int more = counters_[i].steps_of(duty, weekend);
                if (counters_[i].stride == 0 && counters_[i].is_capped && more > 0 &&
                    counts_[i] + more > counters_[i].most)
                    cost += 1e9;
            }
            if (cost >= least) continue;
            least = cost;
            line[day] = duty;
        }
        if (least >= no_way / 2) return false;
        for (std::size_t i = 0; i < counters_.size(); ++i) {
            if (contract.counts(*counters_[i].quota, day))
                counts_[i] += counters_[i].steps_of(line[day], weekend);
        }
        index += shift(line[day]);
        state = contract.step(state, day, line[day]).next;
    }
    return true;
}

/// A multiplier rises if one step fewer would lower the quota's penalty by more, falls in the
/// opposite case, and fades where the quota does not care.
void Planner::adjust_multipliers() {
    for (std::size_t i = 0; i < counters_.size(); ++i) {
        const Counter& counter = counters_[i];
        if (counter.stride != 0) continue;
        const int step = std::max(counter.largest, 1);
        const Penalty here = counter.penalty(counts_[i]);
        const float rate = counter.multiplier->rate;
        const bool too_high = here - counter.penalty(counts_[i] - step) > rate;
        const bool too_low = counter.penalty(counts_[i] + step) - here < rate;
        counter.multiplier->push(too_high ? 1 : too_low ? -1 : 0);
        if (here == 0 && rate * counter.multiplier->rate < 0) counter.multiplier->rate = 0;
    }
}

bool Planner::plan(const Job& job, Line& line) {
    int start = job.contract.start();
    for (int day = 0; day < job.begin; ++day) start = job.contract.step(start, day, line[day]).next;
    lay_out(job, line);
    price_duties(job);
    measure_drift(job, start, line);
    clear_table(job);
    fill_last_day(job, line);
    for (int day = job.end - 1; day >= job.begin; --day) fill_day(job, day);
    bound_ += row(0, start)[origin_];
    if (!follow(job, start, false, line)) return false;
    if (std::ranges::count(counters_, 0, &Counter::stride) == 0) return true;
    if (job.contract.has_partial_quota()) {
        const bool found = follow_in_beam(job, start, line);
        adjust_multipliers();
        return found;
    }
    adjust_multipliers();
    return follow(job, start, true, line);
}

}  // namespace bezzel::roster
