#include <fmt/format.h>

#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/cli/gantt/jobshop_page.hpp>
#include <bezzel/cli/runner/html.hpp>

namespace bezzel::cli {

namespace {

/// Names the lanes, drops those of idle machines, and adds up how many are at work.
void finish_lanes(Gantt& chart, Value makespan) {
    std::vector<Gantt::Use> all_work;
    for (std::size_t machine = 0; machine < chart.lanes.size(); ++machine) {
        Gantt::Lane& lane = chart.lanes[machine];
        std::ranges::sort(lane.bars, {}, &Gantt::Bar::start);
        Value busy = 0;
        for (const Gantt::Bar& bar : lane.bars) {
            busy += bar.end - bar.start;
            all_work.push_back({bar.start, bar.end, 1});
        }
        lane.name = fmt::format("Machine {}", machine);
        lane.note = fmt::format("{}% busy", 100 * busy / std::max<Value>(makespan, 1));
    }
    std::erase_if(chart.lanes, [](const Gantt::Lane& lane) { return lane.bars.empty(); });
    chart.loads.push_back({"Machines at work", std::ssize(chart.lanes), std::move(all_work)});
}

}  // namespace

std::string jobshop_page(const jobshop::Shop& shop, const jobshop::Schedule& schedule) {
    Gantt chart{.legend = "Each bar is one operation, with its job's number and colour."};
    chart.lanes.resize(shop.machine_end);
    Rows jobs{{"job", "starts", "ends", "machines and times"}};
    std::vector<std::string> route;
    for (int i = 0, first = 0; i < shop.size(); ++i) {
        const int job = shop.operations[i].job;
        const auto [machine, duration] = shop.chosen(schedule, i);
        const Value start = schedule.starts[i];
        const Value end = start + duration;
        chart.lanes[machine].bars.push_back(
            {start, end, std::to_string(job + 1),
             fmt::format("Job {}, operation {}: machine {}, {} to {}", job + 1, i - first + 1,
                         machine, start, end),
             job});
        route.push_back(fmt::format("M{}:\u00a0{}–{}", machine, start, end));
        if (!shop.ends_job(i)) continue;
        chart.colour_names.resize(job + 1);
        chart.colour_names[job] = fmt::format("Job {}, ends at {}", job + 1, end);
        jobs.push_back({std::to_string(job + 1), std::to_string(schedule.starts[first]),
                        std::to_string(end), fmt::format("{}", fmt::join(route, ", "))});
        route.clear();
        first = i + 1;
    }
    finish_lanes(chart, schedule.cost);
    return gantt_html(chart) + "<h2>Jobs</h2>\n" + html_table(jobs);
}

}  // namespace bezzel::cli
