// The terms of employment: the weekdays worked, the limits by the week and the contracted hours.

#include <fmt/core.h>

#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

constexpr Value full_time = 1000;

/// In thousandths.
Value fte_in(const Cell& cell) {
    const io::Decimal number = cell.decimal();
    const Value scale = io::Decimal{1}.scaled(number.places);
    if (number.units < 0 || number.units > 2 * Wide{scale})
        cell.fail("expected a share of full time such as 0.8 or 80%, not " +
                  io::in_quotes(cell.text()));
    return static_cast<Value>((Wide{number.units} * full_time + scale / 2) / scale);
}

Value weekly_minutes_in(const Cell& cell) {
    const Value minutes = minutes_in(cell);
    if (minutes > Value{7} * 24 * 60) cell.fail("a week has only 168 hours");
    return minutes;
}

/// One person's terms, as they are turned into wishes and limits.
class Employment {
public:
    Employment(Person& who, const Terms& terms, const State& state)
        : who_(who),
          terms_(terms),
          state_(state),
          ward_(state.ward),
          week_days_(std::min<Value>(5, static_cast<Value>(terms.works_on.count()))) {
        if (terms.own_hours) {
            week_minutes_ = weekly_minutes_in(*terms.own_hours);
        } else if (terms.values.contains(Kind::contract)) {
            week_minutes_ = weekly_minutes_in(terms.values.at(Kind::contract)) *
                            (terms.fte ? fte_in(*terms.fte) : full_time) / full_time;
        }
        // A week away counts for one working week, on whichever day it begins.
        for (const auto& [day, absence] : who.absences) {
            if (terms.works_on[ward_.weekday(day)] && days_credited({day - 6, day}) < week_days_)
                credited_.push_back(day);
        }
    }

    void apply() {
        for (int day = 0; day < ward_.days; ++day) {
            if (!terms_.works_on[ward_.weekday(day)])
                who_.wishes.push_back(
                    {Kind::works_on, day, off, true, state_.weight(Kind::works_on)});
        }
        // The period's working days, times the days in a week on which they can fall.
        Value open = 0;
        for (int day = 0; day < ward_.days; ++day)
            open += terms_.works_on[ward_.weekday(day)] ? 1 : 0;
        const auto weekdays = static_cast<Value>(terms_.works_on.count());
        const Value whole = open * week_days_,
                    away = std::min(std::ssize(credited_) * weekdays, whole);
        who_.presence = whole == 0 ? 0 : who_.presence * (whole - away) / whole;
        if (week_minutes_)
            add_contract(*week_minutes_ * open / weekdays,
                         *week_minutes_ * away / (weekdays * week_days_));
        for (const Days& week : ward_.weeks()) {
            add_week(week, {"hours", ward_.minutes()}, Kind::least_weekly_hours,
                     Kind::most_weekly_hours);
            add_week(week, {"shifts", ward_.any_shift()}, Kind::least_weekly_shifts,
                     Kind::most_weekly_shifts);
        }
    }

private:
    [[nodiscard]] Value days_credited(const Days& days) const {
        return std::ranges::lower_bound(credited_, days.end) -
               std::ranges::lower_bound(credited_, days.begin);
    }

    void add_contract(Value minutes, Value credit) {
        who_.contract = week_minutes_;
        who_.minutes_due = minutes - credit;
        const Value leeway = state_.leeway ? minutes_in(*state_.leeway)
                                           : (std::ranges::max(ward_.minutes()) + 1) / 2;
        for (const bool is_most : {false, true}) {
            Limit limit{Kind::contract, is_most, minutes + (is_most ? leeway : -leeway),
                        state_.weight(Kind::contract), 60};
            limit.credit(credit);
            who_.quotas[0].limits.push_back(limit);
        }
    }

    /// A most also counts the history and the training of its week. A least holds only in a whole
    /// week, and shrinks with each day of absence.
    void add_week(const Days& week, Quota quota, Kind least, Kind most) {
        const bool in_hours = least == Kind::least_weekly_hours;
        const auto limit_of = [&](Kind kind) {
            const Cell& cell = terms_.values.at(kind);
            if (!in_hours) cell.require_unit("shifts");
            return Limit{kind, kind == most, in_hours ? weekly_minutes_in(cell) : cell.count(7),
                         state_.weight(kind), in_hours ? 60 : 1};
        };
        const int earlier = ward_.weekday(week.begin);
        if (terms_.values.contains(least)) {
            Limit limit = limit_of(least);
            limit.credit((limit.bound * days_credited(week) + week_days_ - 1) / week_days_);
            if (week.end - week.begin == 7) quota.limits.push_back(limit);
        }
        if (terms_.values.contains(most)) {
            Limit& limit = quota.limits.emplace_back(limit_of(most));
            for (int back = 1; back <= earlier && back <= std::ssize(who_.history); ++back)
                limit.credit(quota.amounts[who_.history.end()[-back]]);
            for (int day = week.begin; day < week.end; ++day) {
                if (who_.absences.contains(day) && who_.absences.at(day) == Absence::training)
                    limit.credit(in_hours ? week_minutes_.value_or(0) / week_days_ : 1);
            }
        }
        if (quota.limits.empty()) return;
        quota.noun += " in the week of " + ward_.date_text(week.begin - earlier);
        quota.days = week;
        who_.quotas.push_back(std::move(quota));
    }

    Person& who_;
    const Terms& terms_;
    const State& state_;
    const Ward& ward_;
    Value week_days_;  // the working days in a week
    std::optional<Value> week_minutes_;
    std::vector<int> credited_;  // the days of absence that count as worked, in order
};

}  // namespace

void apply_terms(State& state) {
    Ward& ward = state.ward;
    for (int i = 0; i < ward.size(); ++i) Employment(ward.people[i], state.terms[i], state).apply();
    const bool has_hours = std::ranges::any_of(
        ward.people, [](const Person& who) { return who.contract.has_value(); });
    const bool shares = state.listed.contains(Kind::fair_hours) ||
                        state.listed.contains(Kind::fair_nights) ||
                        state.listed.contains(Kind::fair_weekends);
    for (int i = 0; i < ward.size(); ++i) {
        const std::optional<Cell>& fte = state.terms[i].fte;
        if (!fte) continue;
        const Value share = fte_in(*fte);
        if (ward.people[i].contract) continue;
        if (has_hours || !shares)
            fte->fail("an 'FTE' needs the 'hours per week' of full time, in the rules");
        ward.people[i].contract = share;
    }
    if (!has_hours && shares && std::ranges::any_of(ward.people, [](const Person& who) {
            return who.contract.has_value();
        })) {
        for (Person& who : ward.people) who.contract = who.contract.value_or(full_time);
    }
    if (state.leeway && !has_hours) state.leeway->fail("'hours leeway' needs 'hours per week'");
}

}  // namespace bezzel::roster::sheets
