#include <fmt/core.h>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/problems/jobshop/model.hpp>

namespace bezzel::jobshop {

namespace {

using scheduling::Load;

BoolVars choose_one(Model& model, std::size_t count) {
    if (count == 1) return {BoolVar(1)};
    if (count == 2) {
        const BoolVar first = model.bool_var();
        return {first, !first};
    }
    BoolVars chosen = model.bool_vars(static_cast<int>(count));
    model.add(sum(chosen) == 1);
    return chosen;
}

void add_jobs(Model& model, const Shop& shop, const ShopVariables& variables) {
    for (int i = 0; i < shop.size(); ++i) {
        const Operation& operation = shop.operations[i];
        const Var start = variables.starts[i];
        const Var next = shop.ends_job(i) ? variables.makespan : variables.starts[i + 1];
        const std::string name = fmt::format("job {} keeps its order", operation.job + 1);
        model.add(start + operation.shortest() <= next, name);
        for (std::size_t k = 0; k < operation.choices.size(); ++k) {
            const Value duration = operation.choices[k].duration;
            if (duration > operation.shortest())
                model.add(implies(variables.chosen[i][k], start + duration <= next), name);
        }
    }
}

/// When the operation ends: for one with a choice, a new variable.
Var end_of(Model& model, const Operation& operation, Var start, const BoolVars& chosen) {
    if (chosen.size() == 1) return start + operation.shortest();
    Expr end = start;
    for (std::size_t k = 0; k < chosen.size(); ++k)
        end.add(operation.choices[k].duration, chosen[k]);
    return model.define(end);
}

/// Besides the rule itself, each machine says what its load means for the makespan.
void add_machines(Model& model, const Shop& shop, const ShopVariables& variables,
                  const scheduling::PrecedenceGraph& graph) {
    struct Machine {
        Tasks tasks;
        std::vector<Load> certain;
        Expr busy;
        Value head = max_value, tail = max_value;
    };
    std::vector<Machine> machines(shop.machine_end);
    const std::vector<Value>& heads = graph.heads;
    const std::vector<Value>& tails = graph.tails;
    std::vector<Load> all;
    for (int i = 0; i < shop.size(); ++i) {
        const std::vector<Choice>& choices = shop.operations[i].choices;
        all.push_back({heads[i], shop.operations[i].shortest(), tails[i]});
        for (std::size_t k = 0; k < choices.size(); ++k) {
            Machine& machine = machines[choices[k].machine];
            machine.tasks.push_back(
                {variables.starts[i], choices[k].duration, variables.chosen[i][k]});
            machine.busy.add(choices[k].duration, variables.chosen[i][k]);
            machine.head = std::min(machine.head, heads[i]);
            machine.tail = std::min(machine.tail, tails[i]);
            if (choices.size() == 1) machine.certain.push_back(all.back());
        }
    }
    Value in_use = 0;
    for (int number = 0; number < shop.machine_end; ++number) {
        const Machine& machine = machines[number];
        if (machine.tasks.empty()) continue;
        ++in_use;
        const std::string name = fmt::format("machine {} does one thing at a time", number);
        model.add(no_overlap_strict(machine.tasks), name);
        model.add(variables.makespan >= scheduling::load_bound(machine.certain, 1), name);
        if (machine.certain.size() < machine.tasks.size())
            model.add(machine.head + machine.busy + machine.tail <= variables.makespan, name);
    }
    model.add(variables.makespan >= scheduling::load_bound(all, in_use),
              "the machines between them do all the work");
}

void hint_schedule(ShopModel& made, const Shop& shop, const Schedule& schedule) {
    auto& [model, variables] = made;
    for (int i = 0; i < shop.size(); ++i) {
        const BoolVars& chosen = variables.chosen[i];
        for (int k = 0; chosen.size() > 1 && k < std::ssize(chosen); ++k)
            model.hint(chosen[k], k == schedule.choices[i] ? 1 : 0);
        model.hint(variables.starts[i], schedule.starts[i]);
        if (shop.ends_job(i))
            model.hint(variables.job_ends[shop.operations[i].job],
                       schedule.starts[i] + shop.chosen(schedule, i).duration);
    }
    model.hint(variables.makespan, schedule.cost);
}

}  // namespace

scheduling::Instance instance_of(const Shop& shop) {
    scheduling::Workload workload{.capacities = std::vector<Value>(shop.machine_end, 1),
                                  .cost_terms = {{}}};
    workload.tasks.resize(shop.size());
    for (int i = 0; i < shop.size(); ++i) {
        for (const auto [machine, duration] : shop.operations[i].choices)
            workload.tasks[i].modes.push_back({duration, {{machine, 1}}});
        (shop.ends_job(i) ? workload.cost_terms[0].ends : workload.tasks[i + 1].after)
            .push_back({i});
    }
    return scheduling::Instance(std::move(workload));
}

ShopModel make_model(const Shop& shop, std::optional<Value> horizon) {
    return make_model(shop, horizon, instance_of(shop));
}

ShopModel make_model(const Shop& shop, std::optional<Value> horizon,
                     const scheduling::Instance& instance) {
    Value all_work = 0;
    for (const Operation& operation : shop.operations) all_work += operation.shortest();
    const Value latest =
        std::max(horizon.value_or(0), instance.first ? instance.first->cost : all_work);
    ShopModel made;
    auto& [model, variables] = made;
    for (int i = 0, step = 0; i < shop.size(); ++i) {
        const Operation& operation = shop.operations[i];
        step = shop.begins_job(i) ? 1 : step + 1;
        variables.starts.push_back(
            model.int_var(0, latest, fmt::format("start[{}.{}]", operation.job + 1, step)));
        variables.chosen.push_back(choose_one(model, operation.choices.size()));
        if (shop.ends_job(i))
            variables.job_ends.push_back(
                end_of(model, operation, variables.starts[i], variables.chosen[i]));
    }
    // Under a horizon, a bound without a name would blur the account of why it cannot be met.
    const Value least = horizon ? 0 : scheduling::least_makespan(instance.workload, instance.graph);
    variables.makespan = model.int_var(std::max<Value>(least, 0), latest, "makespan");
    add_jobs(model, shop, variables);
    add_machines(model, shop, variables, instance.graph);
    if (horizon)
        model.add(variables.makespan <= *horizon, fmt::format("everything ends by {}", *horizon));
    model.add(is_max(variables.makespan, variables.job_ends));
    model.minimize(variables.makespan);
    if (instance.first) hint_schedule(made, shop, *instance.first);
    return made;
}

Schedule schedule_of(const Shop& shop, const ShopVariables& variables, Tuple values) {
    const auto value = [&](Var x) { return x.from_raw(values[x.index()]); };
    Schedule schedule;
    for (int i = 0; i < shop.size(); ++i) {
        const BoolVars& chosen = variables.chosen[i];
        const auto choice = std::ranges::find_if(chosen, [&](Var x) { return value(x) == 1; });
        schedule.choices.push_back(static_cast<int>(choice - chosen.begin()));
        schedule.starts.push_back(value(variables.starts[i]));
        schedule.cost =
            std::max(schedule.cost, schedule.starts[i] + shop.chosen(schedule, i).duration);
    }
    return schedule;
}

}  // namespace bezzel::jobshop
