// Staff, shifts and rules, as either kind of input describes them.

#pragma once

#include <bitset>
#include <map>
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
    least_shifts,
    least_weekly_hours,
    most_weekly_hours,
    least_weekly_shifts,
    most_weekly_shifts,
    contract,
    works_on,
    fair_weekends,
    fair_hours,
    never_with,
    always_with,
    change,
};
/// As in a rules file and in the breakdown of the cost: "least hours".
[[nodiscard]] const std::vector<std::string>& kind_names();

/// A least or a most, for some amount.
struct Limit {
    Kind kind;
    bool is_most;
    Value bound;
    Weight weight;
    Value unit = 1;   ///< The weight counts for each unit begun: 60 for an amount in minutes.
    Value given = 0;  ///< What counts without being planned, and is already taken off `bound`.

    /// Counts an amount towards it, such as the hours of a day's leave.
    void credit(Value amount) {
        given += amount;
        bound = std::max<Value>(bound - amount, 0);
    }
    /// Such as " (after 7.5 already counted)", or nothing.
    [[nodiscard]] std::string given_text() const;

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

using Weekdays = std::bitset<7>;  ///< From 0 for Monday.
inline constexpr Weekdays all_week = 0b1111111, weekend_days = 0b1100000;

/// Those of the days from `begin` to `end - 1` that fall on some weekdays.
struct Days {
    int begin = 0, end = max_days;
    Weekdays weekdays = all_week;

    [[nodiscard]] bool has(int day, int weekday) const {
        return day >= begin && day < end && weekdays[weekday];
    }
    [[nodiscard]] bool is_all() const { return begin == 0 && end == max_days && weekdays.all(); }
};

/// Limits on a total in one person's line.
struct Quota {
    std::string noun;            ///< "hours", "Night shifts"
    std::vector<Value> amounts;  ///< What each duty adds. If empty, each weekend worked adds 1.
    std::vector<Limit> limits;
    Days days;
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

/// Under `never_with`, a person shares no shift with the one other. Under `always_with`, each of
/// their shifts needs one of the others on it.
struct Tie {
    Kind kind;
    int person;
    std::vector<int> others;
    Weight weight;
};

/// A day without a shift that counts towards a contract.
enum class Absence { leave, sick, training };

struct Person {
    std::string name;
    std::vector<int> skills;
    Line history;  ///< The days just before the first.
    std::vector<Wish> wishes;
    std::vector<Quota> quotas;
    std::vector<Run> runs;
    std::map<int, Absence> absences;  ///< By day. Each also has a wish.
    /// The size of the contract, in a unit that the whole ward shares.
    std::optional<Value> contract;
    Value presence = 1000;             ///< The thousandths of the period that absences leave.
    std::optional<Value> minutes_due;  ///< By the contract, less the absences.
};

struct Ward {
    int days = 0;
    std::optional<io::Date> first_date;  ///< Without it, day 0 is a Monday.
    std::vector<Shift> shifts{{"off"}};  ///< By duty.
    std::vector<std::string> skills;
    std::vector<Person> people;
    std::vector<Cover> covers;
    std::vector<Succession> successions;
    std::vector<Tie> ties;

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
    [[nodiscard]] std::vector<Value> any_shift() const;
    /// From Monday to Sunday. The first and the last may be cut short.
    [[nodiscard]] std::vector<Days> weeks() const;
    /// At least 1.
    [[nodiscard]] Weight largest_weight() const;
    /// "Ana", or "Ana or Bo".
    [[nodiscard]] std::string others_text(const Tie& tie) const;
};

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
