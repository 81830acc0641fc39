// One `assignment` constraint ties the places to the loads and the cost. It lets any item be left
// out and any load be anything; each rule that says otherwise is a constraint with its own name, so
// that an explanation can blame it.

#include <fmt/format.h>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/logic.hpp>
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

struct Variables {
    Vars place_of, loads;  // the last load is that of the items left out
    Var cost;
};

Variables add_variables(Model& model, const Request& request, const Placements& placements) {
    Variables made;
    std::vector<Value> possible(request.places.size() + 1);
    Interval cost{0, 0};
    for (int item = 0; item < request.size(); ++item) {
        std::vector<Value> places;
        for (const Placement& placement : placements[item]) {
            places.push_back(placement.place);
            possible[placement.place] += placement.size;
        }
        cost.min += std::ranges::min(placements[item], {}, &Placement::cost).cost;
        cost.max += std::ranges::max(placements[item], {}, &Placement::cost).cost;
        made.place_of.push_back(model.int_var(Domain::of(places), request.items[item]));
    }
    for (const Value most : possible) made.loads.push_back(model.int_var(0, most));
    made.cost = model.int_var(cost.min, cost.max);
    return made;
}

void add_rules(Model& model, const Request& request, const Variables& made) {
    for (int item = 0; item < request.size() && !request.unplaced_cost; ++item)
        model.add(made.place_of[item] != request.nowhere(), needs_a_place(request, item));
    for (std::size_t p = 0; p < request.places.size(); ++p) {
        const auto& [name, least, most] = request.places[p];
        if (least > 0)
            model.add(made.loads[p] >= least, name + " needs at least " + request.size_text(least));
        if (most)
            model.add(made.loads[p] <= *most, name + " takes at most " + request.size_text(*most));
    }
    for (const auto& [first, second, together] : request.pairs) {
        const Var a = made.place_of[first];
        const Var b = made.place_of[second];
        model.add(together ? a == b : a != b || a == request.nowhere(),
                  fmt::format("{} and {} must be {}", request.items[first], request.items[second],
                              together ? "together" : "apart"));
    }
}

}  // namespace

AssignModel make_model(const Request& request) {
    AssignModel made;
    Model& model = made.model;
    Placements placements = with_way_out(request);
    const Variables variables = add_variables(model, request, placements);
    const auto& [place_of, loads, cost] = variables;
    model.add(assignment(place_of, std::move(placements), loads, cost));
    add_rules(model, request, variables);
    made.place_of = place_of;
    made.total = request.maximize ? -cost : cost;
    model.set_objective({cost, request.maximize, {{1, cost}}});

    // Under a low limit on the cost, the bound rules out most placements at once.
    model.branch_on({cost}, VarOrder::input, ValueOrder::lower_half);
    model.branch_on(place_of, VarOrder::mrv);
    return made;
}

}  // namespace bezzel::assign
