#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/opening.hpp>
#include <bezzel/solvers/portfolio/setting_up.hpp>
#include <bezzel/solvers/presolve/driver.hpp>

namespace bezzel {

namespace {

constexpr std::uint64_t work_per_place = 256;  // that the search for any solution may take

/// Over such a range one propagation can take very long, where presolve would see the end at once.
bool has_vast_variable(const Model& model) {
    for (int i = 0; i < model.variable_count(); ++i) {
        const Domain& domain = model.variable(i).domain;
        if (domain.max() - domain.min() > Domain::max_listed) return true;
    }
    return false;
}

/// In search of any solution: it goes down far more often than back, and may yet reach the bottom.
bool makes_headway(const DepthFirst& search, std::size_t places) {
    constexpr std::uint64_t nodes_per_failure = 8;
    const Stats stats = search.stats();
    return stats.failures * nodes_per_failure <= stats.nodes &&
           search.work() < work_per_place * places;
}

/// In search of the best: it follows the model's own order, and expects to finish within 0.2 s. On
/// a sum that counts for nothing, since the relaxation or the cores may be a hundred times as fast.
bool nears_a_proof(const DepthFirst& search, const Model& model) {
    constexpr double most_work = 6e6;
    return !model.phases().empty() && model.objective()->terms.size() == 1 &&
           static_cast<double>(search.work().value_or(0)) < search.explored() * most_work;
}

/// Each term of the objective at its cheap end, and all else at its least. If that breaks nothing,
/// as where there are no constraints to speak of, nothing can be better.
std::optional<Result> try_the_cheapest(Collector& collector) {
    const Model& model = collector.model();
    std::vector<Value> values(model.variable_count());
    const auto lower = [&](Var x) { values[x.index()] = x.to_raw(model.bounds(x).min); };
    for (int i = 0; i < model.variable_count(); ++i) lower(model.var(i));
    for (const auto& [coefficient, x] : model.objective()->terms) lower(coefficient < 0 ? -x : x);
    lower(model.objective()->cost);
    if (model.violation(values)) return std::nullopt;
    collector.offer(values);
    return collector.finish(false, {.solver = "store"});
}

}  // namespace

std::optional<Result> solve_if_easy(const Model& model, const Options& options,
                                    const SolutionCallback& callback) {
    if (!options.presolve || options.solver != Solver::automatic || !model.heuristics().empty())
        return std::nullopt;
    Collector collector(model, options, Goal::one, callback);
    const std::size_t places = presolve::places_in(model);
    if (model.objective()) {
        constexpr std::size_t largest = 1000;  // a search seldom proves a larger one so soon
        if (places > largest) return try_the_cheapest(collector);
        if (callback || options.on_progress) return std::nullopt;  // they would see it start again
    }
    if (places > presolve::most_places || has_vast_variable(model) ||
        work_of_descending(model) > static_cast<double>(work_per_place * places))
        return std::nullopt;

    constexpr std::uint64_t brief = 20'000;  // about what the other searches take to start
    DepthFirst search(collector);
    Outcome outcome = search.run(brief);
    while (outcome == Outcome::paused &&
           (model.objective() ? nears_a_proof(search, model) : makes_headway(search, places))) {
        outcome = search.run(brief);
    }
    const bool has_enough = collector.has_solution() && collector.deadline().passed();
    if (outcome != Outcome::exhausted && !has_enough) return std::nullopt;
    return collector.finish(outcome == Outcome::exhausted, search.stats());
}

}  // namespace bezzel
