#include <map>
#include <optional>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/minizinc/cliques.hpp>
#include <bezzel/minizinc/recognise.hpp>
#include <bezzel/minizinc/usage.hpp>

namespace bezzel::flatzinc {

namespace {

/// A row of the form `x + c ~ y`, as the views `x + c` and `y`.
std::optional<Edge> as_difference(const Row& row) {
    if (!row.is_unit_pair()) return std::nullopt;
    Var x = upright(row.terms[0]).var;
    Var y = upright(row.terms[1]).var;
    if (x.is_negated()) std::swap(x, y);
    const Wide shift = Wide{x.offset} + y.offset - row.bound;
    constexpr Value far = max_value >> 20;  // cliques add up a few of these
    if (x.is_negated() || !y.is_negated() || x.is_constant() || y.is_constant() ||
        x.index() == y.index() || shift > far || shift < -far) {
        return std::nullopt;
    }
    return Edge{plain(x) + static_cast<Value>(shift), plain(y)};
}

/// The compulsory tasks of fixed length on a machine, each as the view of its end.
Vars task_ends(const Global& machine) {
    Vars ends;
    for (std::size_t i = 0; i < machine.lists[0].size(); ++i) {
        const Var start = machine.lists[0][i];
        const Var duration = machine.lists[1][i];
        if (start.offset == 0 && duration.is_constant() && machine.lists[2][i].same_as(1)) {
            ends.push_back(start + duration.offset);
        }
    }
    return ends;
}

Global machine_of(const Vars& ends) {
    Lists lists(3);
    for (const Var end : ends) {
        lists[0].push_back(plain(end));
        lists[1].emplace_back(end.offset);
        lists[2].emplace_back(1);
    }
    return {std::move(lists), [](const Lists& v) { return no_overlap(tasks_of(v)); },
            Global::Kind::machine};
}

}  // namespace

void recognise_all_different(Draft& draft) {
    std::vector<Edge> edges;
    std::vector<const Row*> sources;
    for (const Row& row : draft.rows) {
        if (row.relation != Relation::not_equal || !row.condition.is_none()) continue;
        if (const auto edge = as_difference(row)) {
            edges.push_back(*edge);
            sources.push_back(&row);
        }
    }
    std::vector<Vars> known;
    for (const Global& global : draft.globals) {
        if (global.kind == Global::Kind::all_different) known.push_back(global.lists[0]);
    }
    CliqueCover cover = cover_with_cliques(edges, known, {.sliding = true, .overlapping = true});
    for (Vars& clique : cover.cliques) {
        std::ranges::sort(clique, {}, &Var::side);
        draft.globals.push_back({{std::move(clique)},
                                 [](const Lists& v) { return all_different(v[0]); },
                                 Global::Kind::all_different});
    }
    std::size_t edge = 0;
    drop_done(draft.rows, [&](const Row& row) {
        return edge < sources.size() && sources[edge] == &row && cover.covered[edge++];
    });
}

void recognise_machines(Draft& draft) {
    const Usage usage(draft);
    std::vector<const Row*> first_of(draft.variables.count());  // by Boolean
    std::vector<int> edge_of(draft.variables.count(), -1);
    std::vector<Edge> edges;
    for (const Row& row : draft.rows) {
        const Atom order = row.condition.atom;
        if (row.relation != Relation::at_most || row.condition.exact) continue;
        if (!draft.variables.is_boolean(plain(order))) continue;
        if (usage.wanting(order) != 1 || usage.wanting(!order) != 1) continue;
        const std::optional<Edge> one = as_difference(row);
        const Row* first = one ? std::exchange(first_of[order.index()], &row) : nullptr;
        if (first == nullptr) continue;
        const std::optional<Edge> other = as_difference(*first);
        if (!other || one->a.side != other->b.side || one->b.side != other->a.side) continue;
        if (one->a.offset <= 0 || other->a.offset <= 0) continue;
        edge_of[order.index()] = static_cast<int>(edges.size());
        edges.push_back({one->a, other->a});
    }
    std::vector<Vars> known;
    for (const Global& global : draft.globals) {
        if (global.kind == Global::Kind::machine) known.push_back(task_ends(global));
    }
    const CliqueCover cover = cover_with_cliques(edges, known, {});
    for (const Vars& clique : cover.cliques) draft.globals.push_back(machine_of(clique));
    drop_done(draft.rows, [&](const Row& row) {
        const int edge = edge_of[row.condition.atom.index()];
        return edge >= 0 && cover.covered[edge];
    });
}

void recognise_cardinality(Draft& draft) {
    using Spelling = std::vector<std::pair<int, Value>>;
    std::map<Spelling, std::map<Value, Global*>> counts_of;
    for (Global& global : draft.globals) {
        if (global.kind != Global::Kind::count || !global.lists[1][0].is_constant()) continue;
        Spelling list;
        for (const Var x : global.lists[2]) list.emplace_back(x.side, x.offset);
        counts_of[std::move(list)].emplace(global.lists[1][0].offset, &global);
    }
    for (const auto& [list, counts] : counts_of) {
        if (counts.size() < 2) continue;
        Global& first = *counts.begin()->second;
        Lists lists{{}, first.lists[2]};
        std::vector<Value> values;
        for (const auto& [value, count] : counts) {
            lists[0].push_back(count->lists[0][0]);
            values.push_back(value);
            count->lists.clear();
        }
        first = {std::move(lists),
                 [values](const Lists& v) { return global_cardinality(v[1], values, v[0]); }};
    }
    std::erase_if(draft.globals, [](const Global& global) { return global.lists.empty(); });
}

}  // namespace bezzel::flatzinc
