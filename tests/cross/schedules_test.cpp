// The commands' job-shop and project models, with all their bounds and heuristics, against a plain
// search through the orders in which the work can be placed.

#include "support/schedules.hpp"

#include <bezzel/problems/jobshop/model.hpp>
#include <bezzel/problems/project/model.hpp>

#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

void expect_least_cost(const Model& model, std::optional<Value> least, Random& random) {
    for (const Solver solver : {Solver::automatic, Solver::learn}) {
        const Result result =
            solve(model, {.solver = solver, .threads = 1 + random.below(3), .seed = random.next()});
        EXPECT_EQ(result.status, least ? Status::optimal : Status::unsatisfiable);
        EXPECT_EQ(result.objective, least);
    }
}

/// Short durations make ties, and long ones make wide domains.
Value drawn_scale(Random& random) { return random.below(3) == 0 ? 1'000'000 : 1; }

jobshop::Shop drawn_shop(Random& random) {
    jobshop::Shop shop{.machine_end = 2 + random.below(3)};
    const int most_choices = 1 + random.below(shop.machine_end);
    const Value scale = drawn_scale(random);
    for (int job = 0; shop.size() < (most_choices == 1 ? 11 : 7);) {
        jobshop::Operation operation{job, {}};
        const int first = random.below(shop.machine_end);
        for (int k = random.below(most_choices); k >= 0; --k) {
            operation.choices.push_back(
                {(first + k) % shop.machine_end, random.between(0, 7 * scale)});
        }
        shop.operations.push_back(operation);
        if (random.below(3) == 0) ++job;
    }
    return shop;
}

/// Appends operations in order of their starts, which loses no best schedule.
Value least_makespan(const jobshop::Shop& shop) {
    Value least = max_value;
    std::vector<Value> ends(shop.size(), -1), machine_free(shop.machine_end);
    const auto extend = [&](const auto& self, int placed, Value now, Value makespan) -> void {
        if (makespan >= least) return;
        if (placed == shop.size()) least = makespan;
        for (int i = 0; i < shop.size(); ++i) {
            const Value ready = shop.begins_job(i) ? 0 : ends[i - 1];
            if (ends[i] >= 0 || ready < 0) continue;
            for (const auto [machine, duration] : shop.operations[i].choices) {
                const Value was_free = machine_free[machine];
                const Value start = std::max(ready, was_free);
                if (start < now) continue;
                ends[i] = machine_free[machine] = start + duration;
                self(self, placed + 1, start, std::max(makespan, ends[i]));
                machine_free[machine] = was_free;
                ends[i] = -1;
            }
        }
    };
    extend(extend, 0, 0, 0);
    return least;
}

TEST(Schedules, JobShopsAgreeWithEnumeration) {
    for_seeds(30, [](std::uint64_t seed) {
        Random random(seed);
        const jobshop::Shop shop = drawn_shop(random);
        const Value least = least_makespan(shop);
        expect_least_cost(model_with_heuristic(shop).model, least, random);
        expect_least_cost(model_with_heuristic(shop, least).model, least, random);
        if (least > 0)
            expect_least_cost(model_with_heuristic(shop, least - 1).model, std::nullopt, random);
    });
}

