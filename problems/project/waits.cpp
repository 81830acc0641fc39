#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include <bezzel/problems/project/timetable.hpp>
#include <bezzel/problems/project/waits.hpp>

namespace bezzel::project {

namespace {

/// A resource at a time when some task takes it or gives it back.
struct Moment {
    Value load = 0;             ///< From then on.
    std::optional<int> ending;  ///< A task that gives it back.
};
using Profile = std::map<Value, Moment>;

void add_load(Profile& profile, TimeSpan span, Value amount) {
    for (const Value time : {span.from, span.to})
        profile.try_emplace(time, Moment{std::prev(profile.upper_bound(time))->second.load});
    for (auto moment = profile.find(span.from); moment->first < span.to; ++moment)
        moment->second.load += amount;
}

/// The latest of the times before which a task may not start, and the first reason given for it.
struct Bound {
    Value time = -max_value;
    Wait wait;

    void raise(Value to, const Wait& why) {
        if (to > time) *this = {to, why};
    }
};

class Waits {
public:
    Waits(const Plan& plan, Schedule schedule)
        : plan_(plan),
          schedule_(std::move(schedule)),
          ends_(ends_of(plan, schedule_)),
          calendars_(plan),
          summaries_(plan.size(), -1),
          by_start_(plan.size()),
          profiles_(plan.resources.size(), Profile{{-max_value, {}}}) {
        std::iota(by_start_.begin(), by_start_.end(), 0);
        std::ranges::stable_sort(by_start_, {}, [&](int i) { return schedule_.starts[i]; });
        std::vector<std::optional<int>> last(plan.resources.size());
        for (const int i : by_start_) {
            for (const int part : plan.tasks[i].parts) summaries_[part] = i;
            for (const auto [resource, amount] : uses(i)) {
                profiles_[resource][schedule_.starts[i]].load += amount;
                Moment& end = profiles_[resource][ends_[i]];
                end.load -= amount;
                if (amount > 0) end.ending = i;
                if (plan.resources[resource].setups)
                    previous_[{i, resource}] = std::exchange(last[resource], i);
            }
        }
        for (Profile& profile : profiles_) {
            Value load = 0;
            for (auto& [time, moment] : profile) load = moment.load += load;
        }
    }

    Wait wait_of(int i) {
        const Activity& task = plan_.tasks[i];
        if (task.is_summary())
            return {Wait::Kind::summary,
                    std::ranges::max(task.parts, {}, [&](int part) { return ends_[part]; })};
        const Value start = schedule_.starts[i];
        const Value sooner = calendars_.of(uses(i)).last_fit(start - 1, 1);
        Bound bound = bound_of(i, sooner);
        bound.wait.after_time_off = bound.time < start;
        return bound.time > sooner ? bound.wait : Wait();
    }

    /// A pass in the order of time settles all but the tasks that follow one which starts later.
    Schedule close_up() {
        constexpr int most_passes = 20;
        bool has_moved = true;
        for (int pass = 0; pass < most_passes && std::exchange(has_moved, false); ++pass) {
            for (const int i : by_start_) {
                if (plan_.tasks[i].is_summary()) continue;
                const Value start = calendars_.of(uses(i)).next_fit(bound_of(i, 0).time, 1);
                if (start == schedule_.starts[i]) continue;
                move(i, start);
                has_moved = true;
            }
        }
        return std::move(schedule_);
    }

private:
    [[nodiscard]] const std::vector<Use>& uses(int i) const {
        static const std::vector<Use> none;
        return plan_.tasks[i].duration == 0 ? none : plan_.tasks[i].uses_in(way_of(schedule_, i));
    }

    void move(int i, Value start) {
        const Value work = plan_.tasks[i].duration;
        const Value end = work == 0 ? start : calendars_.of(uses(i)).finish(start, work);
        std::vector<Value>& starts = schedule_.starts;
        for (const auto [resource, amount] : uses(i)) {
            add_load(profiles_[resource], {starts[i], ends_[i]}, -amount);
            add_load(profiles_[resource], {start, end}, amount);
        }
        starts[i] = start;
        ends_[i] = end;
        for (int above = summaries_[i]; above >= 0; above = summaries_[above]) {
            starts[above] = std::min(starts[above], start);
            ends_[above] = end;
            for (const int part : plan_.tasks[above].parts)
                ends_[above] = std::max(ends_[above], ends_[part]);
        }
    }

