// Moves a second of the two local searches, each alone on a few random models.
//
//     local_moves [SECONDS]

#include <fmt/core.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/local/search.hpp>

using namespace bezzel;

namespace {

void knapsack(Model& model, Random& random) {
    constexpr int items = 250;
    const BoolVars taken = model.bool_vars(items);
    const auto weighted = [&] {
        return sum(items, [&](int i) { return random.between(1, 1000) * taken[i]; });
    };
    for (int limit = 0; limit < 10; ++limit) model.add(weighted() <= 125 * items);
    model.maximize(weighted());
}

void agents(Model& model, Random& random) {
    constexpr int jobs = 200, count = 10;
    const Vars agent_of = model.int_vars(jobs, 0, count - 1);
    Expr cost;
    for (int agent = 0; agent < count; ++agent) {
        Expr load;
        for (const Var x : agent_of) {
            const Value size = random.between(1, 100);
            load += size * Expr(x == agent);
            cost += (111 - size + random.between(-10, 10)) * Expr(x == agent);
        }
        model.add(load <= 40 * jobs / count);
    }
    model.minimize(cost);
}

/// No class has two lessons at once, and few have one with a free period on both sides.
void timetable(Model& model, Random& random) {
    constexpr int lessons = 300, periods = 25;
    const Vars period = model.int_vars(lessons, 0, periods - 1);
    Expr cost;
    for (int group = 0; group < 50; ++group) {
        const Vars own = make_vars(15, [&](int i) { return period[20 * i + random.below(20)]; });
        model.add(all_different(own));
        for (int p = 0; p < periods; ++p)
            cost += max(count(own, p) - count(own, p - 1) - count(own, p + 1), 0);
    }
    model.minimize(cost);
}

}  // namespace

int main(int argc, char** argv) {
    const Options options{.time_limit = argc > 1 ? std::stod(argv[1]) : 1};
    fmt::print("| Model | Search | Million moves a second | Result |\n|---|---|--:|--:|\n");
    for (const auto& [name, build] :
         {std::pair("knapsack", &knapsack), std::pair("agents", &agents),
          std::pair("timetable", &timetable)}) {
        Model model;
        Random random(1);
        build(model, random);
        const auto wiring = std::make_shared<const local::Wiring>(local::graph_of(model));
        for (const auto make : {local::make_weighting, local::make_annealing}) {
            Collector collector(model, options, Goal::one);
            const auto search = make(collector, 1, wiring);
            while (search->run(1'000'000) == Outcome::paused) {
            }
            const Result result = collector.finish(false, search->stats());
            fmt::print("| {} | {} | {:.1f} | {} |\n", name, result.stats.solver,
                       static_cast<double>(result.stats.nodes) / result.stats.seconds / 1e6,
                       result.objective ? std::to_string(*result.objective) : "none");
        }
    }
}
