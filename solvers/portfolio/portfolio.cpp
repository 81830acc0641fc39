#include <deque>
#include <future>

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/bounds/bound_search.hpp>
#include <bezzel/solvers/cores/core_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/lns/search.hpp>
#include <bezzel/solvers/local/search.hpp>
#include <bezzel/solvers/packing/search.hpp>
#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/portfolio/portfolio.hpp>
#include <bezzel/solvers/portfolio/setting_up.hpp>
#include <bezzel/solvers/portfolio/turns.hpp>
#include <bezzel/solvers/pricing/search.hpp>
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

/// The local search seldom helps with a schedule, and takes long to set up for a large one.
bool has_resources(const Model& model) {
    return std::ranges::any_of(model.constraints(), [](const Constraint& constraint) {
        return constraint->get_if<Resource>() != nullptr;
    });
}

/// What the threads have in common.
struct Shared {
    Collector& collector;
    int threads = thread_count(collector.options().threads);
    double setting_up = work_of_setting_up(collector.model());
    double descending = work_of_descending(collector.model());
    ClauseExchange exchange{};
    PricingSearches pricing{collector};
    SharedWiring wiring{collector};
};

/// The searches of one thread. Every thread has those that look for solutions, with its own seed.
/// Those that would only repeat each other go to one thread.
class Team {
public:
    Team(Shared& shared, int thread)
        : shared_(shared),
          collector_(shared.collector),
          thread_(thread),
          seed_(collector_.options().seed + 1000 * static_cast<std::uint64_t>(thread)),
          turns_(collector_) {
        if (is_free()) add_specialists();
    }

    Outcome run(std::uint64_t work) {
        const std::uint64_t end = *turns_.work() + work;
        while (!is_whole_ && *turns_.work() < end) {
            const Outcome outcome = turns_.run(1);
            if (outcome == Outcome::exhausted) return outcome;
            is_whole_ = outcome == Outcome::stopped || is_time_for_engines();
            if (is_whole_) add_general_searches();
        }
        return turns_.run(end - std::min(end, *turns_.work()));
    }

    [[nodiscard]] Stats stats() const { return turns_.stats(); }

private:
    [[nodiscard]] bool is_mixed() const { return collector_.options().solver == Solver::automatic; }
    [[nodiscard]] bool is_free() const { return is_mixed() && !collector_.options().fixed_search; }

    void add(const SearchFactory& make, double wait = 0) {
        turns_.add([this, make] { return make(collector_, seed_); }, wait);
    }

    /// Each of these reads a shape from the model, and passes at once if it finds none.
    void add_specialists() {
        for (const SearchFactory& make : collector_.model().heuristics()) add(make);
        add(make_schedule_search);
        add(local::make_tabu_search);
        add(make_packing_search);
        turns_.add([this] { return shared_.pricing.make(seed_); });
        if (starts_locally()) add_local_search(0);
    }

    /// The local search does not propagate, so it need not wait where that takes long.
    [[nodiscard]] bool starts_locally() const {
        return shared_.descending > 0 && !has_resources(collector_.model());
    }

    void add_local_search(double wait) {
        turns_.add([this] { return local::make_search(collector_, seed_, shared_.wiring.get()); },
                   wait);
    }

    /// The specialists may settle the model in less time than an engine takes to set up. The larger
    /// the model, the less an engine is likely to add, so the longer they go on alone if they gain.
    [[nodiscard]] bool is_time_for_engines() const {
        constexpr double large = 4e6;
        const double times = turns_.is_gaining() ? std::max(shared_.setting_up / large, 1.0) : 1;
        const double least = turns_.is_close() ? 20 : 1;  // the others set up some ten engines
        return static_cast<double>(*turns_.work()) >=
               std::max(times, least) * shared_.setting_up +
                   (starts_locally() ? shared_.descending : 0);
    }

    void add_general_searches() {
        // The larger the model, the less a learner is likely to prove.
        turns_.favour_those_so_far(std::min(shared_.setting_up / 50'000, 8.0));
        turns_.add_learner([this] {
            return std::make_unique<Learner>(collector_, thread_,
                                             shared_.threads > 1 ? &shared_.exchange : nullptr,
                                             LearnerSetup{.relaxation = thread_ % 2 == 0});
        });
        if (is_mixed() && thread_ == 0) {
            turns_.add([this] { return make_plain_search(collector_); }, wait(4, 300'000));
        }
        if (!is_free()) return;
        if (!starts_locally())
            add_local_search(wait(has_resources(collector_.model()) ? 16 : 0.25));
        if (collector_.optimising())
            turns_.add_improver([this] { return lns::make_search(collector_, seed_); }, wait(1));
        if (thread_ != shared_.threads - 1) return;
        turns_.add([this] { return make_core_search(collector_); }, wait(16));
        turns_.add([this] { return make_bound_search(collector_); }, wait(16, 15'000'000));
        turns_.add_learner([this] { return make_symmetry_search(collector_); }, wait(16));
    }

    /// Setting up more searches is wasted on a model that learning settles at once. So each waits
    /// some 30 ms, and the work of setting up an engine so many times over.
    [[nodiscard]] double wait(double times, double least = 1'000'000) const {
        return least + times * shared_.setting_up;
    }

    Shared& shared_;
    Collector& collector_;
    int thread_;
    std::uint64_t seed_;
    Turns turns_;
    bool is_whole_ = false;  // the general searches have joined
};

/// Hints for all variables that break no constraint are a solution before any search has begun.
void offer_hints(Collector& collector) {
    const Model& model = collector.model();
    if (model.hints().empty()) return;
    std::vector<Value> values(model.variable_count());
    for (int i = 0; i < model.variable_count(); ++i) {
        const auto [least, most] = model.bounds(model.var(i));
        values[i] = least == most ? least : most + 1;  // out of range until it is hinted
    }
    for (const auto& [x, value] : model.hints()) {
        if (!x.is_constant()) values[x.index()] = x.to_raw(value);
    }
    if (!model.violation(values)) collector.offer(values);
}

/// Whichever way one thread ends, an exception included, the others need not go on.
Outcome run_then_stop_all(Team& team, Collector& collector) {
    const std::unique_ptr<Collector, void (*)(Collector*)> stopper(&collector,
                                                                   [](Collector* c) { c->stop(); });
    return team.run(unlimited_work);
}

}  // namespace

Result run_portfolio(Collector& collector) {
    offer_hints(collector);
    Shared shared{collector};
    const int threads = shared.threads;
    std::deque<Team> teams;
    for (int thread = 0; thread < threads; ++thread) teams.emplace_back(shared, thread);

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
    for (const Team& team : teams) stats += team.stats();
    return collector.finish(exhausted, stats);
}

}  // namespace bezzel
