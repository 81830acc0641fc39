// One `assignment` constraint ties the places to the loads and the cost. It lets any item be left
// out and any load be anything; each rule that says otherwise is a constraint with its own name, so
// that an explanation can blame it.

#include <fmt/format.h>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/problems/assign/heuristics.hpp>
#include <bezzel/problems/assign/model.hpp>

namespace bezzel::assign {
namespace {

/// The request's placements as costs, each list ending with being left out.
Placements with_way_out(const Request& request) {
    Placements placements = request.placements;
    for (std::vector<Placement>& offered : placements) {
        for (Placement& one : offered) one.cost = request.maximize ? -one.cost : one.cost;
        Placement out{request.nowhere()};
        if (!offered.empty()) {
            out.cost = std::ranges::max(offered, {}, &Placement::cost).cost;
            out.size = std::ranges::min(offered, {}, &Placement::size).size;
        }
        out.cost = request.unplaced_cost.value_or(out.cost);
        offered.push_back(out);
    }
    return placements;
}

std::string needs_a_place(const Request& request, int item) {
    constexpr std::size_t most_named = 8;
    const std::vector<Placement>& offered = request.placements[item];
    std::string name = request.items[item];
    if (offered.empty()) return name + " needs a place, but is allowed in none";
    const Value size = std::ranges::min(offered, {}, &Placement::size).size;
    if (request.size_text(size) != "1") {
        const bool varies = std::ranges::max(offered, {}, &Placement::size).size > size;
        name += fmt::format(" (size {}{})", request.size_text(size), varies ? " or more" : "");
    }
    if (offered.size() > 1 && offered.size() == request.places.size())
        return name + " needs a place";
    if (offered.size() > most_named)
        return fmt::format("{} must go to one of {} places", name, offered.size());
    name += " must go to ";
    for (std::size_t k = 0; k < offered.size(); ++k)
        name += (k == 0                   ? ""
                 : k + 1 < offered.size() ? ", "
                                          : " or ") +
                request.places[offered[k].place].name;
    return name;
}

void add_variables(Model& model, const Request& request, Task& task) {
    std::vector<Value> possible(request.places.size() + 1);
    Interval cost{0, 0};
    for (int item = 0; item < request.size(); ++item) {
        std::vector<Value> places;
        for (const Placement& placement : task.placements[item]) {
            places.push_back(placement.place);
            possible[placement.place] += placement.size;
        }
        cost.min += std::ranges::min(task.placements[item], {}, &Placement::cost).cost;
        cost.max += std::ranges::max(task.placements[item], {}, &Placement::cost).cost;
        task.place_of.push_back(model.int_var(Domain::of(places), request.items[item]));
    }
    for (const Value most : possible) {
        task.loads.push_back(model.int_var(0, most));
        task.ranges.push_back({0, most});
    }
    task.cost = model.int_var(cost.min, cost.max);
}

/// The task gets the same rules.
void add_rules(Model& model, const Request& request, Task& task) {
    for (int item = 0; item < request.size() && !request.unplaced_cost; ++item) {
        model.add(task.place_of[item] != request.nowhere(), needs_a_place(request, item));
        task.placements[item].pop_back();
    }
    for (std::size_t p = 0; p < request.places.size(); ++p) {
        const auto& [name, least, most] = request.places[p];
        if (least > 0)
            model.add(task.loads[p] >= least, name + " needs at least " + request.size_text(least));
        if (most)
            model.add(task.loads[p] <= *most, name + " takes at most " + request.size_text(*most));
        task.ranges[p] = {least, std::min(task.ranges[p].max, most.value_or(max_value))};
    }
    for (const auto& [first, second, together] : request.pairs) {
        const Var a = task.place_of[first];
        const Var b = task.place_of[second];
        model.add(together ? a == b : a != b || a == request.nowhere(),
                  fmt::format("{} and {} must be {}", request.items[first], request.items[second],
                              together ? "together" : "apart"));
    }
}

}  // namespace

bool Task::offer(Collector& collector, const std::vector<Placement>& chosen) const {
    std::vector<Value> values(collector.model().variable_count());
    for (std::size_t item = 0; item < chosen.size(); ++item) {
        values[place_of[item].index()] = chosen[item].place;
        values[loads[chosen[item].place].index()] += chosen[item].size;
        values[cost.index()] += chosen[item].cost;
    }
    return collector.offer(values);
}

AssignModel make_model(const Request& request) {
    AssignModel made;
    Model& model = made.model;
    const auto task =
        std::make_shared<Task>(Task{.placements = with_way_out(request), .pairs = request.pairs});
    add_variables(model, request, *task);
    model.add(assignment(task->place_of, task->placements, task->loads, task->cost));
    add_rules(model, request, *task);
    made.place_of = task->place_of;
    made.total = request.maximize ? -task->cost : task->cost;
    model.set_objective({task->cost, request.maximize, {{1, task->cost}}});

    // Under a low limit on the cost, the bound rules out most placements at once.
    model.branch_on({task->cost}, VarOrder::input, ValueOrder::lower_half);
    model.branch_on(task->place_of, VarOrder::mrv);

    const bool hopeless =
        std::ranges::any_of(task->placements,
                            [](const auto& offered) { return offered.empty(); }) ||
        std::ranges::any_of(task->ranges, [](Interval range) { return range.min > range.max; });
    if (hopeless || request.items.empty()) return made;
    const bool by_flow = has_unit_sizes(task->placements);
    if (by_flow)
        model.add_heuristic([task](Collector& collector, std::uint64_t) {
            return make_flow_search(collector, task);
        });
    if (by_flow && !task->pairs.empty())
        model.add_heuristic([task](Collector& collector, std::uint64_t) {
            return make_pair_bound(collector, task);
        });
    if (!by_flow || !task->pairs.empty())
        model.add_heuristic([task](Collector& collector, std::uint64_t seed) {
            return make_annealing(collector, seed, task);
        });
    return made;
}

}  // namespace bezzel::assign
