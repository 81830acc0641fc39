#include <stdexcept>

#include <bezzel/solvers/parallel/tally.hpp>

namespace bezzel {

void Tally::add(Stretch units, Count their_sum) {
    sum_ += their_sum;
    if (units.size() == 0) return;
    const auto after = end_by_begin_.lower_bound(units.begin);
    const auto before = after == end_by_begin_.begin() ? end_by_begin_.end() : std::prev(after);
    const bool has_after = after != end_by_begin_.end();
    const bool has_before = before != end_by_begin_.end();
    if ((has_after && after->first < units.end) || (has_before && before->second > units.begin)) {
        throw std::logic_error("a unit was counted twice");
    }
    finished_ += units.size();
    if (has_after && after->first == units.end) {
        units.end = after->second;
        end_by_begin_.erase(after);
    }
    if (has_before && before->second == units.begin) units.begin = before->first;
    end_by_begin_[units.begin] = units.end;
}

std::vector<Stretch> Tally::stretches() const {
    std::vector<Stretch> all;
    all.reserve(end_by_begin_.size());
    for (const auto& [begin, end] : end_by_begin_) all.push_back({begin, end});
    return all;
}

std::vector<Stretch> Tally::missing(UnitIndex unit_count) const {
    std::vector<Stretch> gaps;
    UnitIndex next = 0;
    for (const auto& [begin, end] : end_by_begin_) {
        if (begin > next) gaps.push_back({next, begin});
        next = end;
    }
    if (unit_count > next) gaps.push_back({next, unit_count});
    return gaps;
}

std::optional<Count> parse_count(std::string_view digits) {
    Count count = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9' || count > (~Count{0} - (digit - '0')) / 10)
            return std::nullopt;
        count = count * 10 + (digit - '0');
    }
    return digits.empty() ? std::nullopt : std::optional(count);
}

}  // namespace bezzel
