#include <bezzel/csp/graphs/graph.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// Looks for more variables that all differ than there are values. The cover could miss them.
bool has_too_large_a_clique(WorkingModel& work, const std::vector<Edge>& disequalities) {
    std::vector<std::pair<int, int>> edges;
    std::vector<int> degrees(work.variables.count());
    for (const auto& [a, b] : disequalities) {
        if (a.offset != 0) continue;
        edges.emplace_back(a.index(), b.index());
        ++degrees[a.index()];
        ++degrees[b.index()];
    }
    std::vector<Interval> parts;
    for (int i = 0; i < std::ssize(degrees); ++i) {
        if (degrees[i] == 0) continue;
        for (const Interval part : work.variables.domain(Var::numbered(i)).intervals())
            parts.push_back(part);
    }
    const Value values = Domain::of_intervals(std::move(parts)).size();
    if (edges.empty() || std::ranges::max(degrees) < values) return false;
    const std::int64_t budget = 500'000 + 10 * std::ssize(edges);
    const graphs::Graph graph(work.variables.count(), edges);
    return !large_clique(graph, static_cast<int>(values), budget).empty();
}

}  // namespace

void recognise_all_different(WorkingModel& work) {
    std::vector<Edge> edges;
    std::vector<const Row*> sources;
    for (const Row& row : work.rows) {
        if (row.relation != Relation::not_equal || !row.condition.is_none()) continue;
        if (const std::optional<Edge> edge = row.as_difference()) {
            edges.push_back(*edge);
            sources.push_back(&row);
        }
    }
    if (edges.empty()) return;
    if (work.purpose == Purpose::search && has_too_large_a_clique(work, edges))
        return work.variables.enforce(never);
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
    drop_done(work.rows, [&](const Row& row) {
        return edge < sources.size() && sources[edge] == &row && cover.covered[edge++];
    });
}

}  // namespace bezzel::presolve
