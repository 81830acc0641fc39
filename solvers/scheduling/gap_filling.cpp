// A list that is made forward in time must weigh every ready task at each step, and on a large shop
// it leaves holes that no later task can use. Here the urgent jobs go first, and the others take
// what is left.

#include <bezzel/solvers/scheduling/first_list.hpp>

namespace bezzel::scheduling {

namespace {

struct Stay {
    Value start, end;
    int family;
};

struct Gap {
    Value start = 0, setups = 0;  // the latter is what it adds
    std::ptrdiff_t place = 0;     // among the machine's stays
};

Value first_opening(const Way& way, Value time) {
    for (const auto& [calendar, offset, length] : way.openings)
        time = std::min(calendar.next_fit(time + offset, length) - offset, far / 8);
    return time;
}

Gap first_gap(const Way& way, const Table* gaps, std::span<const Stay> stays, Value ready) {
    const int family = way.machines[0].family;
    const auto setup = [&](int from, int to) {
        return gaps == nullptr ? 0 : std::max<Value>((*gaps)[from][to], 0);
    };
    constexpr std::ptrdiff_t farthest_back = 1024;  // looking further would take quadratic time
    std::ptrdiff_t place = std::ranges::lower_bound(stays, ready, {}, &Stay::start) - stays.begin();
    for (place = std::max(place, std::ssize(stays) - farthest_back);; ++place) {
        const Stay* before = place > 0 ? &stays[place - 1] : nullptr;
        const Value in = before != nullptr ? setup(before->family, family) : 0;
        const Value free = before != nullptr ? std::max(ready, before->end + in) : ready;
        if (place == std::ssize(stays)) return {first_opening(way, free), in, place};
        const Stay& after = stays[place];
        const Value out = setup(family, after.family);
        const Value latest = after.start - out - way.duration;
        if (free > latest || first_opening(way, free) > latest) continue;
        const Value spared = before != nullptr ? setup(before->family, after.family) : 0;
        return {first_opening(way, free), in + out - spared, place};
    }
}

}  // namespace

std::vector<Value> fill_gaps(const Problem& problem, Timeline& timeline, const PriorityRule& rule) {
    std::vector<std::vector<const Tie*>> ties_in(problem.size());
    for (const Tie& tie : problem.ties) ties_in[tie.to].push_back(&tie);
    std::vector<std::vector<Stay>> stays(problem.resources.size());
    std::vector<Value> starts(problem.size()), ends(problem.size());
    std::vector<bool> is_chosen(problem.choices.size());
    for (const int task : timeline.list().order()) {
        Value ready = timeline.holds()[task];
        for (const Tie* tie : ties_in[task])
            ready = std::max(ready, (tie->from_start ? starts : ends)[tie->from] + tie->lag);
        const int choice = problem.tasks[task].choice;
        const bool is_open = choice != none && !is_chosen[choice];
        Gap best;
        int chosen = none;
        double least = Timeline::no_limit;
        for (const int option : is_open || choice == none
                                    ? problem.usable(task)
                                    : std::span(&timeline.options()[choice], 1)) {
            const Way& way = problem.tasks[task].ways[option];
            const Value from = std::max(ready, way.earliest);
            const int machine = way.machines.empty() ? none : way.machines[0].resource;
            const Gap gap = machine == none ? Gap{first_opening(way, from)}
                                            : first_gap(way, problem.resources[machine].gaps.get(),
                                                        stays[machine], from);
            const double value = static_cast<double>(gap.start + way.duration) +
                                 rule.by_duration * static_cast<double>(way.duration) +
                                 rule.by_setups * static_cast<double>(gap.setups);
            if (value < std::exchange(least, std::min(least, value)))
                std::tie(best, chosen) = std::pair(gap, option);
        }
        if (is_open) {
            timeline.set_option(choice, chosen);
            is_chosen[choice] = true;
        }
        const Way& way = timeline.way(task);
        starts[task] = best.start;
        ends[task] = best.start + way.duration;
        if (way.machines.empty()) continue;
        std::vector<Stay>& own = stays[way.machines[0].resource];
        own.insert(own.begin() + best.place, {starts[task], ends[task], way.machines[0].family});
    }
    return starts;
}

}  // namespace bezzel::scheduling
