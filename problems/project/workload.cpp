#include <bezzel/problems/project/workload.hpp>

namespace bezzel::project {

namespace {

scheduling::Workload workload_of(const Plan& plan) {
    scheduling::Workload workload;
    for (const Supply& supply : plan.resources) workload.capacities.push_back(supply.capacity);
    if (plan.aim == Aim::makespan) workload.cost_terms.push_back({.floor = 0});
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        scheduling::Work& work = workload.tasks.emplace_back();
        work.modes = {{task.duration, task.uses}};
        for (const int earlier : task.after) work.after.push_back({earlier});
        work.earliest = std::max({Value{0}, task.release, task.fixed_start.value_or(0)});
        work.latest = task.fixed_start.value_or(max_value);
        if (task.deadline) work.latest = std::min(work.latest, *task.deadline - task.duration);
        if (plan.aim == Aim::makespan) {
            workload.cost_terms[0].ends.push_back({i});
        } else if (task.due && task.weight > 0) {
            workload.cost_terms.push_back({{{i, -*task.due}}, task.weight, 0});
        }
    }
    return workload;
}

/// Each task that a cycle holds up waits for another such, so going back leads round a cycle.
void refuse_cycle(const Plan& plan, const scheduling::PrecedenceGraph& graph) {
    if (graph.before_cycles == graph.order.size()) return;
    const auto is_held_up = [&](int task) {
        return static_cast<std::size_t>(graph.place[task]) >= graph.before_cycles;
    };
    const auto back = [&](int task) {
        return *std::ranges::find_if(plan.tasks[task].after, is_held_up);
    };
    int first = graph.order[graph.before_cycles];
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

scheduling::Instance instance_of(const Plan& plan) {
    scheduling::Instance instance(workload_of(plan));
    refuse_cycle(plan, instance.graph);
    return instance;
}

Value makespan_of(const Plan& plan, const std::vector<Value>& starts) {
    Value last = 0;
    for (int i = 0; i < plan.size(); ++i) last = std::max(last, starts[i] + plan.tasks[i].duration);
    return last;
}

}  // namespace bezzel::project
