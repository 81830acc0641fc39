// A factory with a choice of machines, set-ups between families, shifts and weighted lateness.
// Time is in hours. docs/scheduling.md explains it.

#include <bezzel/bezzel.hpp>

using namespace bezzel;

namespace {

struct Way {
    int machine;
    Value hours;
};
struct Order {
    int family;
    Value release, due, weight;
    std::vector<std::vector<Way>> steps;
};

}  // namespace

int main() {
    const int machines = 3;
    const Value days = 5;
    const std::vector<Order> orders{
        {0, 0, 16, 3, {{{0, 3}, {1, 5}}, {{2, 4}}}},
        {1, 0, 15, 2, {{{0, 4}}, {{1, 2}, {2, 3}}}},
        {0, 9, 36, 1, {{{1, 4}}, {{0, 5}, {2, 3}}}},
        {1, 0, 34, 4, {{{2, 3}}, {{0, 4}, {1, 6}}}},
    };

    Model model;
    std::vector<TimeSpan> shifts;
    for (Value day = 0; day < days; ++day) shifts.push_back({24 * day + 8, 24 * day + 16});
    const WorkCalendar calendar = WorkCalendar::with_shifts(shifts);
    const SetupTimes setups({{0, 2}, {1, 0}});

    std::vector<MultiModeTask> tasks;
    Expr lateness;
    for (const Order& order : orders) {
        Var ready = order.release;
        for (const std::vector<Way>& step : order.steps) {
            std::vector<TaskMode> modes;
            for (const auto [machine, hours] : step)
                modes.push_back({hours, {{machine}}, calendar});
            tasks.push_back(multi_mode_task(model, {0, 24 * days}, modes, order.family));
            model.add(ready <= tasks.back().start);
            ready = tasks.back().end;
        }
        lateness += order.weight * max(ready - order.due, 0);
    }
    for (int machine = 0; machine < machines; ++machine) {
        const ResourceUsers users = users_of(tasks, machine);
        model.add(no_overlap_with_setups(users.tasks, setups, users.families));
    }
    model.minimize(lateness);

    const Result result = solve(model);
    fmt::print("weighted lateness: {}\n", result.objective.value());
}
