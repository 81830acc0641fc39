#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/domain.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

Domain Domain::of(const std::vector<Value>& values) {
    std::vector<Interval> intervals;
    intervals.reserve(values.size());
    for (const Value value : values) intervals.push_back({value, value});
    return of_intervals(std::move(intervals));
}

Domain Domain::of_intervals(std::vector<Interval> intervals) {
    std::erase_if(intervals, [](Interval part) { return part.min > part.max; });
    if (intervals.empty()) return {1, 0};
    std::ranges::sort(intervals, {}, &Interval::min);
    Domain domain(intervals[0].min, intervals[0].max);
    for (const Interval part : intervals) {
        if (part.min > domain.max_ + 1) domain.gaps_.push_back({domain.max_ + 1, part.min - 1});
        domain.max_ = std::max(domain.max_, checked(part.max));
    }
    return domain;
}

Value Domain::size() const {
    Value size = empty() ? 0 : max_ - min_ + 1;
    for (const Interval gap : gaps_) size -= gap.max - gap.min + 1;
    return size;
}

std::vector<Interval> Domain::intervals() const {
    if (empty()) return {};
    std::vector<Interval> parts{{min_, max_}};
    for (const Interval gap : gaps_) {
        parts.back().max = gap.min - 1;
        parts.push_back({gap.max + 1, max_});
    }
    return parts;
}

std::vector<Value> Domain::values() const {
    if (size() > max_listed) {
        throw Error(
            fmt::format("this must try every value, and a domain of {} is over its limit of {}",
                        size(), max_listed));
    }
    std::vector<Value> values;
    for (const Interval part : intervals()) {
        for (Value value = part.min; value <= part.max; ++value) values.push_back(value);
    }
    return values;
}

Domain Domain::seen_through(Var x) const {
    std::vector<Interval> parts = intervals();
    for (Interval& part : parts) {
        part = {x.from_raw(part.min), x.from_raw(part.max)};
        if (x.is_negated()) std::swap(part.min, part.max);
    }
    return of_intervals(std::move(parts));
}

}  // namespace bezzel
