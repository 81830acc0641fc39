// Brings the times of a plan's tables, in whatever units they come, to whole numbers of one unit.

#pragma once

#include <map>

#include <bezzel/problems/io/reading.hpp>
#include <bezzel/problems/project/calendar.hpp>

namespace bezzel::project {

class Times {
public:
    /// `settle` sets `target`, which must stay where it is until then.
    void bind(Value& target, const io::Amount& time, const io::Location& where);
    /// The durations decide what a number without a unit means, and the unit of the result.
    void bind_duration(Value& target, const io::Amount& time, const io::Location& where);
    /// For a time of an earlier result: without a unit, it is in that of most durations.
    void bind_result(Value& target, const io::Amount& time, const io::Location& where);

    /// Also sets the calendar's `places`, `day` and `unit`.
    void settle(Calendar& calendar, io::Reading& reading);

private:
    /// The times that are written in one unit.
    struct Group {
        std::vector<std::pair<Value*, io::Decimal>> times;
        std::size_t durations = 0;
        double largest = 0;
        io::Location largest_at;
    };

    [[nodiscard]] std::string commonest_unit() const;
    [[nodiscard]] std::string bare_unit(const Calendar& calendar) const;
    void merge(const std::string& from, const std::string& into);
    [[nodiscard]] std::string convert_to_one_unit(const Calendar& calendar, io::Reading& reading);

    std::map<std::string, Group> groups_;  // by unit
};

/// `share` times `amount`, in its unit.
[[nodiscard]] io::Amount share_of(const io::Amount& amount, io::Decimal share);

}  // namespace bezzel::project
