// Staff, shifts and rules, as either kind of input describes them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/variable.hpp>
#include <bezzel/problems/io/dates.hpp>

namespace bezzel::roster {

inline constexpr int max_days = 800, max_people = 1000, max_shifts = 64, max_run = 60;
inline constexpr Value max_weight = 1'000'000;

/// What a person does on a day: `off`, or the number of a shift, from 1.
using Duty = int;
inline constexpr Duty off = 0;
using Line = std::vector<Duty>;  ///< One person's duties, by day.
using Grid = std::vector<Line>;  ///< By person.

/// What it costs to break a rule by one unit. With 0 there is no rule.
using Weight = Value;
inline constexpr Weight hard = -1;

enum class Kind {
    under_cover,
    over_cover,
    skill,
    day_off,
    request,
    fixed,
    least_hours,
    most_hours,
    most_shifts,
    least_days_on,
    most_days_on,
    least_days_off,
    most_days_off,
    succession,
    rest,
    weekends,
    fair_nights,
};
/// As in a rules file and in the breakdown of the cost: "least hours".
[[nodiscard]] const std::vector<std::string>& kind_names();

/// A least or a most, for some amount.
struct Limit {
    Kind kind;
    bool is_most;
    Value bound;
    Weight weight;
    Value unit = 1;  ///< The weight counts for each unit begun: 60 for an amount in minutes.

    /// By how many units `amount` breaks it.
    [[nodiscard]] Value violation(Value amount) const {
        return (std::max<Value>(is_most ? amount - bound : bound - amount, 0) + unit - 1) / unit;
    }
};

struct Shift {
    std::string name;
    int minutes = 0;
};

/// A limit on the people who work one shift on one day, or on those of them who have a skill.
struct Cover {
    int day;
    Duty duty;
    std::optional<int> skill;
    Limit limit;
};

/// That a person has, or does not have, a duty on a day.
struct Wish {
    Kind kind;
    int day;
    Duty duty;
    bool wanted;
    Weight weight;
};

/// Limits on a total over one person's whole line.
struct Quota {
    std::string noun;            ///< "hours", "Night shifts"
    std::vector<Value> amounts;  ///< What each duty adds. If empty, each weekend worked adds 1.
    std::vector<Limit> limits;
};

/// A limit on the length of each run of work or of rest. A least does not apply to a run that
/// touches the first or the last day that is known.
struct Run {
    bool working;
    Limit limit;
};

/// `second` must not come on the day after `first`.
struct Succession {
    Kind kind;
    Duty first, second;
    Weight weight;
};

struct Person {
    std::string name;
    std::vector<int> skills;
    Line history;  ///< The days just before the first.
    std::vector<Wish> wishes;
    std::vector<Quota> quotas;
    std::vector<Run> runs;
};

struct Ward {
    int days = 0;
    std::optional<io::Date> first_date;  ///< Without it, day 0 is a Monday.
    std::vector<Shift> shifts{{"off"}};  ///< By duty.
    std::vector<std::string> skills;
    std::vector<Person> people;
    std::vector<Cover> covers;
    std::vector<Succession> successions;

    [[nodiscard]] int duties() const { return static_cast<int>(shifts.size()); }
    [[nodiscard]] int size() const { return static_cast<int>(people.size()); }
    /// 0 for Monday.
    [[nodiscard]] int weekday(int day) const;
    [[nodiscard]] bool is_sunday(int day) const { return weekday(day) == 6; }
    [[nodiscard]] std::string weekday_text(int day) const;
    /// "2027-03-02", or the day's number where there are no dates.
    [[nodiscard]] std::string date_text(int day) const;
    /// "Tue 2027-03-02" or "day 1 (Tue)".
    [[nodiscard]] std::string day_text(int day) const;
    [[nodiscard]] bool counts_for(int person, const Cover& cover) const;
    /// What each duty adds to a quota of minutes, or to a count of one shift.
    [[nodiscard]] std::vector<Value> minutes() const;
    [[nodiscard]] std::vector<Value> only(Duty duty) const;
};

/// Those who may work nights share the nights needed, in proportion to their most hours if all
/// of them have that limit. Each gets their share, rounded up or down.
/// `is_night` is 1 or 0 for each duty. False if no night is needed.
bool share_nights(Ward& ward, const std::vector<Value>& is_night, Weight weight);

/// A rule that a roster breaks.
struct Violation {
    Kind kind;
    std::optional<int> person, day;
    std::string what;
    Value units;
    Weight weight;
};

/// The checker: every rule that `grid` breaks, found without the model or the search.
[[nodiscard]] std::vector<Violation> audit(const Ward& ward, const Grid& grid);

/// Describes a broken hard rule, or a cost that is not the sum of the violations.
[[nodiscard]] std::optional<std::string> find_fault(const Ward& ward, const Grid& grid, Value cost);

}  // namespace bezzel::roster
