#include <numeric>

#include <bezzel/csp/domain.hpp>
#include <bezzel/problems/roster/shares.hpp>

namespace bezzel::roster {
namespace {

struct Sharer {
    Person* who;
    Value room;  ///< The most that their days can hold.
    Value part = 1;
    Interval share;  ///< Rounded down and up.
};

/// What the cover asks for of a total, and what it allows.
Interval covered(const Ward& ward, const Quota& total) {
    std::vector<Interval> people(ward.days * ward.shifts.size(), {0, ward.size()});
    for (const Cover& cover : ward.covers) {
        Interval& range = people[cover.day * ward.duties() + cover.duty];
        if (!cover.limit.is_most) range.min = std::max(range.min, cover.limit.bound);
        if (cover.limit.is_most && !cover.skill) range.max = std::min(range.max, cover.limit.bound);
    }
    Interval sum{0, 0};
    for (int i = 0; i < std::ssize(people); ++i) {
        if (!total.days.weekdays[ward.weekday(i / ward.duties())]) continue;
        sum.min += people[i].min * total.amounts[i % ward.duties()];
        sum.max += std::max(people[i].min, people[i].max) * total.amounts[i % ward.duties()];
    }
    return sum;
}

/// The most that one day can add to a total, given the shifts of which a person is to work none.
Value largest_open(const Person& who, std::vector<Value> amounts) {
    for (const Quota& quota : who.quotas) {
        if (quota.limits.empty() || !quota.limits.back().is_most || quota.limits.back().bound > 0 ||
            !quota.days.is_all() || quota.limits.back().kind == Kind::fair_nights)
            continue;
        for (std::size_t i = 0; i < quota.amounts.size(); ++i)
            amounts[i] = quota.amounts[i] > 0 ? 0 : amounts[i];
    }
    return std::ranges::max(amounts);
}

Value open_days(const Ward& ward, const Person& who, Weekdays weekdays) {
    const bool has_no_weekends = std::ranges::any_of(who.quotas, [](const Quota& quota) {
        return quota.amounts.empty() && quota.limits[0].bound == 0 && quota.limits[0].weight != 0;
    });
    if (has_no_weekends) weekdays &= ~weekend_days;
    std::vector<bool> is_open(ward.days);
    for (int day = 0; day < ward.days; ++day) is_open[day] = weekdays[ward.weekday(day)];
    for (const Wish& wish : who.wishes) {
        if (wish.weight != 0 && (wish.kind == Kind::day_off || wish.kind == Kind::works_on))
            is_open[wish.day] = false;
    }
    return std::count(is_open.begin(), is_open.end(), true);
}

/// Somebody without a contract, among others who have one, counts as the largest.
void set_parts(std::vector<Sharer>& sharers) {
    std::optional<Value> largest;
    bool by_hours = true;
    for (Sharer& sharer : sharers) {
        largest = std::max(largest, sharer.who->contract);
        const std::vector<Limit>& hours = sharer.who->quotas[0].limits;
        const auto most = std::ranges::find(hours, Kind::most_hours, &Limit::kind);
        by_hours = by_hours && most != hours.end() && most->bound > 0;
        if (by_hours) sharer.part = most->bound;
    }
    for (Sharer& sharer : sharers)
        sharer.part = largest    ? sharer.who->contract.value_or(*largest)
                      : by_hours ? sharer.part
                                 : 1;
}

/// Those who have no room for their share get what fits, and the others share the rest.
void divide(Value amount, std::vector<Sharer>& sharers) {
    std::erase_if(sharers, [](const Sharer& sharer) { return sharer.part == 0; });
    std::ranges::stable_sort(sharers, [](const Sharer& a, const Sharer& b) {
        return Wide{a.room} * b.part < Wide{b.room} * a.part;
    });
    Wide whole = 0;
    for (const Sharer& sharer : sharers) whole += sharer.part;
    for (Sharer& sharer : sharers) {
        const Wide due = Wide{amount} * sharer.part;
        if (due <= whole * sharer.room) {
            sharer.share = {static_cast<Value>(due / whole),
                            static_cast<Value>((due + whole - 1) / whole)};
            continue;
        }
        sharer.share = {sharer.room, sharer.room};
        amount -= sharer.room;
        whole -= sharer.part;
    }
}

/// With `by_presence`, the days on which people are away lessen their shares.
std::vector<Sharer> share(Ward& ward, const Quota& total, Value amount, bool by_presence) {
    std::vector<Sharer> sharers;
    for (Person& who : ward.people) {
        const Value largest = largest_open(who, total.amounts);
        if (largest > 0)
            sharers.push_back(
                {&who, by_presence ? largest * open_days(ward, who, total.days.weekdays) : amount});
    }
    set_parts(sharers);
    for (Sharer& sharer : sharers) sharer.part *= by_presence ? sharer.who->presence : 1;
    divide(amount, sharers);
    return sharers;
}

bool share_shifts(Ward& ward, Quota total, Kind kind, Weight weight, bool by_presence) {
    const Value needed = covered(ward, total).min;
    if (needed == 0) return false;
    for (const Sharer& sharer : share(ward, total, needed, by_presence)) {
        total.limits = {{kind, false, sharer.share.min, weight},
                        {kind, true, sharer.share.max, weight}};
        sharer.who->quotas.push_back(total);
    }
    return true;
}

}  // namespace

bool share_nights(Ward& ward, const std::vector<Value>& is_night, Weight weight) {
    const bool has_terms = std::ranges::any_of(ward.people, [](const Person& who) {
        return who.contract || std::ranges::count(who.wishes, Kind::works_on, &Wish::kind) > 0;
    });
    return share_shifts(ward, {"nights", is_night}, Kind::fair_nights, weight, has_terms);
}

bool share_weekends(Ward& ward, Weight weight) {
    return share_shifts(ward, {"weekend shifts", ward.any_shift(), {}, {.weekdays = weekend_days}},
                        Kind::fair_weekends, weight, true);
}

/// Where the cover has room for more than it needs, the hours due are shared.
bool share_hours(Ward& ward, Weight weight) {
    const Quota total{"hours", ward.minutes()};
    const Interval range = covered(ward, total);
    Value due = 0, step = 0;
    for (const Person& who : ward.people) due += who.minutes_due.value_or(0);
    for (const Value minutes : total.amounts) step = std::gcd(step, minutes);
    const Value amount = std::clamp(due, range.min, range.max);
    if (amount == 0) return false;
    const Value leeway = std::ranges::max(total.amounts) - step;
    for (const Sharer& sharer : share(ward, total, amount, true)) {
        const Value least = std::max<Value>(sharer.share.min / step * step - leeway, 0);
        const Value most = (sharer.share.max + step - 1) / step * step + leeway;
        std::vector<Limit>& limits = sharer.who->quotas[0].limits;
        limits.push_back({Kind::fair_hours, false, least, weight, 60});
        limits.push_back({Kind::fair_hours, true, most, weight, 60});
    }
    return true;
}

}  // namespace bezzel::roster