TEST(Schedules, IdleMachinesDoNotHoldUpTheProof) {
    const jobshop::Shop shop{.operations = {{0, {{19'999, 5}}}}, .machine_end = 20'000};
    const Result result = solve(model_with_heuristic(shop).model);
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_LT(result.stats.restarts, 20U);
}

project::Plan drawn_plan(Random& random) {
    const Value scale = drawn_scale(random);
    const auto time = [&](Value max) { return random.between(0, max * scale); };
    project::Plan plan{
        .resources = {{"a", random.between(3, 6)}, {"b", random.between(3, 4)}},
        .aim = random.below(2) == 0 ? project::Aim::makespan : project::Aim::lateness};
    for (int i = 0; i < 7; ++i) {
        project::Activity task{.name = std::to_string(i), .duration = time(5)};
        if (i > 0 && random.below(3) == 0) task.after.push_back(random.below(i));
        for (const int resource : {0, 1}) {
            if (random.below(4) > 0) task.uses.push_back({resource, random.between(1, 3)});
        }
        if (random.below(4) == 0) task.release = time(6);
        if (random.below(6) == 0) task.deadline = 3 * scale + time(12);
        if (random.below(12) == 0) task.fixed_start = time(10);
        if (random.below(4) > 0) task.due = time(10);
        task.weight = random.between(0, 3);
        plan.tasks.push_back(task);
    }
    return plan;
}

/// Places the tasks in order of their starts, each as early as it can go after the one before.
class PlanEnumeration {
public:
    PlanEnumeration(const project::Plan& plan, std::optional<Value> horizon)
        : plan_(plan), horizon_(horizon.value_or(max_value)), ends_(plan.size(), -1) {
        extend(0, 0, 0);
    }
    [[nodiscard]] std::optional<Value> least_cost() const { return least_; }

private:
    /// No task that is placed starts after `time`, so the load can only fall from then on.
    [[nodiscard]] bool has_room(const project::Activity& task, Value time) const {
        return task.duration == 0 || std::ranges::all_of(task.uses, [&](project::Use wanted) {
                   Value load = wanted.amount;
                   for (int i = 0; i < plan_.size(); ++i) {
                       for (const project::Use use : plan_.tasks[i].uses)
                           load +=
                               ends_[i] > time && use.resource == wanted.resource ? use.amount : 0;
                   }
                   return load <= plan_.resources[wanted.resource].capacity;
               });
    }

    [[nodiscard]] std::optional<Value> earliest(const project::Activity& task, Value now) const {
        Value start = std::max({now, task.release, task.fixed_start.value_or(0)});
        for (const int earlier : task.after) {
            if (ends_[earlier] < 0) return std::nullopt;
            start = std::max(start, ends_[earlier]);
        }
        while (!has_room(task, start)) {
            Value next = max_value;
            for (const Value end : ends_) next = end > start ? std::min(next, end) : next;
            start = next;
        }
        const Value latest_end = std::min(horizon_, task.deadline.value_or(max_value));
        if (start != task.fixed_start.value_or(start) || start + task.duration > latest_end)
            return std::nullopt;
        return start;
    }

    void extend(int placed, Value now, Value cost) {
        if (cost >= least_.value_or(max_value)) return;
        if (placed == plan_.size()) least_ = cost;
        for (int i = 0; i < plan_.size(); ++i) {
            const project::Activity& task = plan_.tasks[i];
            const std::optional<Value> start = ends_[i] < 0 ? earliest(task, now) : std::nullopt;
            if (!start) continue;
            ends_[i] = *start + task.duration;
            const Value late = std::max<Value>(ends_[i] - task.due.value_or(ends_[i]), 0);
            extend(placed + 1, *start,
                   plan_.aim == project::Aim::makespan ? std::max(cost, ends_[i])
                                                       : cost + task.weight * late);
            ends_[i] = -1;
        }
    }

    const project::Plan& plan_;
    Value horizon_;
    std::vector<Value> ends_;  // negative for a task that is not placed
    std::optional<Value> least_;
};

TEST(Schedules, ProjectsAgreeWithEnumeration) {
    for_seeds(30, [](std::uint64_t seed) {
        Random random(seed);
        const project::Plan plan = drawn_plan(random);
        const Value safe = project::safe_horizon(plan);
        for (const auto horizon : {std::optional<Value>(), {random.between(safe / 3, safe + 2)}}) {
            expect_least_cost(model_with_heuristic(plan, horizon).model,
                              PlanEnumeration(plan, horizon).least_cost(), random);
        }
    });
}

}  // namespace
}  // namespace bezzel::testing
