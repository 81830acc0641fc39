#include <numeric>

#include <bezzel/problems/roster/contract.hpp>

namespace bezzel::roster {

Contract::Contract(const Ward& ward, int person)
    : ward_(&ward),
      past_(static_cast<int>(ward.people[person].history.size())),
      wishes_(ward.days * ward.shifts.size()) {
    const Person& who = ward.people[person];
    for (int day = 0; day < ward.days; ++day) weekday_.push_back(ward.weekday(day));
    for (const Wish& wish : who.wishes) {
        for (Duty duty = 0; duty < ward.duties(); ++duty) {
            if ((duty == wish.duty) != wish.wanted)
                wishes_[wish.day * ward.duties() + duty] += penalty_of(wish.weight, 1);
        }
    }
    sort_out_quotas(who);
    std::vector<Penalty> successions(ward.shifts.size() * ward.shifts.size());
    for (const Succession& one : ward.successions)
        successions[one.first * ward.duties() + one.second] += penalty_of(one.weight, 1);
    group_shifts(successions);
    nest_groups();

    for (const Run& run : who.runs) {
        int& longest = longest_[run.working ? 1 : 0];
        longest = std::max(longest, static_cast<int>(run.limit.bound));
    }
    for (int length = 0; length <= longest_[0]; ++length) states_.push_back({0, length});
    for (int group = 1; group < std::ssize(successors_); ++group) {
        for (int length = 1; length <= longest_[1]; ++length) states_.push_back({group, length});
    }
    for (const State state : states_) {
        for (Duty duty = 0; duty < ward.duties(); ++duty) {
            steps_.push_back(work_out_step(who, state, duty, false));
            opening_steps_.push_back(work_out_step(who, state, duty, true));
        }
    }
    for (const Duty duty : who.history) start_ = steps_[start_ * ward.duties() + duty].next;
}

/// A most of 0 on single shifts needs no total: it is a penalty on each cell.
void Contract::sort_out_quotas(const Person& who) {
    std::vector<bool> barred(ward_->duties());
    for (const Quota& quota : who.quotas) {
        if (quota.limits.empty()) continue;
        const Limit& limit = quota.limits[0];
        if (quota.amounts.empty() || quota.limits.size() > 1 || !limit.is_most || limit.bound > 0 ||
            limit.unit > 1 || !quota.days.is_all()) {
            has_partial_quota_ = has_partial_quota_ || !quota.days.is_all();
            quotas_.push_back(quota);
            continue;
        }
        for (std::size_t cell = 0; cell < wishes_.size(); ++cell)
            wishes_[cell] += penalty_of(limit.weight, quota.amounts[cell % barred.size()]);
        for (Duty duty = 1; duty < ward_->duties(); ++duty)
            barred[duty] = barred[duty] || (limit.weight == hard && quota.amounts[duty] > 0);
    }
    for (Duty duty = 0; duty < ward_->duties(); ++duty) {
        if (!barred[duty]) duties_.push_back(duty);
    }
}

void Contract::group_shifts(const std::vector<Penalty>& successions) {
    successors_.emplace_back(ward_->duties());
    group_of_.assign(ward_->duties(), 1);
    group_of_[off] = 0;
    for (Duty first = 1; first < ward_->duties(); ++first) {
        if (past_ == 0 && std::ranges::count(duties_, first) == 0) continue;
        std::vector<Penalty> penalties(ward_->duties());
        for (const Duty second : duties_)
            penalties[second] = successions[first * ward_->duties() + second];
        group_of_[first] = static_cast<int>(
            std::find(successors_.begin() + 1, successors_.end(), penalties) - successors_.begin());
        if (group_of_[first] == std::ssize(successors_))
            successors_.push_back(std::move(penalties));
    }
    if (successors_.size() == 1) successors_.emplace_back(ward_->duties());
}

void Contract::nest_groups() {
    for (int group = 0; group < std::ssize(successors_); ++group) {
        sequels_.push_back({group, std::nullopt, duties_});
        std::erase_if(sequels_.back().more,
                      [&](Duty duty) { return succession_penalty(group, duty) >= forbidden; });
    }
    std::stable_sort(sequels_.begin() + 1, sequels_.end(), [](const Sequel& a, const Sequel& b) {
        return a.more.size() < b.more.size();
    });
    // From the last back, so that a base still lists all that may follow it. Rest has none.
    for (auto sequel = sequels_.rbegin(); sequel + 1 < sequels_.rend(); ++sequel) {
        const auto base = std::find_if(sequel + 1, sequels_.rend() - 1, [&](const Sequel& other) {
            return std::ranges::all_of(other.more, [&](Duty duty) {
                return succession_penalty(other.group, duty) ==
                       succession_penalty(sequel->group, duty);
            });
        });
        if (base->group == 0) continue;
        sequel->base = base->group;
        std::erase_if(sequel->more,
                      [&](Duty duty) { return std::ranges::count(base->more, duty); });
    }
}

Contract::Step Contract::work_out_step(const Person& who, State state, Duty duty,
                                       bool opening) const {
    const bool working = duty != off;
    const bool goes_on = working == (state.group != 0);
    const int length = goes_on ? state.length + 1 : 1;
    Penalty penalty = successors_[state.group][duty];
    for (const auto& [of_work, limit] : who.runs) {
        if (limit.is_most && of_work == working && length > limit.bound)
            penalty += penalty_of(limit.weight, 1);
        if (!limit.is_most && of_work != working && !goes_on && !opening)
            penalty += penalty_of(limit.weight, limit.violation(state.length));
    }
    const int before_group = working ? first_state(group_of_[duty]) - 1 : 0;
    return {before_group + std::min(length, longest_[working ? 1 : 0]), penalty};
}

Value Contract::total(const Census& census, const Quota& quota) const {
    const auto& [duties, weekends, line, gap_begin, gap_end] = census;
    if (quota.days.is_all()) {
        return quota.amounts.empty() ? weekends
                                     : std::inner_product(duties.begin(), duties.end(),
                                                          quota.amounts.begin(), Value{0});
    }
    Value sum = 0;
    for (int day = quota.days.begin; day < std::min(quota.days.end, ward_->days); ++day) {
        if ((day >= gap_begin && day < gap_end) || !counts(quota, day)) continue;
        sum +=
            quota.amounts.empty() ? (begins_weekend(line, day) ? 1 : 0) : quota.amounts[line[day]];
    }
    return sum;
}

bool Contract::begins_weekend(const Line& line, int day) const {
    return line[day] != off &&
           (weekday_[day] == 5 || (weekday_[day] == 6 && (day == 0 || line[day - 1] == off)));
}

Contract::Census Contract::census_outside(const Line& line, int begin, int end) const {
    Census census{std::vector<Value>(ward_->duties()), 0, line, begin, end};
    for (int day = 0; day < ward_->days; ++day) {
        if (day >= begin && day < end) continue;
        ++census.duties[line[day]];
        if (begins_weekend(line, day)) ++census.weekends;
    }
    return census;
}

Penalty Contract::quota_penalty(const Quota& quota, Value total) {
    Penalty sum = 0;
    for (const Limit& limit : quota.limits) sum += penalty_of(limit.weight, limit.violation(total));
    return sum;
}

Penalty Contract::penalty(const Line& line) const {
    Penalty sum = 0;
    for (int day = 0, state = start_; day < ward_->days; ++day) {
        const Step taken = step(state, day, line[day]);
        sum += taken.penalty + wish_penalty(day, line[day]);
        state = taken.next;
    }
    const Census census = census_outside(line, 0, 0);
    for (const Quota& quota : quotas_) sum += quota_penalty(quota, total(census, quota));
    return sum;
}

}  // namespace bezzel::roster
