// One variable for each person and day, and one for the violation of each rule that has a weight.
// Each hard rule is named in the user's words.

#include <map>

#include <fmt/format.h>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/rules.hpp>
#include <bezzel/problems/roster/shortage.hpp>

namespace bezzel::roster {
namespace {

std::string limit_text(const Limit& limit) {
    if (limit.is_most && limit.bound == 0) return "no";
    return fmt::format("at {} {:g}", limit.is_most ? "most" : "least",
                       static_cast<double>(limit.bound) / static_cast<double>(limit.unit));
}

const char* reason_for(Kind kind) {
    if (kind == Kind::contract) return ", by contract";
    return kind == Kind::fair_nights || kind == Kind::fair_weekends || kind == Kind::fair_hours
               ? ", as a fair share"
               : "";
}

class ModelMaker {
public:
    explicit ModelMaker(const Ward& ward) : ward_(ward) {}

    WardModel make(Sums sums) {
        for (const Person& who : ward_.people) {
            made_.cells.push_back(make_vars(ward_.days, [&](int day) {
                return made_.model.int_var(0, ward_.duties() - 1,
                                           who.name + " " + ward_.date_text(day));
            }));
            made_.model.group(made_.cells.back());
        }
        const std::optional<std::string> shortage = find_shortage(ward_, sums);
        if (shortage) made_.model.add(never, *shortage);
        for (const Cover& cover : ward_.covers) add_cover(cover);
        for (int person = 0; person < ward_.size(); ++person) {
            const Person& who = ward_.people[person];
            const Vars& line = made_.cells[person];
            for (const Wish& wish : who.wishes) add_wish(who, line, wish);
            for (const Quota& quota : who.quotas) add_quota(who, line, quota);
            for (const Run& run : who.runs) add_run(who, line, run);
            add_successions(who, line);
        }
        for (const Tie& tie : ward_.ties) add_tie(tie);
        const Interval range = bounds_of(made_.model, cost_);
        made_.cost = made_.model.int_var(0, range.max, "cost");
        made_.model.add(cost_ == made_.cost);
        made_.model.set_objective({made_.cost, false, cost_.terms()});
        return std::move(made_);
    }

private:
    void add(SharedMeasure measure, Vars cells, Weight weight, Value worst,
             const std::function<std::string()>& name) {
        if (weight == 0 || worst == 0) return;
        Model& model = made_.model;
        if (weight == hard)
            return model.add(is_violation(0, std::move(measure), std::move(cells)), name());
        const Var units = model.int_var(0, worst);
        cost_.add(weight, units);
        model.add(is_violation(units, std::move(measure), std::move(cells)));
    }

    void add_cover(const Cover& cover) {
        constexpr std::size_t most_named = 8;
        Vars cells;
        std::vector<std::string_view> names;
        for (int person = 0; person < ward_.size(); ++person) {
            if (!ward_.counts_for(person, cover)) continue;
            cells.push_back(made_.cells[person][cover.day]);
            names.push_back(ward_.people[person].name);
        }
        const Limit& limit = cover.limit;
        const Value worst = limit.violation(limit.is_most ? std::ssize(cells) : 0);
        add(total_measure(ward_.only(cover.duty), limit), std::move(cells), limit.weight, worst,
            [&] {
                std::string name = fmt::format(
                    "{} on {} {} {}", ward_.shifts[cover.duty].name, ward_.day_text(cover.day),
                    limit.is_most ? "takes at most" : "needs", limit.bound);
                if (!cover.skill) return name;
                name += " with the skill " + ward_.skills[*cover.skill];
                return limit.is_most || names.size() > most_named
                           ? name
                           : fmt::format("{} (only {})", name, fmt::join(names, ", "));
            });
    }

    void add_wish(const Person& who, const Vars& line, const Wish& wish) {
        const Limit limit{wish.kind, !wish.wanted, wish.wanted ? 1 : 0, wish.weight};
        add(total_measure(ward_.only(wish.duty), limit), {line[wish.day]}, wish.weight, 1, [&] {
            if (wish.kind == Kind::works_on)
                return fmt::format("{} does not work on that weekday, {}", who.name,
                                   ward_.day_text(wish.day));
            const std::string what =
                wish.duty == off
                    ? (wish.wanted ? "is off" : "must work")
                    : (wish.wanted ? "must work " : "cannot work ") + ward_.shifts[wish.duty].name;
            return fmt::format("{} {} on {}{}", who.name, what, ward_.day_text(wish.day),
                               wish.kind == Kind::change ? ", as published" : "");
        });
    }

