#include <set>

#include <fmt/core.h>

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {
namespace {

class Auditor {
public:
    Auditor(const Ward& ward, const Grid& grid) : ward_(ward), grid_(grid) {}

    std::vector<Violation> run() {
        for (const Cover& cover : ward_.covers) check_cover(cover);
        for (int person = 0; person < ward_.size(); ++person) {
            const Person& who = ward_.people[person];
            Line known = who.history;
            known.insert(known.end(), grid_[person].begin(), grid_[person].end());
            for (const Wish& wish : who.wishes) check_wish(person, wish);
            for (const Quota& quota : who.quotas) check_quota(person, quota);
            for (const Run& run : who.runs) check_runs(person, known, run);
            check_successions(person, known);
        }
        for (const Tie& tie : ward_.ties) check_tie(tie);
        std::erase_if(found_, [](const Violation& violation) { return violation.weight == 0; });
        return std::move(found_);
    }

private:
    void note(const Limit& limit, Value units, std::optional<int> person, std::optional<int> day,
              Value amount, const std::string& noun) {
        if (units <= 0) return;
        const auto shown = [&](Value value) {
            return static_cast<double>(value) / static_cast<double>(limit.unit);
        };
        found_.push_back(
            {limit.kind, person, day,
             fmt::format("{}: {:g}, at {} {:g}{}", noun, shown(amount),
                         limit.is_most ? "most" : "least", shown(limit.bound), limit.given_text()),
             units, limit.weight});
    }

    void check_cover(const Cover& cover) {
        Value present = 0;
        for (int person = 0; person < ward_.size(); ++person) {
            if (grid_[person][cover.day] == cover.duty && ward_.counts_for(person, cover))
                ++present;
        }
        const std::string skill = cover.skill ? " (" + ward_.skills[*cover.skill] + ")" : "";
        note(cover.limit, cover.limit.violation(present), {}, cover.day, present,
             ward_.shifts[cover.duty].name + skill);
    }

    void check_wish(int person, const Wish& wish) {
        if ((grid_[person][wish.day] == wish.duty) == wish.wanted) return;
        const char* const verb = wish.kind == Kind::change ? "was "
                                 : wish.wanted             ? "wanted "
                                                           : "did not want ";
        found_.push_back(
            {wish.kind, person, wish.day, verb + ward_.shifts[wish.duty].name, 1, wish.weight});
    }

    void check_quota(int person, const Quota& quota) {
        Value total = 0;
        std::set<int> weekends;
        for (int day = 0; day < ward_.days; ++day) {
            if (!quota.days.has(day, ward_.weekday(day))) continue;
            const Duty duty = grid_[person][day];
            if (!quota.amounts.empty()) total += quota.amounts[duty];
            if (duty != off && ward_.weekday(day) >= 5) weekends.insert(day - ward_.weekday(day));
        }
        if (quota.amounts.empty()) total = std::ssize(weekends);
        for (const Limit& limit : quota.limits)
            note(limit, limit.violation(total), person, {}, total, quota.noun);
    }

    void check_tie(const Tie& tie) {
        for (int day = 0; day < ward_.days; ++day) {
            const Duty duty = grid_[tie.person][day];
            const bool together = std::ranges::any_of(
                tie.others, [&](int other) { return grid_[other][day] == duty; });
            if (duty == off || together == (tie.kind == Kind::always_with)) continue;
            found_.push_back({tie.kind, tie.person, day,
                              ward_.shifts[duty].name + (together ? " with " : " without ") +
                                  ward_.others_text(tie),
                              1, tie.weight});
        }
    }

    /// What was already broken in the history does not count.
    void check_runs(int person, const Line& known, const Run& run) {
        const int size = static_cast<int>(known.size());
        const int past = size - ward_.days;
        for (int begin = 0, end = 0; begin < size; begin = end) {
            while (end < size && (known[end] != off) == (known[begin] != off)) ++end;
            if ((known[begin] != off) != run.working || end < past) continue;
            Value units = run.limit.violation(end - begin);
            if (run.limit.is_most) units = std::min<Value>(units, end - past);
            if (!run.limit.is_most && (begin == 0 || end == size)) continue;
            note(run.limit, units, person, std::max(end - 1 - past, 0), end - begin,
                 run.working ? "days on in a row" : "days off in a row");
        }
    }

    void check_successions(int person, const Line& known) {
        const int past = static_cast<int>(known.size()) - ward_.days;
        for (int i = std::max(past, 1); i < std::ssize(known); ++i) {
            if (known[i - 1] == off || known[i] == off) continue;
            for (const auto& [kind, first, second, weight] : ward_.successions) {
                if (known[i - 1] != first || known[i] != second) continue;
                found_.push_back({kind, person, i - past,
                                  ward_.shifts[second].name + " after " + ward_.shifts[first].name,
                                  1, weight});
            }
        }
    }

    const Ward& ward_;
    const Grid& grid_;
    std::vector<Violation> found_;
};

}  // namespace

std::vector<Violation> audit(const Ward& ward, const Grid& grid) {
    return Auditor(ward, grid).run();
}

std::optional<std::string> find_fault(const Ward& ward, const Grid& grid, Value cost) {
    for (const Violation& violation : audit(ward, grid)) {
        if (violation.weight == hard) return "a hard rule is broken: " + violation.what;
        cost -= violation.units * violation.weight;
    }
    if (cost != 0) return "the cost is not the sum of the violations";
    return std::nullopt;
}

}  // namespace bezzel::roster
