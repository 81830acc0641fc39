// The model of examples/factory.cpp, for a file that factory.py describes.
// Usage: factory_driver FILE SECONDS. It prints the machine and the start of each operation.

#include <fstream>

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::ifstream in(argv[1]);
    const auto next = [&] {
        int number = 0;
        in >> number;
        return number;
    };
    const int orders = next(), machines = next(), families = next(), horizon = next();
    std::vector<std::vector<Value>> table(families, std::vector<Value>(families));
    for (std::vector<Value>& row : table) std::ranges::generate(row, next);
    std::vector<TimeSpan> shifts;
    for (Value day = 0; 96 * day < horizon; ++day) {
        if (day % 7 < 5) shifts.push_back({96 * day + 24, 96 * day + 88});
    }
    const WorkCalendar calendar = WorkCalendar::with_shifts(shifts);
    const SetupTimes setups(table);

    Model model;
    std::vector<MultiModeTask> tasks;
    std::vector<std::vector<int>> machines_of;
    Expr lateness;
    for (int order = 0; order < orders; ++order) {
        const int family = next(), release = next(), due = next(), weight = next();
        Var ready = release;
        for (int steps = next(); steps > 0; --steps) {
            std::vector<TaskMode> modes;
            machines_of.emplace_back();
            for (int ways = next(); ways > 0; --ways) {
                const int machine = machines_of.back().emplace_back(next());
                modes.push_back({next(), {{machine}}, calendar});
            }
            tasks.push_back(multi_mode_task(model, {release, horizon}, modes, family));
            model.add(ready <= tasks.back().start);
            ready = tasks.back().end;
        }
        lateness += weight * max(ready - due, 0);
    }
    for (int machine = 1; machine <= machines; ++machine) {
        const ResourceUsers users = users_of(tasks, machine);
        model.add(no_overlap_with_setups(users.tasks, setups, users.families));
    }
    model.minimize(lateness);

    const Result result = solve(model, {.time_limit = std::stod(argv[2])});
    for (std::size_t i = 0; result.solution && i < tasks.size(); ++i) {
        const PlannedTask planned = planned_in(*result.solution, tasks[i]);
        fmt::print("{} {}\n", machines_of[i][planned.mode.value()], planned.start);
    }
}