    /// A link to a summary's end holds up only the tasks that end with it.
    void raise_by_links(int i, Bound& bound) {
        const Value work = plan_.tasks[i].duration;
        for (int row = i; row >= 0; row = summaries_[row]) {
            for (const Link& link : plan_.tasks[row].all_links()) {
                if (link.to_end && ends_[row] != ends_[i]) continue;
                Value time = (link.from_start ? schedule_.starts : ends_)[link.task] + link.lag;
                if (link.to_end && work > 0)
                    time = calendars_.of(uses(i)).last_start(time - 1, work) + 1;
                bound.raise(time,
                            {.kind = Wait::Kind::predecessor, .task = link.task, .link = link});
            }
        }
    }

    /// Loads before `floor` are not looked at.
    void raise_by_resource(int i, Use use, Value floor, Bound& bound) const {
        const Supply& supply = plan_.resources[use.resource];
        if (supply.setups) {
            const std::optional<int> last = previous_.at({i, use.resource});
            const int family = plan_.tasks[i].family;
            const Value setup = last ? supply.setups->between[plan_.tasks[*last].family][family]
                                     : supply.setups->first[family];
            bound.raise((last ? ends_[*last] : 0) + setup,
                        {setup > 0 ? Wait::Kind::setup : Wait::Kind::resource, last, use.resource});
            return;
        }
        for (auto moment = profiles_[use.resource].find(schedule_.starts[i]);
             moment->first > std::max(bound.time, floor); --moment) {
            if (std::prev(moment)->second.load + use.amount > supply.capacity)
                bound.raise(moment->first,
                            {Wait::Kind::resource, moment->second.ending, use.resource});
        }
    }

    Bound bound_of(int i, Value floor) {
        const Activity& task = plan_.tasks[i];
        if (task.fixed_start) return {*task.fixed_start, {Wait::Kind::fixed_start}};
        Bound bound;
        raise_by_links(i, bound);
        bound.raise(0, {Wait::Kind::project_start});
        for (int row = i; row >= 0; row = summaries_[row]) {
            bound.raise(plan_.tasks[row].release, {Wait::Kind::release});
            bound.raise(plan_.tasks[row].fixed_start.value_or(0), {Wait::Kind::fixed_start});
        }
        for (const Use use : uses(i)) raise_by_resource(i, use, floor, bound);
        if (!task.earlier || !task.earlier->has_begun)
            bound.raise(plan_.now.value_or(0), {Wait::Kind::now});
        if (task.earlier && !has_changed(plan_, schedule_, i))
            bound.raise(task.earlier->start, {Wait::Kind::unchanged});
        return bound;
    }

    const Plan& plan_;
    Schedule schedule_;
    std::vector<Value> ends_;
    TeamCalendars calendars_;
    std::vector<int> summaries_;  // by task: the row that it is a part of, or -1
    std::vector<int> by_start_;
    std::vector<Profile> profiles_;
    std::map<std::pair<int, int>, std::optional<int>>
        previous_;  // by task and machine with set-ups
};

}  // namespace

std::vector<Wait> find_waits(const Plan& plan, const Schedule& schedule) {
    Waits finder(plan, schedule);
    std::vector<Wait> waits;
    waits.reserve(plan.tasks.size());
    for (int i = 0; i < plan.size(); ++i) waits.push_back(finder.wait_of(i));
    return waits;
}

Schedule without_idle_time(const Plan& plan, Schedule schedule) {
    return Waits(plan, std::move(schedule)).close_up();
}

std::vector<int> critical_chain(const Plan& plan, const Schedule& schedule,
                                const std::vector<Wait>& waits) {
    if (plan.tasks.empty()) return {};
    const std::vector<Value> ends = ends_of(plan, schedule);
    std::vector<int> tasks(plan.size());
    std::iota(tasks.begin(), tasks.end(), 0);
    // A milestone at the very end goes before the work that leads up to it.
    std::optional<int> next =
        std::ranges::max(tasks, {}, [&](int i) { return std::pair(ends[i], schedule.starts[i]); });
    std::vector<int> chain;
    for (std::vector<bool> seen(plan.size()); next && !seen[*next]; next = waits[*next].task) {
        seen[*next] = true;
        if (!plan.tasks[*next].is_summary()) chain.push_back(*next);
    }
    std::ranges::reverse(chain);
    return chain;
}

}  // namespace bezzel::project