    /// For weekends these are each Saturday and Sunday, and one that does not count is off.
    [[nodiscard]] Vars cells_of(const Quota& quota, const Vars& line) const {
        const auto counts = [&](int day) {
            return day >= 0 && day < ward_.days && quota.days.has(day, ward_.weekday(day));
        };
        Vars cells;
        if (!quota.amounts.empty()) {
            for (int day = quota.days.begin; day < std::min(quota.days.end, ward_.days); ++day) {
                if (counts(day)) cells.push_back(line[day]);
            }
            return cells;
        }
        for (int day = 5 - ward_.weekday(0); day < ward_.days; day += 7) {
            cells.push_back(counts(day) ? line[day] : Var(off));
            cells.push_back(counts(day + 1) ? line[day + 1] : Var(off));
        }
        return cells;
    }

    void add_quota(const Person& who, const Vars& line, const Quota& quota) {
        const bool weekends = quota.amounts.empty();
        const Value largest = ward_.days * (weekends ? 1 : std::ranges::max(quota.amounts));
        for (const Limit& limit : quota.limits) {
            add(weekends ? weekend_measure(limit) : total_measure(quota.amounts, limit),
                cells_of(quota, line), limit.weight, limit.violation(limit.is_most ? largest : 0),
                [&] {
                    return fmt::format("{} works {} {}{}{}", who.name, limit_text(limit),
                                       quota.noun, limit.given_text(), reason_for(limit.kind));
                });
        }
    }

    void add_run(const Person& who, const Vars& line, const Run& run) {
        add(run_measure(run, who.history),
            joined(Vars(who.history.begin(), who.history.end()), line), run.limit.weight,
            Value{ward_.days} * max_run, [&] {
                return fmt::format("{} has {} days {} in a row{}", who.name, limit_text(run.limit),
                                   run.working ? "on" : "off",
                                   who.history.empty() ? "" : ", counting the history");
            });
    }

    void add_successions(const Person& who, const Vars& line) {
        std::map<std::tuple<Duty, Kind, Weight>, std::vector<Duty>> groups;
        for (const auto& [kind, first, second, weight] : ward_.successions)
            groups[{first, kind, weight}].push_back(second);
        const Duty last = who.history.empty() ? off : who.history.back();
        for (const auto& group : groups) {
            const Duty first = std::get<Duty>(group.first);
            add(succession_measure(first, group.second), joined({last}, line),
                std::get<Weight>(group.first), ward_.days * std::ssize(group.second), [&] {
                    std::vector<std::string_view> names;
                    for (const Duty second : group.second)
                        names.push_back(ward_.shifts[second].name);
                    return fmt::format(
                        "{} cannot work {} on the day after {}{}{}", who.name,
                        fmt::join(names, " or "), ward_.shifts[first].name,
                        std::get<Kind>(group.first) == Kind::rest ? ", for lack of rest" : "",
                        first == last ? " (their last shift in the history)" : "");
                });
        }
    }

    void add_tie(const Tie& tie) {
        Vars cells;
        for (int day = 0; day < ward_.days; ++day) {
            cells.push_back(made_.cells[tie.person][day]);
            for (const int other : tie.others) cells.push_back(made_.cells[other][day]);
        }
        add(tie_measure(tie, ward_.duties()), std::move(cells), tie.weight, ward_.days, [&] {
            return fmt::format("{} {} works with {}", ward_.people[tie.person].name,
                               tie.kind == Kind::always_with ? "always" : "never",
                               ward_.others_text(tie));
        });
    }

    const Ward& ward_;
    WardModel made_;
    Expr cost_;
};

}  // namespace

Grid WardModel::grid(const Solution& solution) const {
    Grid duties;
    for (const Vars& line : cells) {
        duties.emplace_back();
        for (const Var cell : line) duties.back().push_back(static_cast<Duty>(solution[cell]));
    }
    return duties;
}

WardModel make_model(const Ward& ward, Sums sums) { return ModelMaker(ward).make(sums); }

}  // namespace bezzel::roster
