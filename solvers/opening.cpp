#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/opening.hpp>
#include <bezzel/solvers/presolve/driver.hpp>

namespace bezzel {

namespace {

/// Over such a range one propagation can take very long, where presolve would see the end at once.
bool has_vast_variable(const Model& model) {
    for (int i = 0; i < model.variable_count(); ++i) {
        const Domain& domain = model.variable(i).domain;
        if (domain.max() - domain.min() > Domain::max_listed) return true;
    }
    return false;
}

/// It is going down far more often than back.
bool makes_headway(const Stats& stats) {
    constexpr std::uint64_t nodes_per_failure = 8;
    return stats.failures * nodes_per_failure <= stats.nodes;
}

}  // namespace

std::optional<Result> solve_if_easy(const Model& model, const Options& options,
                                    const SolutionCallback& callback) {
    if (!options.presolve || options.solver != Solver::automatic || !model.heuristics().empty())
        return std::nullopt;
    // Whoever watches an optimisation would see it start again.
    if (model.objective() && (callback || options.on_progress)) return std::nullopt;
    const std::size_t places = presolve::places_in(model);
    constexpr std::size_t largest_to_optimise = 1000;  // a larger one is seldom proved so soon
    if (places > (model.objective() ? largest_to_optimise : presolve::most_places) ||
        has_vast_variable(model))
        return std::nullopt;

    constexpr std::uint64_t brief = 20'000;        // about what the other searches take to start
    constexpr std::uint64_t work_per_place = 256;  // enough to go down once
    Collector collector(model, options, Goal::one, callback);
    DepthFirst search(collector);
    Outcome outcome = search.run(brief);
    while (outcome == Outcome::paused && !model.objective() && makes_headway(search.stats()) &&
           search.engine().work() < work_per_place * places) {
        outcome = search.run(brief);
    }
    const bool has_enough = collector.has_solution() && collector.deadline().passed();
    if (outcome != Outcome::exhausted && !has_enough) return std::nullopt;
    return collector.finish(outcome == Outcome::exhausted, search.stats());
}

}  // namespace bezzel
