#include <array>

#include <fmt/core.h>

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

const std::vector<std::string>& kind_names() {
    static const std::vector<std::string> names{
        "under cover",   "over cover",     "skills",        "days off",    "requests",
        "fixed",         "least hours",    "most hours",    "most shifts", "least days on",
        "most days on",  "least days off", "most days off", "successions", "rest",
        "most weekends", "fair nights"};
    return names;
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

}  // namespace bezzel::roster
