#include <bezzel/problems/project/network.hpp>

namespace bezzel::project {

namespace {

/// Each task that is still waiting waits for another such, so going back leads round a cycle.
[[noreturn]] void report_cycle(const Plan& plan, const std::vector<std::size_t>& waits_for) {
    const auto is_waiting = [&](int task) { return waits_for[task] > 0; };
    const auto back = [&](int task) {
        return *std::ranges::find_if(plan.tasks[task].after, is_waiting);
    };
    int first = 0;
    while (!is_waiting(first)) ++first;
    for (std::vector<bool> seen(plan.size()); !seen[first]; first = back(first)) seen[first] = true;

    std::string text =
        "these tasks wait for each other in a cycle: " + io::in_quotes(plan.tasks[first].name);
    const char* link = " comes after ";
    int task = first;
    do {
        task = back(task);
        text += std::exchange(link, ", which comes after ") + io::in_quotes(plan.tasks[task].name);
    } while (task != first);
    plan.tasks[first].where.fail(text);
}

}  // namespace

Network::Network(const Plan& plan)
    : followers(plan.size()), heads(plan.size()), tails(plan.size()) {
    std::vector<std::size_t> waits_for;
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        for (const int earlier : task.after) followers[earlier].push_back(i);
        waits_for.push_back(task.after.size());
        heads[i] = std::max({Value{0}, task.release, task.fixed_start.value_or(0)});
        if (task.after.empty()) order.push_back(i);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        const int i = order[next];
        for (const int later : followers[i]) {
            heads[later] = std::max(heads[later], heads[i] + plan.tasks[i].duration);
            if (--waits_for[later] == 0) order.push_back(later);
        }
    }
    if (std::ssize(order) < plan.size()) report_cycle(plan, waits_for);
    for (auto i = order.rbegin(); i != order.rend(); ++i) {
        for (const int later : followers[*i])
            tails[*i] = std::max(tails[*i], plan.tasks[later].duration + tails[later]);
    }
}

}  // namespace bezzel::project
