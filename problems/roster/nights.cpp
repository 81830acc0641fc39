#include <map>

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

bool share_nights(Ward& ward, const std::vector<Value>& is_night, Weight weight) {
    std::map<std::pair<int, Duty>, Value> needed;
    for (const Cover& cover : ward.covers) {
        Value& people = needed[{cover.day, cover.duty}];
        if (is_night[cover.duty] != 0 && !cover.limit.is_most)
            people = std::max(people, cover.limit.bound);
    }
    Value nights = 0;
    for (const auto& entry : needed) nights += entry.second;
    if (nights == 0) return false;
    std::vector<std::pair<Person*, Value>> sharers;
    bool by_hours = true;
    for (Person& who : ward.people) {
        std::vector<Value> open = is_night;
        for (const Quota& quota : who.quotas) {
            if (quota.limits.empty() || !quota.limits.back().is_most ||
                quota.limits.back().bound > 0)
                continue;
            for (std::size_t i = 0; i < quota.amounts.size(); ++i)
                open[i] = quota.amounts[i] > 0 ? 0 : open[i];
        }
        if (std::ranges::max(open) == 0) continue;
        const auto most = std::ranges::find(who.quotas[0].limits, Kind::most_hours, &Limit::kind);
        by_hours = by_hours && most != who.quotas[0].limits.end() && most->bound > 0;
        sharers.emplace_back(&who, by_hours ? most->bound : 1);
    }
    Value whole = 0;
    for (auto& [who, part] : sharers) whole += part = by_hours ? part : 1;
    for (const auto& [who, part] : sharers) {
        who->quotas.push_back(
            {"nights",
             is_night,
             {{Kind::fair_nights, false, nights * part / whole, weight},
              {Kind::fair_nights, true, (nights * part + whole - 1) / whole, weight}}});
    }
    return true;
}

}  // namespace bezzel::roster
