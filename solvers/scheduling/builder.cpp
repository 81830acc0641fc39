#include <bezzel/solvers/scheduling/builder.hpp>

namespace bezzel::scheduling {

namespace {

constexpr Value unplaced = -4 * max_value;

}  // namespace

Builder::Builder(const Workload& workload, const PrecedenceGraph& graph)
    : workload_(workload),
      graph_(graph),
      profiles_(workload.capacities.size()),
      position_(workload.size()),
      floors_(workload.size()) {
    for (int i = 0; i < workload.size(); ++i) {
        for (const Link link : workload.tasks[i].after)
            has_limits_on_waits_ = has_limits_on_waits_ || !graph.leads_forward(link.task, i);
    }
    if (has_limits_on_waits_) find_followers();
}

void Builder::find_followers() {
    followers_.fill(std::vector<Follower>(workload_.size()));
    for (int second = 0; second < workload_.size(); ++second) {
        for (const auto [first, limit] : graph_.followers[second]) {
            const Work &a = workload_.tasks[first], &b = workload_.tasks[second];
            const auto link = std::ranges::find(b.after, first, &Link::task);
            if (!graph_.leads_forward(first, second) || link == b.after.end() ||
                a.modes.size() + b.modes.size() > 2 || a.is_pinned() || b.is_pinned())
                continue;
            const Value slack = -limit - a.shortest() - b.shortest() - link->lag;
            if (slack < 0) continue;
            followers_[0][first] = {second, link->lag, slack};
            followers_[1][second] = {first, link->lag, slack};
        }
    }
}

bool Builder::has_tight_chains() const {
    Wide work = 0;
    for (const Work& task : workload_.tasks) work += task.shortest();
    const auto is_tight = [&](const Follower& next) {  // a quarter of the mean duration
        return next.task >= 0 && Wide{next.slack} * 4 * workload_.size() <= work;
    };
    return 2 * std::ranges::count_if(followers_[0], is_tight) >= workload_.size();
}

Schedule Builder::build(std::vector<Value> keys, std::vector<int> choices) {
    backwards_ = false;
    made_.choices = std::move(choices);
    made_.choices.resize(workload_.size(), any_mode);
    for (int i = 0; i < workload_.size(); ++i) floors_[i] = workload_.tasks[i].earliest;
    line_up(keys);
    place_all();
    made_.overrun = overrun();
    made_.cost = workload_.cost_by([&](int task) { return ends_[task]; });
    return std::move(made_);
}

Schedule Builder::justify(const Schedule& schedule) {
    const auto end = [&](int task) { return workload_.end_of(schedule, task); };
    backwards_ = true;
    made_.choices = schedule.choices;
    Value last = -max_value;
    for (int i = 0; i < workload_.size(); ++i) last = std::max(last, end(i));
    for (int i = 0; i < workload_.size(); ++i) {
        const Work& task = workload_.tasks[i];
        floors_[i] = -std::min(last, std::max(task.earliest, task.latest) + mode_of(i).duration);
    }
    for (const CostTerm& cost_term : workload_.cost_terms) {  // none of them may rise
        const Value level = Workload::level_of(cost_term, end);
        for (const auto [task, lag] : cost_term.ends)
            floors_[task] = std::max(floors_[task], lag - level);
    }
    std::vector<Value> keys(workload_.size());
    for (int i = 0; i < workload_.size(); ++i) keys[i] = std::max(-end(i), floors_[i]);
    line_up(keys);
    place_all();
    for (int i = 0; i < workload_.size(); ++i) keys[i] = -ends_[i];
    return build(std::move(keys), std::move(made_.choices));
}

/// Books the pinned tasks, and sorts the others.
void Builder::line_up(std::vector<Value>& keys) {
    for (LoadProfile& profile : profiles_) profile.clear();
    made_.starts.resize(workload_.size());
    ends_.assign(workload_.size(), unplaced);
    clashes_ = 0;
    line_ = graph_.order;
    if (backwards_) std::ranges::reverse(line_);
    const auto in_order = [&](int a, int b) { return graph_.leads_forward(a, b) != backwards_; };
    for (const int i : line_) {
        Value least = unplaced;
        for (const Link link : earlier(i)) {
            if (in_order(link.task, i)) least = std::max(least, keys[link.task]);
        }
        // One that may not wait long goes right after the others, so that little is taken back.
        const auto leads_back = [&](Link link) { return !in_order(i, link.task); };
        const bool is_tied =
            has_limits_on_waits_ && least > unplaced && std::ranges::any_of(later(i), leads_back);
        keys[i] = is_tied ? least : std::max(keys[i], least);
        if (!workload_.tasks[i].is_pinned()) continue;
        made_.choices[i] = std::max(made_.choices[i], 0);
        made_.starts[i] = floors_[i];
        clashes_ += earliest_room(mode_of(i), floors_[i], true) - floors_[i];
        book(i);
    }
    std::erase_if(line_, [&](int i) { return workload_.tasks[i].is_pinned(); });
    std::ranges::stable_sort(line_, {}, [&](int i) { return keys[i]; });
}

void Builder::place_all() {
    constexpr std::int64_t most_tries = 40;  // for each task, on average
    std::int64_t tries_left = has_limits_on_waits_ ? most_tries * std::ssize(line_) : 0;
    for (int next = 0; next < std::ssize(line_);) {
        const int task = line_[next];
        position_[task] = next++;
        place(task);
        if (--tries_left <= 0) continue;
        for (const int first = first_to_redo(task); next > first;) take_back(line_[--next]);
    }
}

void Builder::place(int task) {
    Value ready = floors_[task];
    for (const auto [other, lag] : earlier(task)) ready = std::max(ready, ends_[other] + lag);
    effort_ += 30 + earlier(task).size();
    if (has_limits_on_waits_ && followers_[backwards_ ? 0 : 1][task].task < 0)
        ready = room_for_chain(task, ready);

    const std::vector<Mode>& modes = workload_.tasks[task].modes;
    const int given = made_.choices[task];
    Value first_end = 4 * max_value;
    for (int choice = std::max(given, 0); choice < std::ssize(modes); ++choice) {
        const Value start = earliest_room(modes[choice], ready, false);
        if (start + modes[choice].duration < first_end) {
            first_end = start + modes[choice].duration;
            made_.starts[task] = start;
            made_.choices[task] = choice;
        }
        if (given != any_mode) break;
    }
    book(task);
}

/// For the first of a chain of tasks that cannot wait long for each other: a start before which
/// the chain has no room. That spares most of the taking back.
Value Builder::room_for_chain(int task, Value from) {
    const std::vector<Follower>& followers = followers_[backwards_ ? 1 : 0];
    for (Value too_early = followers[task].task < 0 ? 0 : 1; too_early > 0;) {
        from = earliest_room(workload_.tasks[task].modes[0], from, false);
        Value start = from;
        too_early = 0;
        for (int at = task; followers[at].task >= 0 && too_early <= 0; at = followers[at].task) {
            const auto [next, lag, slack] = followers[at];
            const Value ready = start + workload_.tasks[at].modes[0].duration + lag;
            start = earliest_room(workload_.tasks[next].modes[0], ready, false);
            too_early += start - ready - slack;
        }
        from += std::max<Value>(too_early, 0);
    }
    return from;
}

/// Raises the floors of the tasks that have been placed too early for this one.
int Builder::first_to_redo(int task) {
    int first = position_[task] + 1;
    for (const auto [other, lag] : later(task)) {
        if (ends_[other] == unplaced || workload_.tasks[other].is_pinned() ||
            made_.starts[other] >= ends_[task] + lag)
            continue;
        floors_[other] = ends_[task] + lag;
        first = std::min(first, position_[other]);
    }
    return first;
}

Value Builder::earliest_room(const Mode& mode, Value from, bool look_far_back) {
    if (mode.duration == 0) return from;
    // Gaps far behind the front are rare, and looking for them would take quadratic time.
    constexpr std::size_t steps_back = 1024;
    std::size_t agreeing = 0;  // how many resources in a row have room at `from`
    for (std::size_t k = 0; agreeing < mode.uses.size();
         k = k + 1 == mode.uses.size() ? 0 : k + 1) {
        const auto [resource, amount] = mode.uses[k];
        const std::span<const LoadProfile::Step> steps = profiles_[resource].steps();
        const Value most = std::max<Value>(workload_.capacities[resource] - amount, 0);
        Value start = from;
        if (!look_far_back && steps.size() > steps_back)
            start = std::max(start, steps[steps.size() - steps_back].time);
        const std::size_t first = profiles_[resource].step_at(start);
        std::size_t step = first;
        for (; steps[step].time < start + mode.duration; ++step)
            start = steps[step].height > most ? steps[step + 1].time : start;
        effort_ += 10 + step - first;
        agreeing = start == from ? agreeing + 1 : 1;
        from = start;
    }
    return from;
}

void Builder::book(int task) {
    const Mode& mode = mode_of(task);
    ends_[task] = made_.starts[task] + mode.duration;
    if (mode.duration == 0) return;
    for (const auto [resource, amount] : mode.uses) {
        profiles_[resource].add({made_.starts[task], ends_[task], amount, amount, task});
        if (amount > workload_.capacities[resource]) ++clashes_;
    }
    effort_ += 20 * mode.uses.size();
}

/// Only the task that was placed last.
void Builder::take_back(int task) {
    ends_[task] = unplaced;
    if (mode_of(task).duration == 0) return;
    for (const Use use : mode_of(task).uses)
        profiles_[use.resource].keep(profiles_[use.resource].blocks().size() - 1);
}

Value Builder::overrun() const {
    Wide total = clashes_;
    for (int i = 0; i < workload_.size(); ++i) {
        const Work& task = workload_.tasks[i];
        total += std::max<Value>(made_.starts[i] - task.latest, 0);
        if (!has_limits_on_waits_ && !task.is_pinned()) continue;
        for (const auto [other, lag] : task.after)
            total += std::max<Value>(ends_[other] + lag - made_.starts[i], 0);
    }
    return clamped(total);
}

}  // namespace bezzel::scheduling
