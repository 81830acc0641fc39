// Tasks between which there may be no set-up form a class. A machine must get from class to class
// until it has met them all, so it needs at least the shortest such walk (Held and Karp, "A dynamic
// programming approach to sequencing problems", 1962).

#include <numeric>

#include <bezzel/solvers/scheduling/setup_bound.hpp>

namespace bezzel::scheduling {

namespace {

/// The least gap from each class to each other.
Table gaps_between_classes(const Table& gaps, std::vector<int> families) {
    std::ranges::sort(families);
    families.erase(std::unique(families.begin(), families.end()), families.end());
    std::vector<int> class_of(gaps.size(), none);
    int count = 0;
    for (const int first : families) {
        if (class_of[first] != none) continue;
        class_of[first] = count++;
        for (const int other : families) {
            if (class_of[other] == none && gaps[first][other] <= 0 && gaps[other][first] <= 0)
                class_of[other] = class_of[first];
        }
    }
    Table least(count, std::vector<Value>(count, far));
    for (const int from : families) {
        for (const int to : families) {
            Value& gap = least[class_of[from]][class_of[to]];
            gap = std::min(gap, std::max<Value>(gaps[from][to], 0));
        }
    }
    return least;
}

Value shortest_walk(Table gaps) {
    const std::size_t count = gaps.size();
    for (std::size_t by = 0; by < count; ++by) {
        for (std::vector<Value>& row : gaps) {
            for (std::size_t to = 0; to < count; ++to)
                row[to] = std::min(row[to], row[by] + gaps[by][to]);
        }
    }
    Table walks(std::size_t{1} << count, std::vector<Value>(count, far));  // by set, and last class
    for (std::size_t met = 0; met < walks.size(); ++met) {
        for (std::size_t to = 0; to < count; ++to) {
            if ((met >> to & 1) != 0) continue;
            Value& walk = walks[met | std::size_t{1} << to][to];
            if (met == 0) walk = 0;
            for (std::size_t from = 0; from < count; ++from)
                walk = std::min(walk, walks[met][from] + gaps[from][to]);
        }
    }
    return std::ranges::min(walks.back());
}

/// Each class but the first is entered from another.
Value cheapest_entries(const Table& gaps) {
    std::vector<Value> entries(gaps.size(), far);
    for (std::size_t from = 0; from < gaps.size(); ++from) {
        for (std::size_t to = 0; to < gaps.size(); ++to)
            entries[to] = from == to ? entries[to] : std::min(entries[to], gaps[from][to]);
    }
    return std::accumulate(entries.begin(), entries.end(), -std::ranges::max(entries));
}

/// By task: the least time from its end to that of the schedule, or less than 0 if it may be later.
std::vector<Value> tails_of(const Instance& plain) {
    const auto& [workload, graph, first] = plain;
    std::vector<Value> tails(workload.size(), -far);
    for (const auto [task, lag] : workload.cost_terms[0].ends)
        tails[task] = std::max(tails[task], lag);
    for (auto i = graph.order.rbegin(); i != graph.order.rend(); ++i) {
        for (const auto [later, lag] : graph.followers[*i]) {
            if (tails[later] > -far)
                tails[*i] =
                    std::max(tails[*i], lag + workload.tasks[later].shortest() + tails[later]);
        }
    }
    return tails;
}

}  // namespace

Value least_setup_time(const Table& gaps, std::span<const int> families) {
    constexpr std::size_t most_walked = 10;
    const Table between = gaps_between_classes(gaps, {families.begin(), families.end()});
    if (between.size() <= 1) return 0;
    return between.size() <= most_walked ? shortest_walk(between) : cheapest_entries(between);
}

Value least_makespan_with_setups(const Problem& problem, const Instance& plain) {
    struct Machine {
        std::vector<int> families;
        Value head = far, work = 0, tail = far;
        bool is_certain = true;
    };
    std::vector<Machine> machines(problem.resources.size());
    const std::vector<Value> tails = tails_of(plain);
    for (int task = 0; task < problem.size(); ++task) {
        for (const Way& way : problem.tasks[task].ways) {
            for (const Booking& booking : way.machines) {
                Machine& machine = machines[booking.resource];
                machine.is_certain = machine.is_certain && problem.tasks[task].ways.size() == 1 &&
                                     booking.offset == 0 && tails[task] > -far;
                machine.families.push_back(booking.family);
                machine.head = std::min(machine.head, plain.graph.heads[task]);
                machine.work += booking.least_length;
                machine.tail = std::min(machine.tail, tails[task]);
            }
        }
    }
    Wide least = -max_value;
    for (std::size_t number = 0; number < machines.size(); ++number) {
        const auto& [families, head, work, tail, is_certain] = machines[number];
        const Facility& facility = problem.resources[number];
        if (!facility.gaps || !facility.has_certain_gaps || !is_certain || families.empty())
            continue;
        const Value end = head + work + least_setup_time(*facility.gaps, families) + tail;
        least = std::max(
            least, plain.workload.fixed_cost + Wide{plain.workload.cost_terms[0].weight} * end);
    }
    return clamped(least);
}

}  // namespace bezzel::scheduling
