#include <set>

#include <fmt/format.h>

#include <bezzel/problems/roster/shortage.hpp>

namespace bezzel::roster {
namespace {

/// By day and duty: the people that hard rules ask for.
using Needs = std::map<std::pair<int, Duty>, Value>;

bool is_hard_least(const Limit& limit) { return limit.weight == hard && !limit.is_most; }
bool is_hard_most(const Limit& limit) { return limit.weight == hard && limit.is_most; }

void ask_for(const Cover& cover, Needs& needs) {
    Value& needed = needs[{cover.day, cover.duty}];
    needed = std::max(needed, cover.limit.bound);
}

std::vector<bool> days_away(const Ward& ward, const Person& who) {
    std::vector<bool> away(ward.days);
    for (const Wish& wish : who.wishes) {
        if (wish.weight == hard && wish.wanted && wish.duty == off) away[wish.day] = true;
    }
    return away;
}

std::optional<std::string> too_few_on_a_day(const Ward& ward, const Needs& needs) {
    std::vector<Value> needed(ward.days);
    for (const auto& [when, count] : needs) needed[when.first] += count;
    std::vector<std::set<std::string_view>> away(ward.days);
    for (const Person& who : ward.people) {
        const std::vector<bool> is_away = days_away(ward, who);
        for (int day = 0; day < ward.days; ++day) {
            if (is_away[day]) away[day].insert(who.name);
        }
    }
    for (int day = 0; day < ward.days; ++day) {
        if (needed[day] + std::ssize(away[day]) <= ward.size()) continue;
        return fmt::format(
            "the shifts of {} need {} people, but the staff has {}{}", ward.day_text(day),
            needed[day], ward.size(),
            away[day].empty() ? "" : fmt::format(", with {} off", fmt::join(away[day], ", ")));
    }
    return std::nullopt;
}

std::optional<std::string> too_few_hours(const Ward& ward, const Needs& needs) {
    Value needed = 0, allowed = 0;
    for (const auto& [when, count] : needs) needed += count * ward.shifts[when.second].minutes;
    for (const Person& who : ward.people) {
        Value most = max_value / max_people;
        for (const Quota& quota : who.quotas) {
            for (const Limit& limit : quota.limits) {
                if (limit.kind == Kind::most_hours && limit.weight == hard) most = limit.bound;
            }
        }
        allowed += most;
    }
    if (needed <= allowed) return std::nullopt;
    return fmt::format(
        "the cover needs {:g} hours in all, but the staff's most hours add up to {:g}",
        static_cast<double>(needed) / 60, static_cast<double>(allowed) / 60);
}

/// By duty: whether no hard rule bars it altogether.
std::vector<bool> open_duties(const Ward& ward, const Person& who) {
    std::vector<bool> is_open(ward.duties(), true);
    for (const Quota& quota : who.quotas) {
        for (const Limit& limit : quota.limits) {
            if (!is_hard_most(limit) || !quota.days.is_all()) continue;
            for (std::size_t duty = 1; duty < quota.amounts.size(); ++duty)
                is_open[duty] = is_open[duty] && quota.amounts[duty] <= limit.bound;
        }
    }
    return is_open;
}

/// The most that each person can give of shifts or of hours, in each week and then in all.
class Supply {
public:
    Supply(const Ward& ward, std::vector<Value> amounts, const char* noun, Value unit)
        : ward_(ward),
          amounts_(std::move(amounts)),
          noun_(noun),
          unit_(unit),
          spans_(ward.weeks()) {
        spans_.push_back({0, ward.days});
        for (const Person& who : ward.people) {
            const std::vector<bool> away = days_away(ward, who), is_open = open_duties(ward, who);
            std::vector<Value>& most = most_.emplace_back();
            Value in_weeks = 0;
            for (const Days& span : spans_) {
                most.push_back(most_within(span, who, away, is_open));
                if (&span != &spans_.back()) in_weeks += most.back();
            }
            most.back() = std::min(most.back(), in_weeks);
        }
    }

    /// The arithmetic, if these people fall short of the needs. `whom` names them.
    [[nodiscard]] std::optional<std::string> shortage(const Needs& needs,
                                                      const std::vector<int>& people,
                                                      const std::string& whom) const {
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const Days& span = spans_[i];
            Value needed = 0, allowed = 0;
            for (auto need = needs.lower_bound({span.begin, off});
                 need != needs.end() && need->first.first < span.end; ++need)
                needed += need->second * amounts_[need->first.second];
            if (needed == 0) continue;
            std::map<Value, int, std::greater<>> by_most;
            for (const int person : people) {
                allowed += most_[person][i];
                ++by_most[most_[person][i]];
            }
            if (needed <= allowed) continue;
            std::vector<std::string> terms;
            for (const auto& [most, count] : by_most)
                terms.push_back(fmt::format("{} × {:g}", count, shown(most)));
            return fmt::format(
                "from {} to {} the cover needs {:g} {}{}, but their days off and limits allow only "
                "{:g} ({}): {:g} too few",
                ward_.day_text(span.begin), ward_.day_text(span.end - 1), shown(needed), noun_,
                whom, shown(allowed), fmt::join(terms, " + "), shown(needed - allowed));
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] double shown(Value amount) const {
        return static_cast<double>(amount) / static_cast<double>(unit_);
    }

