// Every solver on models that mix all constraints: against enumeration where they are small, and
// against the hidden solution and each other where they are not.

#include <numeric>

#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/lns/search.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/parallel/shard.hpp>
#include <bezzel/solvers/structure/elimination.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

#include "cross/planted_model.hpp"
#include "cross/rounds.hpp"
#include "support/scratch.hpp"

namespace bezzel::testing {
namespace {

using Assignments = std::set<Assignment>;

Options drawn_options(Solver solver, Random& random) {
    Options options{.solver = solver,
                    .inference = static_cast<Inference>(random.below(3)),
                    .threads = 1 + random.below(4),
                    .seed = random.next(),
                    .fixed_search = random.below(5) == 0};
    if (random.below(3) == 0) options.order = static_cast<VarOrder>(random.below(11));
    if (random.below(3) == 0) options.values = static_cast<ValueOrder>(random.below(9));
    if (random.below(2) == 0) options.clause_memory = 20'000;
    return options;
}

Assignment projected(const Model& model, Tuple values) {
    if (!model.projection()) return {values.begin(), values.end()};
    Assignment part;
    for (const Var x : *model.projection()) part.push_back(x.from_raw(values[x.index()]));
    return part;
}

Assignments listed(const Model& model, const Options& options) {
    Assignments found;
    const Result result = solve_all(model, options, [&](const Solution& solution) {
        EXPECT_TRUE(found.insert(projected(model, solution.values())).second) << "listed twice";
    });
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_TRUE(result.count == found.size());
    return found;
}

/// Puts all three questions to one solver.
void expect_true_answers(const PlantedModel& planted, const Assignments& solutions,
                         const Options& options) {
    SCOPED_TRACE("solver " + std::to_string(static_cast<int>(options.solver)));
    const Model& model = planted.model;
    Assignments expected;
    std::set<Value> scores;
    for (const Assignment& values : solutions) {
        expected.insert(projected(model, values));
        scores.insert(planted.score(values));
    }
    EXPECT_EQ(listed(model, options), expected);
    EXPECT_EQ(static_cast<std::size_t>(count_solutions(model, options).count), expected.size());

    const Result result = solve(model, options);
    if (solutions.empty()) {
        EXPECT_EQ(result.status, Status::unsatisfiable);
    } else if (model.objective()) {
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.objective, planted.maximizes() ? *scores.rbegin() : *scores.begin());
    } else {
        EXPECT_EQ(result.status, Status::solved);
    }
}

/// These two may give up, but what they do say must be true.
void expect_no_false_claim(const Model& model, const Assignments& solutions, Random& random) {
    for (const Solver solver : {Solver::ac3, Solver::min_conflicts}) {
        Options options = drawn_options(solver, random);
        options.time_limit = 0.005;
        const Result result = solve(model, options);
        EXPECT_TRUE(result.status != Status::unsatisfiable || solutions.empty());
        if (!result.solution) continue;
        const Tuple values = result.solution->values();
        EXPECT_TRUE(solutions.contains({values.begin(), values.end()}));
        if (result.status != Status::optimal) continue;
        EXPECT_EQ(result.objective, solve(model).objective);
    }
    const auto domains = arc_consistent_domains(model, {.time_limit = 0.005});
    for (const Assignment& values : solutions) {
        ASSERT_TRUE(domains.has_value());
        for (std::size_t x = 0; x < values.size(); ++x)
            ASSERT_TRUE((*domains)[x].contains(values[x]));
    }
}

/// The automatic solver would often let a search answer in its place.
void expect_count_by_elimination(const Model& model, std::size_t expected) {
    Engine engine(model);
    if (!engine.propagate()) return;
    Component whole{.constraints = std::vector<std::size_t>(model.constraints().size())};
    std::iota(whole.constraints.begin(), whole.constraints.end(), 0);
    for (int x = 0; x < model.variable_count(); ++x) {
        if (!engine.store().fixed(model.var(x))) whole.vars.push_back(x);
    }
    const auto plan = plan_elimination(model, engine.store(), whole);
    if (!plan || plan->cells > 1e6) return;
    EXPECT_TRUE(count_by_elimination(model, engine.store(), whole, *plan, Deadline()) == expected);
}

/// Each shard is stopped after a few units, and resumed from its checkpoint by a job cut afresh.
Count count_in_pieces(const Model& model, const Options& options, Random& random) {
    const int parts = 2 + random.below(60);
    const int shards = 1 + random.below(3);
    Count total = 0;
    for (int index = 1; index <= shards; ++index) {
        const test::Scratch folder;
        const auto run = [&](double share) {
            ModelJob job(model, options);
            EXPECT_TRUE(job.cut(parts));
            std::stop_source stop;
            const auto watch = [&](double done) { return done > share && stop.request_stop(); };
            return run_units(Shard(job, index, shards),
                             {1 + random.below(4), Deadline(no_time_limit, stop.get_token()), watch,
                              folder.path("checkpoint")});
        };
        run(random.below(10) / 10.0);
        total += run(2).value();
    }
    return total;
}

void tighten_until_few_solutions(PlantedModel& planted, std::uint64_t few) {
    const int step = static_cast<int>(planted.vars.size()) / 4;
    while (count_solutions(planted.model, {.solver = Solver::learn, .limit = few}).count == few)
        planted.tighten(step);
}

void add_extras(PlantedModel& planted, Random& random) {
    planted.advise();
    if (random.below(3) > 0) planted.aim();
    if (random.below(3) == 0)
        planted.model.project_on({-planted.vars[3], planted.vars[1] + 1, planted.vars.back(), 7});
}

TEST(MixedModels, EverySolverAgreesWithEnumeration) {
    for_seeds(36, [](std::uint64_t seed) {
        Random random(seed);
        PlantedModel planted(seed, 5, random.between(3, 5));
        tighten_until_few_solutions(planted, 40);
        if (random.below(3) == 0) planted.contradict();
        add_extras(planted, random);
        const Assignments solutions = enumerate(planted.model);
        for (const Solver solver : {Solver::automatic, Solver::csp, Solver::store, Solver::learn})
            expect_true_answers(planted, solutions, drawn_options(solver, random));
        // These would take an age if they decided the objective's variables before the others.
        constexpr std::array textbook{Solver::bt, Solver::bj,  Solver::cbj,
                                      Solver::fc, Solver::mac, Solver::tree};
        Options options = drawn_options(textbook[seed % textbook.size()], random);
        if (planted.model.objective()) options.order = VarOrder::input;
        if (options.solver != Solver::tree || !planted.model.objective())
            expect_true_answers(planted, solutions, options);
        expect_no_false_claim(planted.model, solutions, random);
        expect_count_by_elimination(planted.model, solutions.size());
    });
}

TEST(MixedModels, EverySolverAgreesOnNetworksOfPairs) {
    for_seeds(12, [](std::uint64_t seed) {
        Random random(seed);
        PlantedModel planted(seed, 4 + random.below(5), random.between(2, 4));
        planted.pair_up(static_cast<int>(planted.vars.size()) / 2);
        while (count_solutions(planted.model, {.limit = 300}).count == 300) planted.pair_up(1);
        if (random.below(5) == 0) planted.model.add(planted.vars[0] == planted.vars[1] + 1);
        if (random.below(4) == 0) planted.model.project_on({planted.vars[2], -planted.vars[0]});
        const Model& model = planted.model;
        const Assignments solutions = enumerate(model);
        for (const Solver solver : {Solver::automatic, Solver::store, Solver::learn, Solver::bt,
                                    Solver::bj, Solver::cbj, Solver::fc, Solver::mac, Solver::tree})
            expect_true_answers(planted, solutions, drawn_options(solver, random));
        expect_no_false_claim(model, solutions, random);
        expect_count_by_elimination(model, solutions.size());

        Options compiled = drawn_options(Solver::bit_matrix, random);
        compiled.inference = static_cast<Inference>(random.below(2));
        compiled.order = static_cast<VarOrder>(random.below(5));
        compiled.values = static_cast<ValueOrder>(random.below(3));
        expect_true_answers(planted, solutions, compiled);
        EXPECT_TRUE(count_in_pieces(model, compiled, random) == count_solutions(model).count);
    });
}

TEST(MixedModels, TheSolversListTheSameSolutions) {
    for_seeds(6, [](std::uint64_t seed) {
        Random random(seed);
        PlantedModel planted(seed, 10 + random.below(8), random.between(4, 8));
        planted.entangle(random.below(40));
        tighten_until_few_solutions(planted, 60);
        const Assignments before = listed(planted.model, {.solver = Solver::learn});
        EXPECT_TRUE(before.contains(planted.hidden));
        if (random.below(3) == 0) planted.contradict();
        if (random.below(2) == 0) planted.aim();
        const Assignments solutions = listed(planted.model, {.solver = Solver::learn});
        for (const Solver solver : {Solver::automatic, Solver::learn}) {
            Options options = drawn_options(solver, random);
            options.order = solver == Solver::learn ? VarOrder::automatic : VarOrder::dom_wdeg;
            expect_true_answers(planted, solutions, options);
        }
    });
}

TEST(MixedModels, ThePartsOfAJobAddUpToTheWhole) {
    for_seeds(15, [](std::uint64_t seed) {
        Random random(seed);
        PlantedModel planted(seed, 8, random.between(3, 6));
        tighten_until_few_solutions(planted, 200);
        add_extras(planted, random);
        const Result whole = count_solutions(planted.model, {.solver = Solver::learn});
        const Options options = drawn_options(Solver::csp, random);
        EXPECT_TRUE(count_in_pieces(planted.model, options, random) == whole.count);
    });
}

/// A propagation that is cut short must not pass for one that has failed.
TEST(MixedModels, ASearchThatIsStoppedClaimsNothingFalse) {
    for_seeds(8, [](std::uint64_t seed) {
        Random random(seed);
        PlantedModel planted(seed, 12, random.between(4, 7));
        tighten_until_few_solutions(planted, 100);
        planted.aim();
        const Model& model = planted.model;
        const Count total = count_solutions(model, {.solver = Solver::learn}).count;
        const Result best = solve(model);
        constexpr std::array solvers{Solver::automatic, Solver::csp, Solver::learn, Solver::mac};
        for (int step = 0; step < 12; ++step) {
            Options options = drawn_options(solvers[(seed + step) % solvers.size()], random);
            options.time_limit = best.stats.seconds * step / 10;
            const Result counted = count_solutions(model, options);
            EXPECT_TRUE(counted.status == Status::unknown || counted.count == total);
            const Result found = solve(model, options);
            EXPECT_NE(found.status, Status::unsatisfiable);
            EXPECT_TRUE(found.status != Status::optimal || found.objective == best.objective);
            EXPECT_NE(explain(model, options).status, Status::unsatisfiable);
        }
    });
}

TEST(MixedModels, AnExplanationClashesAndIsMinimal) {
    for_seeds(10, [](std::uint64_t seed) {
        PlantedModel planted(seed, 7, 4);
        tighten_until_few_solutions(planted, 20);
        while (solve(planted.model).solution) planted.contradict();
        Model named = planted.model.restricted([](std::size_t) { return false; });
        for (const Constraint& constraint : planted.model.constraints())
            named.add(constraint, std::to_string(named.constraints().size()));
        const Explanation why = explain(named);
        ASSERT_TRUE(why.status == Status::unsatisfiable && why.minimal);
        const auto status_without = [&](const std::string& dropped) {
            const Model part = named.restricted([&](std::size_t i) {
                const std::string name = std::to_string(i);
                return name != dropped && std::ranges::count(why.conflict, name) == 1;
            });
            return solve(part, {.solver = Solver::store}).status;
        };
        EXPECT_EQ(status_without(""), Status::unsatisfiable);
        for (const std::string& name : why.conflict)
            EXPECT_EQ(status_without(name), Status::solved) << name;
    });
}

/// Two learners that share clauses and a neighbourhood search, in turns on one thread, so that a
/// seed always gives the same run.
Result search_in_turns(const Model& model, const Options& options, int turns) {
    Collector collector(model, options, Goal::one);
    ClauseExchange exchange;
    std::vector<std::unique_ptr<Search>> team;
    team.push_back(std::make_unique<Learner>(collector, 0, &exchange));
    team.push_back(lns::make_search(collector, options.seed));
    team.push_back(std::make_unique<Learner>(collector, 1, &exchange));
    bool exhausted = false;
    std::vector<Outcome> outcomes(team.size(), Outcome::paused);
    for (int turn = 0; turn < turns && !exhausted; ++turn) {
        const std::size_t i = turn % team.size();
        if (outcomes[i] == Outcome::paused) outcomes[i] = team[i]->run(20'000);
        exhausted = outcomes[i] == Outcome::exhausted;
    }
    Stats stats;
    for (const auto& search : team) stats += search->stats();
    return collector.finish(exhausted, stats);
}

/// Whether or not they finish, no search may prove a bound that any known solution beats.
TEST(MixedModels, NoSolutionBeatsAProvedBound) {
    std::uint64_t conflicts = 0;
    for_seeds(4, [&](std::uint64_t seed) {
        Random random(seed);
        constexpr std::array<Value, 4> widths{6, 10, 90, 5000};
        const int variables = 30 + random.below(50);
        PlantedModel planted(seed, variables, widths[seed % widths.size()]);
        for (int left = 1 + random.below(3); left > 0; --left) planted.tighten(variables / 4);
        planted.entangle(variables * random.below(4));
        planted.advise();
        planted.aim();
        std::vector<Result> results{
            search_in_turns(planted.model, drawn_options(Solver::automatic, random), 90)};
        conflicts += results[0].stats.failures;
        for (const Solver solver : {Solver::automatic, Solver::learn, Solver::store}) {
            Options options = drawn_options(solver, random);
            options.time_limit = 0.03;
            results.push_back(solve(planted.model, options));
        }
        const Value sign = planted.maximizes() ? -1 : 1;
        Value least = sign * planted.score(planted.hidden);
        for (const Result& result : results) {
            if (!result.solution) continue;
            EXPECT_EQ(result.objective, planted.score(result.solution->values()));
            least = std::min(least, sign * planted.score(result.solution->values()));
        }
        for (const Result& result : results) {
            EXPECT_NE(result.status, Status::unsatisfiable) << result.stats.solver;
            EXPECT_LE(sign * result.bound.value_or(sign * least), least) << result.stats.solver;
        }
    });
    RecordProperty("conflicts", std::to_string(conflicts));
    EXPECT_GT(conflicts, 200U) << "the models are too easy to test learning";
}

}  // namespace
}  // namespace bezzel::testing
