// Who must not work with whom, and who must.

#include <set>

#include <bezzel/problems/io/lists.hpp>
#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace {

std::set<int> people_in(const Cell& cell, const State& state) {
    const auto is_known = [&](std::string_view name) {
        return state.people.find(name).has_value();
    };
    std::set<int> people;
    if (cell.says_nothing() && !is_known(cell.text())) return people;
    for (const std::string_view name : io::split_by_known(cell, is_known, state.reading))
        people.insert(state.people.at(name, cell.location()));
    return people;
}

std::set<int> others_in(const Cell& cell, int own, const State& state) {
    std::set<int> others = people_in(cell, state);
    if (others.contains(own))
        cell.fail(io::in_quotes(state.people[own]) + " is this row's own name");
    return others;
}

}  // namespace

/// A pair that is named twice has the stronger of its weights.
void read_ties(std::span<const Cell> never_with, std::span<const Cell> always_with, State& state) {
    std::map<std::pair<int, int>, Weight> apart;
    const auto keep_apart = [&](int a, int b, Weight weight) {
        Weight& known = apart[{std::min(a, b), std::max(a, b)}];
        known = known == hard || weight == hard ? hard : std::max(known, weight);
    };
    for (int own = 0; own < state.ward.size(); ++own) {
        for (const int other : others_in(never_with[own], own, state))
            keep_apart(own, other, state.weight(Kind::never_with));
        const std::set<int> others = others_in(always_with[own], own, state);
        if (!others.empty())
            state.ward.ties.push_back({Kind::always_with,
                                       own,
                                       {others.begin(), others.end()},
                                       state.weight(Kind::always_with)});
    }
    for (const auto& [names, weight_cell] : state.groups) {
        const std::set<int> group = people_in(names, state);
        if (group.size() < 2) names.fail("name two people or more, such as 'Ana, Bo'");
        const Weight weight = weight_in(weight_cell, state.weight(Kind::never_with));
        for (auto a = group.begin(); a != group.end(); ++a) {
            for (auto b = group.begin(); b != a; ++b) keep_apart(*a, *b, weight);
        }
    }
    for (const auto& [pair, weight] : apart)
        state.ward.ties.push_back({Kind::never_with, pair.first, {pair.second}, weight});
}

}  // namespace bezzel::roster::sheets
