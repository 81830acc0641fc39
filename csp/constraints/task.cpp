#include <fmt/core.h>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

constexpr std::size_t variables_per_task = 4;

Vars resource_scope(const Tasks& tasks, const Vars& demands, Var capacity,
                    std::optional<Var> extra) {
    if (tasks.size() != demands.size())
        throw Error(fmt::format("there are {} tasks but {} demands", tasks.size(), demands.size()));
    Vars scope;
    scope.reserve(variables_per_task * tasks.size() + 1);
    for (std::size_t i = 0; i < tasks.size(); ++i)
        scope.insert(scope.end(),
                     {tasks[i].start, tasks[i].duration, tasks[i].present, demands[i]});
    scope.push_back(capacity);
    if (extra) scope.push_back(*extra);
    return scope;
}

}  // namespace

Var post_end(Engine& engine, const Task& task) {
    const Store& store = engine.store();
    const Value shortest = store.min(task.duration);
    if (store.fixed(task.duration)) return task.start + shortest;
    const Var end = engine.new_var(store.min(task.start) + shortest,
                                   store.max(task.start) + store.max(task.duration));
    engine.post(task.end() == end);
    engine.post(task.start + shortest <= end);  // as a precedence, it shows up in cycles
    return end;
}

Constraint precedes(const Task& first, const Task& second, Value lag) {
    Constraint order = first.end() + lag <= second.start;
    const auto is_certain = [](const Task& task) { return task.present.same_as(1); };
    if (is_certain(first) && is_certain(second)) return order;
    return any_of({!first.present, !second.present, order});
}

Resource::Resource(Tasks tasks, Vars demands, Var capacity, RuleKind tag, std::optional<Var> extra)
    : RuleOf(resource_scope(tasks, demands, capacity, extra), tag),
      tasks_(std::move(tasks)),
      demands_(std::move(demands)),
      capacity_(capacity) {}

std::vector<Resource::Placed> Resource::placed(Tuple values) const {
    std::vector<Placed> present;
    present.reserve(tasks_.size());
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
        const Tuple task = values.subspan(variables_per_task * i);
        if (task[2] != 0) present.push_back({task[0], task[0] + task[1], task[3], i});
    }
    return present;
}

bool Resource::check(Tuple values) const {
    std::vector<std::pair<Value, Value>> changes;  // at one time, those that free room come first
    for (const auto [start, end, demand, task] : placed(values)) {
        if (end < start || demand < 0) return false;
        if (end == start) continue;
        changes.emplace_back(start, demand);
        changes.emplace_back(end, -demand);
    }
    std::ranges::sort(changes);
    Value room = values.back();
    for (const auto& change : changes) {
        room -= change.second;
        if (room < 0) return false;
    }
    return room >= 0;
}

void Resource::validate(const Model& model) const {
    Wide total = 0;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
        const Task& task = tasks_[i];
        if (task.duration.is_constant() && task.duration.offset < 0)
            throw Error(fmt::format("a task's duration is {}", task.duration.offset));
        if (demands_[i].is_constant() && demands_[i].offset < 0)
            throw Error(fmt::format("a task's demand is {}", demands_[i].offset));
        const Interval start = model.bounds(task.start);
        const Interval duration = model.bounds(task.duration);
        total += std::max<Value>(duration.max, 0);
        if (total > max_value || start.max + duration.max > max_value ||
            start.min + duration.min < -max_value)
            throw Error("its times could add up to more than 2^60");
    }
}

std::vector<Span> post_spans(Engine& engine, Atom condition, const Resource& resource) {
    std::vector<Span> spans;
    for (std::size_t i = 0; i < resource.tasks().size(); ++i) {
        const Task& task = resource.tasks()[i];
        const Var demand = resource.demands()[i];
        if (engine.store().is_false(task.present)) continue;
        for (const Var amount : {task.duration, demand}) {
            if (engine.store().min(amount) < 0)
                engine.add_clause({!condition, !task.present, amount >= 0});
        }
        spans.push_back(
            {task.start, post_end(engine, task), task.duration, demand, task.present, i});
    }
    return spans;
}

}  // namespace bezzel
