// Random sheets with every rule, against a brute force that works a unit of time at a time and
// knows nothing of the plan that the reader makes.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/project/full_model.hpp>
#include <bezzel/problems/project/sheet.hpp>
#include <bezzel/problems/project/timetable.hpp>
#include <bezzel/problems/project/waits.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::project {
namespace {

constexpr int task_count = 3, span = 9, nobody = -1;
constexpr std::array people{"Ana", "Bo"};
constexpr std::array kinds{"FS", "SS", "FF", "SF"};
constexpr std::array workdays{"Mon", "Tue", "Wed", "Thu", "Fri"};

struct Job {
    int days = 0, percent = 100, family = 0;
    std::vector<int> staff;  // one of these
    bool on_machine = false;
    int link = nobody, kind = 0, lag = 0;
    int release = 0, deadline = 0, due = 0;
    int was_at = 0, was_with = 0;
};

/// Rows 0 and 1 may have a summary above them, which a link calls `task_count`.
struct Case {
    std::array<Job, task_count> jobs;
    bool has_summary = false, replans = false;
    int now = 0, weekday_off = nobody, day_off = nobody;  // of Ana, and of Bo
    std::array<std::array<int, 2>, 3> setups{};           // the last row is for the first task
    Aim aim = Aim::makespan;
};

Case random_case(Random& random) {
    const auto below = [&](int end) { return static_cast<int>(random.next() % end); };
    Case drawn{.has_summary = below(3) == 0,
               .replans = below(3) == 0,
               .now = below(3),
               .weekday_off = below(6) - 1,
               .day_off = below(6) - 1};
    drawn.aim = static_cast<Aim>(below(drawn.replans ? 3 : 2));
    for (auto& row : drawn.setups) row = {below(3), below(3)};
    for (int i = 0; i < task_count; ++i) {
        const std::array<std::vector<int>, 4> teams{{{0}, {1}, {0, 1}, {nobody}}};
        Job& job = drawn.jobs[i];
        job = {.days = below(4),
               .percent = below(3) == 0 ? 50 : 100,
               .family = below(2),
               .staff = teams[below(4)],
               .on_machine = below(3) == 0,
               .link = below(i + 1) - 1,
               .kind = below(4),
               .lag = below(5) - 2,
               .release = below(2) * below(3),
               .deadline = below(5) == 0 ? 2 + below(5) : 0,
               .due = 1 + below(5),
               .was_at = below(6)};
        job.was_with = job.staff[below(static_cast<int>(job.staff.size()))];
    }
    if (drawn.has_summary && below(4) > 0) drawn.jobs[2].link = task_count;
    // Every resource and family is in use.
    drawn.jobs[0].staff = {0, 1};
    drawn.jobs[0].was_with = below(2);
    drawn.jobs[1].on_machine = true;
    return drawn;
}

Plan read_case(const Case& drawn) {
    std::string tasks =
        "id,task,duration,after,who,machine,family,release,deadline,due,outline level\n";
    std::string published = "task,start,end,who\n";
    if (drawn.has_summary) tasks += fmt::format("{},Both,1,,,,,,,,0\n", task_count);
    for (int i = 0; i < task_count; ++i) {
        const Job& job = drawn.jobs[i];
        std::vector<std::string> staff;
        for (const int person : job.staff) {
            if (person != nobody)
                staff.push_back(fmt::format("{}[{}%]", people.at(person), job.percent));
        }
        tasks += fmt::format("{},T{},{} days,{},{},{},{},{},{},{},{}\n", i, i, job.days,
                             job.link == nobody ? ""
                                                : fmt::format("{}{}{:+} hrs", job.link,
                                                              kinds.at(job.kind), 8 * job.lag),
                             fmt::join(staff, " or "), job.on_machine ? "Oven" : "",
                             job.family == 0 ? "Light" : "Dark", job.release,
                             job.deadline > 0 ? std::to_string(job.deadline) : "", job.due,
                             drawn.has_summary && i < 2 ? 1 : 0);
        published += fmt::format("T{},{},{},\"{}{}\"\n", i, job.was_at, job.was_at + job.days,
                                 job.staff.size() > 1 ? people.at(job.was_with) : "",
                                 job.on_machine ? ", Oven" : "");
    }
    // The plan begins on Monday the first, and the weekend and Monday the eighth are no workdays.
    std::string time_off = "who,date\neverybody,2027-03-08\n";
    if (drawn.weekday_off != nobody)
        time_off += fmt::format("Ana,{}\n", workdays.at(drawn.weekday_off));
    if (drawn.day_off != nobody) time_off += fmt::format("Bo,2027-03-0{}\n", drawn.day_off + 1);
    const std::string setups = fmt::format(
        "from,Light,Dark\nLight,{}\nDark,{}\nstart,{}\n", fmt::join(drawn.setups[0], ","),
        fmt::join(drawn.setups[1], ","), fmt::join(drawn.setups[2], ","));
    io::Tables tables;
    tables.emplace("", io::parse_csv("tasks", tasks));
    tables.emplace("time-off", io::parse_csv("time off", time_off));
    tables.emplace("setups", io::parse_csv("setups", setups));
    SheetOptions options{
        .capacities = {{"who", {{1}}}, {"machine", {{1}}}},
        .calendar = {.first_day = std::chrono::year(2027) / 3 / 1, .workdays = monday_to_friday}};
    if (drawn.replans) {
        tables.emplace("published", io::parse_csv("published", published));
        options.from = std::to_string(drawn.now);
    }
    io::Reading reading;
    Plan plan = read_tasks(std::move(tables), options, reading);
    plan.aim = drawn.aim;
    return plan;
}

using ByTask = std::array<int, task_count + 1>;
using Costs = std::pair<Value, Value>;

bool is_off(const Case& drawn, int person, int time) {
    constexpr int week = 5;
    return person == 0 ? (time < week ? time : time + 1) % week == drawn.weekday_off
                       : person == 1 && time == drawn.day_off;
}

bool resources_hold(const Case& drawn, const ByTask& starts, const ByTask& ends,
                    const ByTask& who) {
    int family = 2, free_from = 0;
    for (int time = 0; time < span; ++time) {
        std::array<int, 2> load{};
        for (int i = 0; i < task_count; ++i) {
            const Job& job = drawn.jobs[i];
            if (time < starts[i] || time >= ends[i]) continue;
            if (who[i] != nobody && (load.at(who[i]) += job.percent) > 100) return false;
            if (!job.on_machine || time > starts[i]) continue;
            if (time < free_from + drawn.setups.at(family).at(job.family)) return false;
            family = job.family;
            free_from = ends[i];
        }
    }
    return true;
}

/// Empty if it breaks a rule, or ends after `span`.
std::optional<Costs> costs_of(const Case& drawn, ByTask starts, const ByTask& who) {
    ByTask ends = starts;
    int makespan = 0, lateness = 0, changes = 0;
    for (int i = 0; i < task_count; ++i) {
        const Job& job = drawn.jobs[i];
        if (job.days > 0 && is_off(drawn, who[i], starts[i])) return std::nullopt;
        for (int left = job.days; left > 0; ++ends[i])
            left -= is_off(drawn, who[i], ends[i]) ? 0 : 1;
        if (starts[i] < job.release || ends[i] > (job.deadline > 0 ? job.deadline : span))
            return std::nullopt;
        const bool differs = starts[i] != job.was_at || who[i] != job.was_with;
        if (drawn.replans && (job.was_at < drawn.now ? differs : starts[i] < drawn.now))
            return std::nullopt;
        makespan = std::max(makespan, ends[i]);
        lateness += std::max(ends[i] - job.due, 0);
        changes += drawn.replans && differs ? 1 : 0;
    }
    starts[task_count] = std::min(starts[0], starts[1]);
    ends[task_count] = std::max(ends[0], ends[1]);
    for (int i = 0; i < task_count; ++i) {
        const Job& job = drawn.jobs[i];
        const std::string_view kind = kinds.at(job.kind);
        if (job.link != nobody && (kind[0] == 'S' ? starts : ends).at(job.link) + job.lag >
                                      (kind[1] == 'S' ? starts : ends)[i])
            return std::nullopt;
    }
    if (!resources_hold(drawn, starts, ends, who)) return std::nullopt;
    if (drawn.aim == Aim::changes) return Costs(changes, makespan);
    return Costs(drawn.aim == Aim::makespan ? makespan : lateness, changes);
}

/// Also holds the checker to the verdict on each schedule, where it does not end after `span`.
std::vector<Costs> brute_force(const Case& drawn, const Plan& plan) {
    std::vector<Costs> all;
    int ways = 1;
    for (const Job& job : drawn.jobs) ways *= (span + 1) * static_cast<int>(job.staff.size());
    for (int number = 0; number < ways; ++number) {
        ByTask starts{}, who{};
        Schedule schedule;
        for (int i = 0, rest = number; i < task_count; ++i) {
            const std::vector<int>& staff = drawn.jobs[i].staff;
            schedule.starts.push_back(starts[i] = rest % (span + 1));
            rest /= span + 1;
            schedule.choices.push_back(rest % static_cast<int>(staff.size()));
            rest /= static_cast<int>(staff.size());
            who[i] = staff[schedule.choices[i]];
        }
        if (drawn.has_summary) {
            schedule.starts.insert(schedule.starts.begin(), std::min(starts[0], starts[1]));
            schedule.choices.insert(schedule.choices.begin(), 0);
        }
        const std::optional<Costs> costs = costs_of(drawn, starts, who);
        if (costs) {
            all.push_back(*costs);
            schedule.cost = costs->first;
            EXPECT_EQ(find_fault(plan, schedule), std::nullopt);
        } else if (std::ranges::max(ends_of(plan, schedule)) <= span) {
            schedule.cost = -1;
            EXPECT_FALSE(find_fault(plan, schedule).value().starts_with("the cost"));
        }
    }
    return all;
}

Costs costs_in(const Result& result) {
    return {result.objective.value(), result.later.empty() ? 0 : result.later[0].objective.value()};
}

TEST(ProjectRules, AgreeWithBruteForce) {
    Random random(21);
    int feasible = 0;
    constexpr int rounds = 150;
    for (int round = 0; round < rounds; ++round) {
        SCOPED_TRACE(round);
        const Case drawn = random_case(random);
        const Plan plan = read_case(drawn);
        const std::vector<Costs> all = brute_force(drawn, plan);
        const FullModel limited = make_full_model(plan, span);
        ASSERT_EQ(count_solutions(limited.model).count, all.size());
        const Result best = solve(limited.model);
        ASSERT_EQ(best.status, all.empty() ? Status::unsatisfiable : Status::optimal);
        if (all.empty()) continue;
        ++feasible;
        ASSERT_EQ(costs_in(best), std::ranges::min(all));
        ASSERT_LE(costs_in(solve(make_full_model(plan).model)), costs_in(best));

        const Schedule closed =
            without_idle_time(plan, limited.schedule(plan, best.solution.value()));
        ASSERT_EQ(find_fault(plan, closed), std::nullopt);
        for (const Wait& wait : find_waits(plan, closed)) ASSERT_NE(wait.kind, Wait::Kind::nothing);
    }
    EXPECT_GT(feasible, rounds / 3);
    EXPECT_LT(feasible, rounds);
}

}  // namespace
}  // namespace bezzel::project
