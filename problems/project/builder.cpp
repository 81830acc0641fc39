#include <bezzel/problems/project/builder.hpp>

namespace bezzel::project {

Value makespan_of(const Plan& plan, const std::vector<Value>& starts) {
    Value last = 0;
    for (int i = 0; i < plan.size(); ++i) last = std::max(last, starts[i] + plan.tasks[i].duration);
    return last;
}

Value cost_of(const Plan& plan, const std::vector<Value>& starts) {
    if (plan.aim == Aim::makespan) return makespan_of(plan, starts);
    Wide total = 0;
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        if (task.due)
            total += Wide{task.weight} * std::max<Value>(starts[i] + task.duration - *task.due, 0);
    }
    return clamped(total);
}

Schedule compacted(const Plan& plan, const Schedule& schedule) {
    const Network network(plan);
    Schedule compact = Builder(plan, network).build(schedule.starts);
    const bool as_good = compact.overrun == 0 && compact.cost == schedule.cost &&
                         makespan_of(plan, compact.starts) <= makespan_of(plan, schedule.starts);
    return as_good ? compact : schedule;
}

Builder::Builder(const Plan& plan, const Network& network)
    : plan_(plan), network_(network), profiles_(plan.resources.size()) {}

Schedule Builder::build(std::vector<Value> keys) {
    Schedule schedule;
    for (const Activity& task : plan_.tasks)
        schedule.starts.push_back(std::max<Value>(task.release, 0));
    Wide overrun = place_all(false, keys, schedule.starts);
    for (int i = 0; i < plan_.size(); ++i) {
        const Activity& task = plan_.tasks[i];
        if (task.deadline)
            overrun += std::max<Value>(schedule.starts[i] + task.duration - *task.deadline, 0);
        for (const auto [resource, amount] : task.uses) {
            if (task.duration > 0 && amount > plan_.resources[resource].capacity) ++overrun;
        }
    }
    schedule.overrun = clamped(overrun);
    schedule.cost = cost_of(plan_, schedule.starts);
    return schedule;
}

Schedule Builder::justify(const Schedule& schedule) {
    const Value makespan = makespan_of(plan_, schedule.starts);
    std::vector<Value> keys;
    std::vector<Value> starts;
    for (int i = 0; i < plan_.size(); ++i) {
        const Activity& task = plan_.tasks[i];
        const Value end = schedule.starts[i] + task.duration;
        Value limit = std::min(makespan, task.deadline.value_or(makespan));
        if (plan_.aim == Aim::lateness && task.due)
            limit = std::min(limit, std::max(end, *task.due));
        keys.push_back(-std::min(end, limit));
        starts.push_back(-limit);
    }
    place_all(true, keys, starts);
    for (int i = 0; i < plan_.size(); ++i) keys[i] = -starts[i] - plan_.tasks[i].duration;
    return build(std::move(keys));
}

std::vector<Value> Builder::latest_ends() const {
    const Value shortest = makespan_of(plan_, network_.heads);
    Value far = shortest;  // for tasks without a limit, which come after those with one
    const auto limit = [&](const Activity& task) {
        Value latest = task.deadline.value_or(max_value);
        if (task.fixed_start) latest = std::min(latest, *task.fixed_start + task.duration);
        return plan_.aim == Aim::lateness ? std::min(latest, task.due.value_or(latest)) : latest;
    };
    for (const Activity& task : plan_.tasks) {
        if (limit(task) < max_value) far = std::max(far, limit(task) + shortest);
    }
    std::vector<Value> ends(plan_.size());
    for (auto i = network_.order.rbegin(); i != network_.order.rend(); ++i) {
        ends[*i] = std::min(far, limit(plan_.tasks[*i]));
        for (const int later : network_.followers[*i])
            ends[*i] = std::min(ends[*i], ends[later] - plan_.tasks[later].duration);
    }
    return ends;
}

/// `starts` comes in as each task's earliest. Returns by how much fixed starts are missed.
Value Builder::place_all(bool backwards, std::vector<Value>& keys, std::vector<Value>& starts) {
    const auto earlier = [&](int i) -> const std::vector<int>& {
        return backwards ? network_.followers[i] : plan_.tasks[i].after;
    };
    const auto fixed_start = [&](const Activity& task) {
        return backwards ? -*task.fixed_start - task.duration : *task.fixed_start;
    };
    std::vector<int> order = network_.order;
    if (backwards) std::ranges::reverse(order);
    for (LoadProfile& profile : profiles_) profile.clear();
    Wide missed = 0;
    for (const int i : order) {
        for (const int other : earlier(i)) keys[i] = std::max(keys[i], keys[other]);
        const Activity& task = plan_.tasks[i];
        if (!task.fixed_start) continue;
        missed += earliest_room(task, fixed_start(task), true) - fixed_start(task);
        book(i, fixed_start(task));
    }
    std::ranges::stable_sort(order, {}, [&](int i) { return keys[i]; });

    for (const int i : order) {
        const Activity& task = plan_.tasks[i];
        for (const int other : earlier(i))
            starts[i] = std::max(starts[i], starts[other] + plan_.tasks[other].duration);
        if (task.fixed_start) {
            missed += std::max<Value>(starts[i] - fixed_start(task), 0);
            starts[i] = fixed_start(task);
        } else {
            starts[i] = earliest_room(task, starts[i], false);
            book(i, starts[i]);
        }
        effort_ += 30 + earlier(i).size();
    }
    return clamped(missed);
}

Value Builder::earliest_room(const Activity& task, Value from, bool look_far_back) {
    if (task.duration == 0) return from;
    // Gaps far behind the front are rare, and looking for them would take quadratic time.
    constexpr std::size_t steps_back = 1024;
    std::size_t agreeing = 0;  // how many resources in a row have room at `from`
    for (std::size_t k = 0; agreeing < task.uses.size();
         k = k + 1 == task.uses.size() ? 0 : k + 1) {
        const auto [resource, amount] = task.uses[k];
        const std::span<const LoadProfile::Step> steps = profiles_[resource].steps();
        const Value most = std::max<Value>(plan_.resources[resource].capacity - amount, 0);
        Value start = from;
        if (!look_far_back && steps.size() > steps_back)
            start = std::max(start, steps[steps.size() - steps_back].time);
        const std::size_t first = profiles_[resource].step_at(start);
        std::size_t step = first;
        for (; steps[step].time < start + task.duration; ++step)
            start = steps[step].height > most ? steps[step + 1].time : start;
        effort_ += 10 + step - first;
        agreeing = start == from ? agreeing + 1 : 1;
        from = start;
    }
    return from;
}

void Builder::book(int task, Value start) {
    const Value end = start + plan_.tasks[task].duration;
    if (end == start) return;
    for (const auto [resource, amount] : plan_.tasks[task].uses)
        profiles_[resource].add({start, end, amount, amount, task});
    effort_ += 20 * plan_.tasks[task].uses.size();
}

}  // namespace bezzel::project
