#include <bezzel/csp/graphs/graph.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

std::optional<Edge> as_disequality(const Row& row) {
    if (row.relation != Relation::not_equal || !row.condition.is_none()) return std::nullopt;
    return row.as_difference();
}

}  // namespace

void refute_by_clique(WorkingModel& work) {
    std::vector<std::pair<int, int>> edges;
    std::vector<int> degrees(work.variables.count());
    for (const Row& row : work.rows) {
        const std::optional<Edge> edge = as_disequality(row);
        if (!edge || edge->a.offset != 0) continue;
        edges.emplace_back(edge->a.index(), edge->b.index());
        ++degrees[edge->a.index()];
        ++degrees[edge->b.index()];
    }
    std::vector<Interval> parts;
    for (int i = 0; i < std::ssize(degrees); ++i) {
        if (degrees[i] == 0) continue;
        for (const Interval part : work.variables.domain(Var::numbered(i)).intervals())
            parts.push_back(part);
    }
    const Value values = Domain::of_intervals(std::move(parts)).size();
    if (edges.empty() || std::ranges::max(degrees) < values) return;
    const std::int64_t budget = 100'000 + 100 * std::ssize(edges);
    const graphs::Graph graph(work.variables.count(), edges);
    if (!large_clique(graph, static_cast<int>(values), budget).empty())
        work.variables.enforce(never);
}

void recognise_all_different(WorkingModel& work) {
    std::vector<Edge> edges;
    for (const Row& row : work.rows) {
        if (const std::optional<Edge> edge = as_disequality(row)) edges.push_back(*edge);
    }
    if (edges.empty()) return;
    std::vector<Vars> known;
    for (const Global& global : work.globals) {
        const std::span<const Var> vars = different_variables(*global.constraint);
        if (!vars.empty()) known.push_back(copy_of(vars));
    }
    CliqueCover cover = cover_with_cliques(edges, known, {.sliding = true, .overlapping = true});
    for (Vars& clique : cover.cliques) {
        std::ranges::sort(clique, {}, &Var::side);
        work.globals.push_back({all_different(std::move(clique))});
    }
    std::size_t edge = 0;
    drop_done(work.rows,
              [&](const Row& row) { return as_disequality(row) && cover.covered[edge++]; });
}

}  // namespace bezzel::presolve
