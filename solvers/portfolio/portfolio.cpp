#include <deque>
#include <future>

#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/cores/core_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/local/neighbourhood_search.hpp>
#include <bezzel/solvers/local/weighting.hpp>
#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/portfolio/portfolio.hpp>
#include <bezzel/solvers/portfolio/turns.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/symmetry/search.hpp>

namespace bezzel {

namespace {

std::unique_ptr<Search> make_plain_search(Collector& collector) {
    if (BitMatrix matrix = bit_matrix_if_it_pays(collector))
        return std::make_unique<BitMatrixSearch>(collector, std::move(matrix));
    return std::make_unique<DepthFirst>(collector, VarOrder::dom_wdeg);
}

/// The searches that look for solutions and prove nothing.
void add_heuristics(Turns& turns, Collector& collector, std::uint64_t seed, double wait) {
    const Model& model = collector.model();
    const auto add = [&](Turns::Role role, const SearchFactory& make, double head_start) {
        turns.add(
            role, [&collector, make, seed] { return make(collector, seed); }, head_start);
    };
    for (const SearchFactory& make : model.heuristics()) add(Turns::Role::specialist, make, 0);
    // A model's own heuristic knows better, unless the model says what to make neighbourhoods of.
    if (model.heuristics().empty()) {
        add(Turns::Role::specialist, make_schedule_search, 0);
        add(Turns::Role::improver, make_weighting_search, wait);
    }
    if (collector.optimising() && (model.heuristics().empty() || !model.groups().empty()))
        add(Turns::Role::improver, make_neighbourhood_search, wait);
}

void line_up(Turns& turns, Collector& collector, int thread, int threads,
             ClauseExchange& exchange) {
    // Setting up more engines is wasted on a model that the main search settles at once.
    constexpr double enumerator_waits = 300'000;
    constexpr double improvers_wait = 1'000'000;
    double setting_up = 20.0 * collector.model().variable_count();
    for (const Constraint& constraint : collector.model().constraints())
        setting_up += std::max(200.0, 20 * static_cast<double>(constraint->scope().size()));

    const Options& options = collector.options();
    const bool mixed = options.solver == Solver::automatic;
    if (mixed && !options.fixed_search) {
        const std::uint64_t seed = options.seed + 1000 * static_cast<std::uint64_t>(thread);
        add_heuristics(turns, collector, seed, improvers_wait + setting_up);
    }
    turns.add(Turns::Role::main, [&, thread, threads] {
        return std::make_unique<Learner>(collector, thread, threads > 1 ? &exchange : nullptr);
    });
    if (mixed && thread == 0) {
        turns.add(
            Turns::Role::enumerator, [&] { return make_plain_search(collector); },
            enumerator_waits + setting_up);
    }
    if (mixed && !options.fixed_search && thread == threads - 1 &&
        collector.model().heuristics().empty()) {
        const double wait = improvers_wait + 2 * setting_up;
        turns.add(
            Turns::Role::enumerator, [&] { return make_core_search(collector); }, wait);
        turns.add(
            Turns::Role::prover, [&] { return make_symmetry_search(collector); }, wait);
    }
}

/// Whichever way one thread ends, an exception included, the others need not go on.
Outcome run_then_stop_all(Turns& turns, Collector& collector) {
    const std::unique_ptr<Collector, void (*)(Collector*)> stopper(&collector,
                                                                   [](Collector* c) { c->stop(); });
    return turns.run(unlimited_work);
}

}  // namespace

Result run_portfolio(Collector& collector) {
    const int threads = thread_count(collector.options().threads);
    ClauseExchange exchange;
    std::deque<Turns> teams;
    for (int thread = 0; thread < threads; ++thread)
        line_up(teams.emplace_back(collector), collector, thread, threads, exchange);

    constexpr std::uint64_t work_before_threads = 200'000;  // an easy model needs none
    const Outcome opening = teams[0].run(work_before_threads);
    bool exhausted = opening == Outcome::exhausted;
    if (opening == Outcome::paused) {
        std::vector<std::future<Outcome>> others;
        for (int thread = 1; thread < threads; ++thread) {
            others.push_back(std::async(std::launch::async, run_then_stop_all,
                                        std::ref(teams[thread]), std::ref(collector)));
        }
        exhausted = run_then_stop_all(teams[0], collector) == Outcome::exhausted;
        for (auto& other : others) exhausted = other.get() == Outcome::exhausted || exhausted;
    }
    Stats stats;
    for (const Turns& team : teams) stats += team.stats();
    return collector.finish(exhausted, stats);
}

}  // namespace bezzel