    [[nodiscard]] Value most_within(const Days& span, const Person& who,
                                    const std::vector<bool>& away,
                                    const std::vector<bool>& is_open) const {
        Value longest_run = max_days, shifts = 0, largest = 0;
        for (const Run& run : who.runs) {
            if (run.working && is_hard_most(run.limit))
                longest_run = std::min(longest_run, run.limit.bound);
        }
        for (int day = span.begin, run = 0; day < span.end; ++day) {
            run = away[day] || run == longest_run ? 0 : run + 1;
            if (run > 0) ++shifts;
        }
        for (Duty duty = 1; duty < ward_.duties(); ++duty)
            largest = std::max(largest, is_open[duty] ? amounts_[duty] : 0);
        Value most = shifts * largest;
        for (const Quota& quota : who.quotas) {
            if (quota.amounts.empty() || !quota.days.weekdays.all() ||
                quota.days.begin > span.begin || quota.days.end < span.end)
                continue;
            for (const Limit& limit : quota.limits) {
                if (is_hard_most(limit))
                    most = std::min(most, most_under(quota, limit.bound, is_open));
            }
        }
        return most;
    }

    /// As if all of the bound went on the shift that gives most for it.
    [[nodiscard]] Value most_under(const Quota& quota, Value bound,
                                   const std::vector<bool>& is_open) const {
        Value most = 0;
        for (Duty duty = 1; duty < ward_.duties(); ++duty) {
            if (!is_open[duty]) continue;
            if (quota.amounts[duty] == 0) return max_value;
            most = std::max(most, bound * amounts_[duty] / quota.amounts[duty]);
        }
        return most;
    }

    const Ward& ward_;
    std::vector<Value> amounts_;
    const char* noun_;
    Value unit_;
    std::vector<Days> spans_;
    std::vector<std::vector<Value>> most_;  // by person and span
};

/// By skill: the cover that asks for it, and that of the shifts which nobody without it can work.
std::vector<Needs> needs_by_skill(const Ward& ward, const Needs& all) {
    std::vector<Needs> needs(ward.skills.size());
    std::vector<int> able(ward.duties());
    std::vector<std::vector<int>> skilled(ward.duties(), std::vector<int>(needs.size()));
    for (const Person& who : ward.people) {
        const std::vector<bool> is_open = open_duties(ward, who);
        for (Duty duty = 1; duty < ward.duties(); ++duty) {
            if (!is_open[duty]) continue;
            ++able[duty];
            for (const int skill : who.skills) ++skilled[duty][skill];
        }
    }
    for (const Cover& cover : ward.covers) {
        if (cover.skill && is_hard_least(cover.limit)) ask_for(cover, needs[*cover.skill]);
    }
    for (const auto& [when, count] : all) {
        const int people = able[when.second];
        const auto skill = std::ranges::find(skilled[when.second], people);
        if (people > 0 && people < ward.size() && skill != skilled[when.second].end())
            needs[skill - skilled[when.second].begin()][when] = count;
    }
    return needs;
}

std::optional<std::string> too_few_in_a_week(const Ward& ward, const Needs& needs) {
    const std::vector<Needs> by_skill = needs_by_skill(ward, needs);
    std::vector<int> everybody;
    std::vector<std::vector<int>> skilled(by_skill.size());
    for (int person = 0; person < ward.size(); ++person) {
        everybody.push_back(person);
        for (const int skill : ward.people[person].skills) skilled[skill].push_back(person);
    }
    for (const Supply& supply :
         {Supply(ward, ward.any_shift(), "shifts", 1), Supply(ward, ward.minutes(), "hours", 60)}) {
        if (auto found = supply.shortage(needs, everybody, " of the staff")) return found;
        for (std::size_t skill = 0; skill < skilled.size(); ++skill) {
            if (auto found = supply.shortage(by_skill[skill], skilled[skill],
                                             " of those with the skill " + ward.skills[skill]))
                return found;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> find_shortage(const Ward& ward, Sums sums) {
    Needs needs;
    for (const Cover& cover : ward.covers) {
        if (is_hard_least(cover.limit)) ask_for(cover, needs);
    }
    if (needs.empty()) return std::nullopt;
    if (auto found = too_few_on_a_day(ward, needs)) return found;
    if (auto found = too_few_hours(ward, needs)) return found;
    return sums == Sums::all ? too_few_in_a_week(ward, needs) : std::nullopt;
}

}  // namespace bezzel::roster
