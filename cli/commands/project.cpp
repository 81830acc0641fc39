#include <fmt/core.h>

#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/commands/shown_schedule.hpp>
#include <bezzel/cli/gantt/project_page.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/project/model.hpp>
#include <bezzel/problems/project/psplib.hpp>
#include <bezzel/problems/project/sheet.hpp>
#include <bezzel/solvers/scheduling/heuristic.hpp>

namespace bezzel::cli {

namespace {

using project::Activity;
using project::Plan;

std::vector<project::Capacity> given_capacities(const Arguments& arguments) {
    std::vector<project::Capacity> capacities;
    const io::Location where{"--capacity"};
    for (const std::string& list : arguments.texts("capacity")) {
        const bool several = std::ranges::count(list, '=') > 1;
        for (const std::string_view item : io::split(list, several ? "," : "")) {
            const std::size_t equals = item.rfind('=');
            if (equals == std::string_view::npos)
                where.fail("expected a name and an amount such as crew=3, not " +
                           io::in_quotes(item));
            capacities.push_back({std::string(io::trim(item.substr(0, equals))),
                                  amount_in(io::trim(item.substr(equals + 1)), "capacity"), where});
        }
    }
    return capacities;
}

project::SheetOptions sheet_options(const Arguments& arguments, io::DateOrder order) {
    project::SheetOptions options{.capacities = given_capacities(arguments)};
    if (const auto start = arguments.text("start"))
        options.calendar.first_day = io::DateReader(order).read(*start, {"--start"});
    options.calendar.skips_weekends = arguments.has("skip-weekends");
    if (options.calendar.skips_weekends && !options.calendar.first_day)
        throw Error("--skip-weekends needs --start");
    return options;
}

Plan read_plan(Context& context, io::Reading& reading) {
    const project::SheetOptions options =
        sheet_options(context.arguments(), reading.options().date_order);
    Plan plan;
    if (io::extension(context.input()) == ".sm") {
        plan = project::read_psplib(io::TextReader::open(context.input()));
        plan.calendar = options.calendar;
        if (const auto path = context.arguments().text("capacities")) {
            for (const project::Capacity& capacity :
                 project::read_capacities(io::open_table(*path), reading))
                project::set_capacity(plan, capacity);
        }
        for (const project::Capacity& capacity : options.capacities)
            project::set_capacity(plan, capacity);
    } else {
        plan = project::read_tasks(open_tables(context, project::table_names, reading), options,
                                   reading);
    }
    if (context.arguments().choice("objective", {"makespan", "lateness"}) == 1) {
        plan.aim = project::Aim::lateness;
        if (std::ranges::none_of(plan.tasks,
                                 [](const Activity& task) { return task.due.has_value(); }))
            throw Error("--objective lateness needs due times, in a column called 'due'");
    }
    return plan;
}

/// A list or a count needs an end to the time, which deadlines and fixed starts may already set.
std::optional<Value> horizon_for(const Context& context, const Plan& plan) {
    if (const auto given = context.arguments().integer("horizon", 0, project::max_number))
        return checked(io::Decimal{*given, 0}.scaled(plan.calendar.places));
    if (context.goal() == Goal::one) return std::nullopt;
    if (context.arguments().has("checkpoint")) {
        require_checkpoint_without_horizon(context);
        return std::nullopt;
    }
    Value latest = 0;
    for (const Activity& task : plan.tasks) {
        if (!task.deadline && !task.fixed_start)
            throw Error("--all and --count need --horizon TIME, or a deadline for every task");
        latest =
            std::max(latest, task.fixed_start ? *task.fixed_start + task.duration : *task.deadline);
    }
    return latest;
}

Value lateness_of(const Activity& task, Value start) {
    return task.due ? std::max<Value>(start + task.duration - *task.due, 0) : 0;
}

/// A milestone has one date: that of the work which leads up to it.
std::pair<std::string, std::string> first_and_last(const Plan& plan, const Activity& task,
                                                   Value start) {
    const project::Calendar& calendar = plan.calendar;
    const std::string last =
        start + task.duration > 0 ? calendar.ending(start + task.duration) : calendar.beginning(0);
    return {task.duration > 0 ? calendar.beginning(start) : last, last};
}

Rows plan_rows(const Plan& plan, const std::vector<Value>& starts) {
    const project::Calendar& calendar = plan.calendar;
    const bool has_dues =
        std::ranges::any_of(plan.tasks, [](const Activity& task) { return task.due.has_value(); });
    Rows rows{{"task", "start", "end"}};
    if (calendar.first_day) rows[0].insert(rows[0].end(), {"first day", "last day"});
    if (has_dues) rows[0].insert(rows[0].end(), {"due", "late by"});
    rows.types = {CellType::text};
    if (calendar.first_day) rows.types.resize(rows[0].size(), CellType::date);
    for (int i = 0; i < plan.size(); ++i) {
        const Activity& task = plan.tasks[i];
        rows.push_back(
            {task.name, calendar.number(starts[i]), calendar.number(starts[i] + task.duration)});
        std::vector<std::string>& row = rows.back();
        const auto [first, last] = first_and_last(plan, task, starts[i]);
        if (calendar.first_day) row.insert(row.end(), {first, last});
        if (!has_dues) continue;
        row.push_back(task.due ? calendar.ending(*task.due) : "");
        row.push_back(task.due ? calendar.number(lateness_of(task, starts[i])) : "");
    }
    return rows;
}

Json plan_json(const Plan& plan, const std::vector<Value>& starts) {
    Json times = Json::object();
    Json dates = Json::object();
    for (int i = 0; i < plan.size(); ++i) {
        add_member(times, plan.tasks[i].name, json_decimal(plan.calendar.number(starts[i])));
        if (plan.calendar.first_day)
            add_member(dates, plan.tasks[i].name,
                       first_and_last(plan, plan.tasks[i], starts[i]).first);
    }
    Json solution = Json::object({{"starts", times}});
    if (plan.calendar.first_day) solution["dates"] = std::move(dates);
    return solution;
}

void run_project(Context& context) {
    io::Reading reading(reading_options(context.arguments()));
    const Plan plan = read_plan(context, reading);
    const std::optional<Value> horizon = horizon_for(context, plan);
    const auto instance = project::instance_of(plan);
    const project::PlanModel made =
        with_heuristic(instance, [&] { return project::make_model(plan, horizon, *instance); });
    show_summary(context, reading);
    if (context.goal() != Goal::one && !horizon) {
        const Value end = made.model.domain(made.starts[0]).max() + plan.tasks[0].duration;
        context.remark(
            fmt::format("Counting the plans that end by {}.\n", plan.calendar.ending(end)));
    }
    ShownSchedule schedule(
        context,
        [&](const Solution& s) {
            return project::Schedule{.starts = s[made.starts],
                                     .cost = s[made.model.objective()->cost]};
        },
        [&](const project::Schedule& found) { return left_shifted(*instance, found); });
    context.solve({
        .model = made.model,
        .json = [&](const Solution& s) { return plan_json(plan, schedule(s).starts); },
        .rows = [&](const Solution& s) { return plan_rows(plan, schedule(s).starts); },
        .html =
            [&](const Solution& s) {
                const std::vector<Value>& starts = schedule(s).starts;
                return project_page(plan, starts, plan_rows(plan, starts));
            },
        .check = [&](const Solution& s) { return project::find_fault(plan, schedule(s)); },
        .objective =
            plan.aim == project::Aim::makespan
                ? ObjectiveLabel{"makespan", plan.calendar.places}
                : ObjectiveLabel{"weighted lateness", plan.calendar.places + plan.weight_places},
        .explain = true,
    });
}

}  // namespace

Command project_command() {
    return {
        .name = "project",
        .summary = "Plan tasks that follow one another and share resources",
        .operands = "FILE",
        .examples = {"examples/house.csv --capacities examples/house-capacities.csv "
                     "--html house.html",
                     "examples/house.csv --capacity crew=4,crane=1 --objective lateness"},
        .options = with_sheet_options(
            {{"capacity", "NAME=N", "how much there is of a resource, or of each name in a column",
              true},
             {"capacities", "FILE", "a table of resources and their capacities"},
             {"objective", "NAME", "what to minimise: makespan (default) or lateness"},
             {"horizon", "TIME", "every task must end by this time"},
             {"start", "DATE", "the project's first day; times are then days, and may be dates"},
             {"skip-weekends", "", "with --start: no work on Saturdays and Sundays"},
             date_order_option(),
             // As in release 0.1, this is part of a job's identity.
             {"ignore", "NAME", "pass over this column, row or tab", true}}),
        .run = run_project,
        .title = "Project plan",
    };
}

}  // namespace bezzel::cli
