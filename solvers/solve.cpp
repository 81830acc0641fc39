#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/components.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/lexicographic.hpp>
#include <bezzel/solvers/opening.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/portfolio/listing.hpp>
#include <bezzel/solvers/portfolio/portfolio.hpp>
#include <bezzel/solvers/presolve/driver.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

namespace bezzel {

namespace {

Result finish(Collector& collector, Search& search) {
    const Outcome outcome = search.run(unlimited_work);
    return collector.finish(outcome == Outcome::exhausted, search.stats());
}

template <class Kind, class... Args>
Result run_to_the_end(Collector& collector, const Args&... args) {
    Kind search(collector, args...);
    return finish(collector, search);
}

Result solve_in_full(const Model& model, Goal goal, const Options& options,
                     const SolutionCallback& callback) {
    const auto again = [goal](const Model& smaller, const Options& rest,
                              const SolutionCallback& relay) {
        return solve(smaller, goal, rest, relay);
    };
    if (auto result = presolve::solve_if_it_pays(model, goal, options, callback, again))
        return *std::move(result);

    Collector collector(model, options, goal, callback);
    const bool chooses = goal != Goal::one && options.solver == Solver::automatic;
    std::optional<DepthFirst> plain;  // its engine serves the look for components too
    if (chooses && goal == Goal::count && !options.limit && !model.projection()) {
        if (auto result = count_by_components(collector, plain.emplace(collector).engine()))
            return *std::move(result);
    }
    if (auto result = solve_on_threads(model, goal, options, callback)) return *std::move(result);
    if (!chooses) return solve(collector);
    if (const BitMatrix matrix = bit_matrix_if_it_pays(collector))
        return run_to_the_end<BitMatrixSearch>(collector, matrix);
    if (goal == Goal::all) return list_in_turns(collector, callback);
    return finish(collector, plain ? *plain : plain.emplace(collector));
}

}  // namespace

Result solve(const Model& model, Goal goal, const Options& options, SolutionCallback callback) {
    if (goal == Goal::one && !model.later_objectives().empty())
        return solve_lexicographic(model, options, callback);
    if (options.has_hooks() || textbook::is_textbook(options.solver))
        return textbook::solve(model, goal, options, std::move(callback));
    if (goal != Goal::one) return solve_in_full(model, goal, options, callback);

    const Deadline clock(options.time_limit);
    if (auto result = solve_if_easy(model, options, callback)) return *std::move(result);
    Options rest = options;
    rest.time_limit = clock.remaining();
    Result result = solve_in_full(model, goal, rest, callback);
    if (result.status == Status::unknown && options.solver == Solver::automatic &&
        !model.hints().empty()) {
        // Presolve that was cut short may have lost the hints, which the portfolio offers at once.
        rest.time_limit = 0;
        Collector collector(model, rest, goal, callback);
        Result hinted = run_portfolio(collector);
        if (hinted.solution) {
            hinted.stats += result.stats;
            result = std::move(hinted);
        }
    }
    result.stats.seconds = clock.elapsed();
    return result;
}

Result solve(Collector& collector) {
    const Goal goal = collector.goal();
    switch (collector.options().solver) {
        case Solver::automatic:
            if (goal == Goal::one) return run_portfolio(collector);
            [[fallthrough]];
        case Solver::csp:
            if (const BitMatrix matrix = bit_matrix_if_it_pays(collector)) {
                return run_to_the_end<BitMatrixSearch>(collector, matrix);
            }
            [[fallthrough]];
        case Solver::store: return run_to_the_end<DepthFirst>(collector);
        case Solver::bit_matrix:
            return run_to_the_end<BitMatrixSearch>(collector, compile_bit_matrix(collector));
        case Solver::learn:
            return goal == Goal::one ? run_portfolio(collector)
                                     : run_to_the_end<Learner>(collector);
        default: throw Error("the textbook solvers cannot share their search with others");
    }
}

Result solve(const Model& model, const Options& options) {
    return solve(model, Goal::one, options);
}

Result solve_all(const Model& model, const Options& options, SolutionCallback callback) {
    return solve(model, Goal::all, options, std::move(callback));
}

Result solve_all(const Model& model, SolutionCallback callback) {
    return solve_all(model, {}, std::move(callback));
}

Result count_solutions(const Model& model, const Options& options) {
    return solve(model, Goal::count, options);
}

}  // namespace bezzel
