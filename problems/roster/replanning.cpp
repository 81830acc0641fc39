#include <bezzel/problems/roster/replanning.hpp>

namespace bezzel::roster {
namespace {

/// Drops the covers or wishes before day `from`, and counts the days from there.
void start_at(int from, auto& items) {
    std::erase_if(items, [&](const auto& item) { return item.day < from; });
    for (auto& item : items) item.day -= from;
}

void take_off_past(const Ward& whole, const Line& line, int from, Quota& quota) {
    const bool weekends = quota.amounts.empty();
    const auto follows_saturday = [&](int day) {
        return whole.is_sunday(day) && day > 0 && line[day - 1] != off;
    };
    Value worked = 0;
    for (int day = 0; day < from; ++day) {
        if (!quota.days.has(day, whole.weekday(day))) continue;
        if (!weekends) worked += quota.amounts[line[day]];
        if (weekends && line[day] != off && whole.weekday(day) >= 5 && !follows_saturday(day))
            ++worked;
    }
    for (Limit& limit : quota.limits) limit.credit(worked);
    quota.days.begin = std::max(quota.days.begin - from, 0);
    if (quota.days.end < max_days) quota.days.end -= from;
    if (weekends && follows_saturday(from)) quota.days.begin = 1;  // this weekend has been counted
}

bool has_a_day(const Ward& ward, const Days& days) {
    for (int day = days.begin; day < std::min(days.end, ward.days); ++day) {
        if (days.weekdays[ward.weekday(day)]) return true;
    }
    return false;
}

}  // namespace

Grid Task::with_past(Grid planned) const {
    for (std::size_t person = 0; person < published.size(); ++person)
        planned[person].insert(planned[person].begin(), published[person].begin(),
                               published[person].begin() + from);
    return planned;
}

Task replan(Ward whole, Grid published, int from, Weight weight) {
    Ward rest = whole;
    rest.days -= from;
    *rest.first_date += std::chrono::days(from);
    start_at(from, rest.covers);
    for (int person = 0; person < rest.size(); ++person) {
        Person& who = rest.people[person];
        const Line& line = published[person];
        who.history.insert(who.history.end(), line.begin(), line.begin() + from);
        who.absences.clear();
        start_at(from, who.wishes);
        for (int day = from; day < std::ssize(line); ++day)
            who.wishes.push_back({Kind::change, day - from, line[day], true, weight});
        for (Quota& quota : who.quotas) take_off_past(whole, line, from, quota);
        std::erase_if(who.quotas, [&](const Quota& quota) { return !has_a_day(rest, quota.days); });
    }
    return {std::move(rest), std::move(whole), std::move(published), from};
}

Weight usual_change_weight(const Ward& ward) {
    return std::min(100 * ward.largest_weight(), max_weight);
}

}  // namespace bezzel::roster
