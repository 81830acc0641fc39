// Builds and solves one of the models in models.cpp:
//
//     model_driver MODEL N auto|csp|store
//
// It prints the seconds for both together, the failures and the answer, as JSON. The answer is the
// optimum, or else the number of solutions found.

#include <fmt/core.h>

#include <bezzel/solvers/solve.hpp>

#include "models.hpp"

using namespace bezzel;

int main(int argc, char** argv) {
    const std::map<std::string, Solver> solvers{
        {"auto", Solver::automatic}, {"csp", Solver::csp}, {"store", Solver::store}};
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() != 4 || !bench::builders().contains(words[1]) || !solvers.contains(words[3])) {
        fmt::print(stderr, "usage: model_driver MODEL N auto|csp|store\n");
        return 2;
    }
    const Deadline clock;
    Model model;
    const Goal goal = bench::builders().at(words[1])(model, std::stoi(words[2]));
    const Result result = solve(model, goal, {.solver = solvers.at(words[3])});
    fmt::print("{{\"seconds\": {}, \"failures\": {}, \"answer\": {}}}\n", clock.elapsed(),
               result.stats.failures, result.objective.value_or(static_cast<Value>(result.count)));
    return result.status == Status::unknown ? 1 : 0;
}
