#include <fmt/core.h>

#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/commands/shown_schedule.hpp>
#include <bezzel/cli/gantt/jobshop_page.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/problems/jobshop/model.hpp>
#include <bezzel/solvers/scheduling/greedy.hpp>
#include <bezzel/solvers/scheduling/sequencing.hpp>

namespace bezzel::cli {

namespace {

using jobshop::Schedule;
using jobshop::Shop;

Rows shop_rows(const Shop& shop, const Schedule& schedule) {
    Rows rows{{"job", "operation", "machine", "start", "end"}};
    for (int i = 0, step = 0; i < shop.size(); ++i) {
        step = shop.begins_job(i) ? 1 : step + 1;
        const auto [machine, duration] = shop.chosen(schedule, i);
        rows.push_back({std::to_string(shop.operations[i].job + 1), std::to_string(step),
                        std::to_string(machine), std::to_string(schedule.starts[i]),
                        std::to_string(schedule.starts[i] + duration)});
    }
    return rows;
}

Json shop_json(const Shop& shop, const Schedule& schedule) {
    std::vector<std::vector<Value>> starts(shop.operations.back().job + 1);
    std::vector<std::vector<int>> machines(starts.size());
    for (int i = 0; i < shop.size(); ++i) {
        starts[shop.operations[i].job].push_back(schedule.starts[i]);
        machines[shop.operations[i].job].push_back(shop.chosen(schedule, i).machine);
    }
    return Json::object({{"starts", starts}, {"machines", machines}});
}

void run_jobshop(Context& context) {
    const auto horizon = context.arguments().integer("horizon", 0, max_value / 4);
    const bool is_open_count = context.goal() != Goal::one && !horizon;
    if (is_open_count) require_checkpoint_without_horizon(context);
    const Shop shop = jobshop::read_shop(context.input(), context.arguments().integer("index", 1));
    const auto instance = with_first_schedule(jobshop::instance_of(shop));
    const jobshop::ShopModel made = jobshop::make_model(shop, horizon, instance);
    skip_presolve(context);
    if (is_open_count)
        context.remark(fmt::format("Counting the schedules that end by {}.\n",
                                   made.model.domain(made.variables.makespan).max()));
    ShownSchedule schedule(
        context,
        [&](const Solution& s) { return jobshop::schedule_of(shop, made.variables, s.values()); },
        [&](const Schedule& found) { return compacted(instance.workload, instance.graph, found); });
    context.solve({
        .model = made.model,
        .json = [&](const Solution& s) { return shop_json(shop, schedule(s)); },
        .rows = [&](const Solution& s) { return shop_rows(shop, schedule(s)); },
        .html = [&](const Solution& s) { return jobshop_page(shop, schedule(s)); },
        .check = [&](const Solution& s) { return jobshop::find_fault(shop, schedule(s)); },
        .objective = {"makespan"},
    });
}

}  // namespace

Command jobshop_command() {
    return {
        .name = "jobshop",
        .summary = "Schedule jobs on machines so that the last one ends soonest",
        .operands = "FILE",
        .examples = {"examples/workshop.txt",
                     "examples/workshop.fjs --time-limit 5 --html shop.html"},
        .options = {{"horizon", "TIME", "every job must end by this time"},
                    {"index", "K", "which shop of a file that holds several, from 1"}},
        .run = run_jobshop,
        .title = "Job shop",
    };
}

}  // namespace bezzel::cli
