#include <array>

#include <fmt/core.h>

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

const std::vector<std::string>& kind_names() {
    static const std::vector<std::string> names{"under cover",
                                                "over cover",
                                                "skills",
                                                "days off",
                                                "requests",
                                                "fixed",
                                                "least hours",
                                                "most hours",
                                                "most shifts",
                                                "least days on",
                                                "most days on",
                                                "least days off",
                                                "most days off",
                                                "successions",
                                                "rest",
                                                "most weekends",
                                                "fair nights",
                                                "least shifts",
                                                "least hours per week",
                                                "most hours per week",
                                                "least shifts per week",
                                                "most shifts per week",
                                                "hours per week",
                                                "works on",
                                                "fair weekends",
                                                "fair hours",
                                                "never with",
                                                "always with",
                                                "changes"};
    return names;
}

std::string Limit::given_text() const {
    if (given == 0) return "";
    return fmt::format(" (after {:g} already counted)",
                       static_cast<double>(given) / static_cast<double>(unit));
}

int Ward::weekday(int day) const {
    const unsigned first = first_date ? std::chrono::weekday(*first_date).iso_encoding() - 1 : 0;
    return (static_cast<int>(first) + day) % 7;
}

std::string Ward::weekday_text(int day) const {
    return std::array{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}[weekday(day)];
}

std::string Ward::date_text(int day) const {
    return first_date ? io::iso_text(*first_date + std::chrono::days(day)) : std::to_string(day);
}

std::string Ward::day_text(int day) const {
    return first_date ? weekday_text(day) + " " + date_text(day)
                      : fmt::format("day {} ({})", day, weekday_text(day));
}

bool Ward::counts_for(int person, const Cover& cover) const {
    return !cover.skill || std::ranges::count(people[person].skills, *cover.skill) > 0;
}

std::vector<Value> Ward::minutes() const {
    std::vector<Value> amounts;
    for (const Shift& shift : shifts) amounts.push_back(shift.minutes);
    return amounts;
}

std::vector<Value> Ward::only(Duty duty) const {
    std::vector<Value> amounts(duties());
    amounts[duty] = 1;
    return amounts;
}

std::vector<Value> Ward::any_shift() const {
    std::vector<Value> amounts(duties(), 1);
    amounts[off] = 0;
    return amounts;
}

std::vector<Days> Ward::weeks() const {
    std::vector<Days> found;
    for (int monday = -weekday(0); monday < days; monday += 7)
        found.push_back({std::max(monday, 0), std::min(monday + 7, days)});
    return found;
}

Weight Ward::largest_weight() const {
    Weight largest = 1;
    const auto see = [&](Weight weight) { largest = std::max(largest, weight); };
    for (const Cover& cover : covers) see(cover.limit.weight);
    for (const Succession& succession : successions) see(succession.weight);
    for (const Tie& tie : ties) see(tie.weight);
    for (const Person& who : people) {
        for (const Wish& wish : who.wishes) see(wish.weight);
        for (const Run& run : who.runs) see(run.limit.weight);
        for (const Quota& quota : who.quotas) {
            for (const Limit& limit : quota.limits) see(limit.weight);
        }
    }
    return largest;
}

std::string Ward::others_text(const Tie& tie) const {
    std::string text;
    for (const int other : tie.others) text += (text.empty() ? "" : " or ") + people[other].name;
    return text;
}

}  // namespace bezzel::roster
