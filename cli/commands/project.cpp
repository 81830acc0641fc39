#include <fmt/core.h>

#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/commands/shown_schedule.hpp>
#include <bezzel/cli/gantt/project_page.hpp>
#include <bezzel/cli/gantt/project_table.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/project/full_model.hpp>
#include <bezzel/problems/project/model.hpp>
#include <bezzel/problems/project/psplib.hpp>
#include <bezzel/problems/project/sheet.hpp>
#include <bezzel/problems/project/timetable.hpp>
#include <bezzel/problems/project/waits.hpp>
#include <bezzel/solvers/scheduling/greedy.hpp>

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
    for (const char* name : {"skip-weekends", "workdays"}) {
        if (arguments.has(name) && !options.calendar.first_day)
            throw Error(fmt::format("--{} needs --start", name));
    }
    if (const auto text = arguments.text("workdays")) {
        const auto days = project::parse_weekdays(*text);
        if (!days)
            throw Error("--workdays takes days such as Mon-Fri or Mon,Wed,Sat, not " +
                        io::in_quotes(*text));
        if (arguments.has("skip-weekends"))
            throw Error("give --workdays or --skip-weekends, not both");
        options.calendar.workdays = *days;
    }
    if (arguments.has("skip-weekends")) options.calendar.workdays = project::monday_to_friday;
    if (const auto hours = arguments.text("hours"))
        options.calendar.hours = project::read_hours(*hours, {"--hours"});
    options.from = arguments.text("from");
    options.horizon = arguments.integer("horizon", 0, project::max_number).value_or(0);
    return options;
}

Plan read_plan(Context& context, io::Reading& reading) {
    const project::SheetOptions options =
        sheet_options(context.arguments(), reading.options().date_order);
    Plan plan;
    if (io::extension(context.input()) == ".sm") {
        for (const char* name : {"time-off", "setups", "published", "from", "hours"}) {
            if (context.arguments().has(name))
                throw Error(fmt::format("--{} is for spreadsheets", name));
        }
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
    plan.aim = static_cast<project::Aim>(
        context.arguments().choice("objective", {"makespan", "lateness", "changes"}).value_or(0));
    if (plan.aim == project::Aim::lateness &&
        std::ranges::none_of(plan.tasks, [](const Activity& task) { return task.due.has_value(); }))
        throw Error("--objective lateness needs due times, in a column called 'due'");
    if (plan.aim == project::Aim::changes && !plan.now)
        throw Error("--objective changes needs --published FILE");
    return plan;
}

/// A list or a count needs an end to the time, which deadlines and fixed starts may already set.
std::optional<Value> horizon_for(const Context& context, const Plan& plan) {
    if (const auto given = context.arguments().integer("horizon", 0, project::max_number))
        return checked(io::Decimal{*given, 0}.scaled(plan.calendar.places));
    if (context.goal() == Goal::one) return std::nullopt;
    if (!plan.is_plain()) throw Error("--all and --count need --horizon TIME");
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

ObjectiveLabel label_of(const Plan& plan) {
    const ObjectiveLabel makespan{"makespan", plan.calendar.places}, changes{"changed tasks"};
    ObjectiveLabel label =
        plan.aim == project::Aim::makespan ? makespan
        : plan.aim == project::Aim::changes
            ? changes
            : ObjectiveLabel{"weighted lateness", plan.calendar.places + plan.weight_places};
    if (plan.now) label.later = {plan.aim == project::Aim::changes ? makespan : changes};
    return label;
}

void solve_plan(Context& context, const Plan& plan, const Model& model, ShownSchedule schedule) {
    context.solve({
        .model = model,
        .json = [&](const Solution& s) { return project_json(plan, schedule(s)); },
        .rows = [&](const Solution& s) { return project_rows(plan, schedule(s)); },
        .html =
            [&](const Solution& s) {
                return project_page(plan, schedule(s), project_rows(plan, schedule(s)));
            },
        .check = [&](const Solution& s) { return project::find_fault(plan, schedule(s)); },
        .objective = label_of(plan),
        .explain = true,
    });
}

/// Closing up a plan that is not the best may change its costs, and then it is shown as it was
/// found.
project::Schedule closed_up(const Plan& plan, const project::Schedule& found) {
    const project::Schedule closed = without_idle_time(plan, found);
    bool is_alike = !find_fault(plan, closed);
    for (int i = 0; i < plan.size(); ++i)
        is_alike = is_alike && has_changed(plan, closed, i) == has_changed(plan, found, i);
    if (plan.aim == project::Aim::changes)
        is_alike = is_alike && std::ranges::max(ends_of(plan, closed)) ==
                                   std::ranges::max(ends_of(plan, found));
    return is_alike ? closed : found;
}

void run_project(Context& context) {
    io::Reading reading(reading_options(context.arguments()));
    const Plan plan = read_plan(context, reading);
    const std::optional<Value> horizon = horizon_for(context, plan);
    if (!plan.is_plain()) {
        const project::FullModel made = project::make_full_model(plan, horizon);
        show_summary(context, reading);
        return solve_plan(context, plan, made.model,
                          {context, [&](const Solution& s) { return made.schedule(plan, s); },
                           [&](const project::Schedule& found) { return closed_up(plan, found); }});
    }
    const auto instance = with_first_schedule(project::instance_of(plan));
    const project::PlanModel made = project::make_model(plan, horizon, instance);
    skip_presolve(context);
    show_summary(context, reading);
    if (context.goal() != Goal::one && !horizon) {
        const Value end = made.model.domain(made.starts[0]).max() + plan.tasks[0].duration;
        context.remark(
            fmt::format("Counting the plans that end by {}.\n", plan.calendar.ending(end)));
    }
    solve_plan(context, plan, made.model,
               {context,
                [&](const Solution& s) {
                    return project::Schedule{.starts = s[made.starts],
                                             .cost = s[made.model.objective()->cost]};
                },
                [&](const project::Schedule& found) { return left_shifted(instance, found); }});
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
             {"objective", "NAME", "what to minimise: makespan (default), lateness or changes"},
             {"horizon", "TIME", "every task must end by this time"},
             {"start", "DATE", "the project's first day; times may then be dates"},
             {"skip-weekends", "", "with --start: no work on Saturdays and Sundays"},
             {"workdays", "DAYS", "with --start: the days of work, such as Mon-Sat"},
             {"hours", "TIMES", "the hours of work, such as 8-12,13-17; else a day has 8"},
             {"time-off", "FILE",
              "a table of holidays, and of each person's or machine's time off"},
             {"setups", "FILE", "a table of set-up times between the tasks' families"},
             {"published", "FILE", "an earlier result of --output, to change as little as can be"},
             {"from", "DATE", "with --published: what began before this date or time stays"},
             date_order_option(),
             // As in release 0.1, this is part of a job's identity.
             {"ignore", "NAME", "pass over this column, row or tab", true}}),
        .run = run_project,
        .title = "Project plan",
    };
}

}  // namespace bezzel::cli
