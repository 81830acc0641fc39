#include <deque>
#include <future>

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/cores/core_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/local/neighbourhood_search.hpp>
#include <bezzel/solvers/local/search.hpp>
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

/// The model as the local searches read it. The first that needs it compiles it for all threads.
class SharedWiring {
public:
    explicit SharedWiring(const Collector& collector) : collector_(collector) {}

    /// Null if the model cannot be read so.
    std::shared_ptr<const local::Wiring> get() {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(is_made_, true)) return wiring_;
        if (auto graph = local::graph_of(collector_.model(), collector_.deadline()))
            wiring_ = std::make_shared<const local::Wiring>(std::move(graph));
        return wiring_;
    }

private:
    const Collector& collector_;
    std::mutex mutex_;
    bool is_made_ = false;
    std::shared_ptr<const local::Wiring> wiring_;
};

/// Says which searches run on which thread.
class LineUp {
public:
    LineUp(Collector& collector, int threads)
        : collector_(collector),
          model_(collector.model()),
          threads_(threads),
          wiring_(collector),
          setting_up_(20.0 * model_.variable_count()) {
        for (const Constraint& constraint : model_.constraints())
            setting_up_ += std::max(200.0, 20 * static_cast<double>(constraint->scope().size()));
    }

    /// Of two threads, the first leans towards proof and the second towards local search.
    void fill(Turns& turns, int thread) {
        const Options& options = collector_.options();
        const bool mixed = options.solver == Solver::automatic;
        if (mixed && !options.fixed_search) add_heuristics(turns, thread);
        turns.add(Turns::Role::main, [this, thread] {
            return std::make_unique<Learner>(collector_, thread,
                                             threads_ > 1 ? &exchange_ : nullptr,
                                             LearnerSetup{.relaxation = thread % 2 == 0});
        });
        if (mixed && thread == 0) {
            turns.add(
                Turns::Role::enumerator, [this] { return make_plain_search(collector_); },
                enumerator_waits + 4 * setting_up_);
        }
        if (!mixed || options.fixed_search || thread != threads_ - 1) return;
        turns.add(
            Turns::Role::enumerator, [this] { return make_core_search(collector_); }, wait(16));
        turns.add(
            Turns::Role::prover, [this] { return make_symmetry_search(collector_); }, wait(16));
    }

private:
    // Setting up more engines is wasted on a model that the main search settles at once.
    static constexpr double enumerator_waits = 300'000;
    static constexpr double others_wait = 1'000'000;

    /// The work of setting up an engine, so many times over. On a large model the local search
    /// comes first, since it needs no engine. A model's own heuristic gets a longer start.
    [[nodiscard]] double wait(double times) const {
        return (others_wait + times * setting_up_) * (model_.heuristics().empty() ? 1 : 32);
    }

    /// The local search seldom helps with a schedule, and takes long to set up for a large one.
    [[nodiscard]] bool has_resources() const {
        return std::ranges::any_of(model_.constraints(), [](const Constraint& constraint) {
            return constraint->get_if<Resource>() != nullptr;
        });
    }

    /// The searches that look for solutions and prove nothing.
    void add_heuristics(Turns& turns, int thread) {
        const std::uint64_t seed =
            collector_.options().seed + 1000 * static_cast<std::uint64_t>(thread);
        const auto add = [&](Turns::Role role, const SearchFactory& make, double head_start) {
            turns.add(
                role, [this, make, seed] { return make(collector_, seed); }, head_start);
        };
        for (const SearchFactory& make : model_.heuristics()) add(Turns::Role::specialist, make, 0);
        // The commands for schedules bring this very search as their heuristic.
        if (model_.heuristics().empty()) add(Turns::Role::specialist, make_schedule_search, 0);
        if (threads_ == 1 || thread > 0) {
            turns.add(
                Turns::Role::improver,
                [this, seed] { return local::make_search(collector_, seed, wiring_.get()); },
                wait(has_resources() ? 16 : 0.25));
        }
        if (!collector_.optimising()) return;
        add(Turns::Role::improver, make_neighbourhood_search,
            model_.groups().empty() ? wait(4) : others_wait + setting_up_);
    }

    Collector& collector_;
    const Model& model_;
    int threads_;
    ClauseExchange exchange_;
    SharedWiring wiring_;
    double setting_up_;  // about the work of making one engine
};

/// Whichever way one thread ends, an exception included, the others need not go on.
Outcome run_then_stop_all(Turns& turns, Collector& collector) {
    const std::unique_ptr<Collector, void (*)(Collector*)> stopper(&collector,
                                                                   [](Collector* c) { c->stop(); });
    return turns.run(unlimited_work);
}

}  // namespace

Result run_portfolio(Collector& collector) {
    const int threads = thread_count(collector.options().threads);
    LineUp line_up(collector, threads);
    std::deque<Turns> teams;
    for (int thread = 0; thread < threads; ++thread)
        line_up.fill(teams.emplace_back(collector), thread);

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
