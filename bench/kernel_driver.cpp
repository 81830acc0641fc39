// The models that kernel.py times, written with the public interface alone.
//
//     kernel_driver golomb|magic|langford|langford-store|large N
//
// It prints the seconds for building and solving, the failures and the answer, as JSON.

#include <map>
#include <string>

#include <fmt/core.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/random.hpp>
#include <bezzel/solvers/solve.hpp>

using namespace bezzel;

namespace {

struct Measured {
    Stats stats;
    Count answer;
    double seconds = 0;  // 0 for the whole call
};

Measured count_by(Solver solver, const Model& model) {
    const Result result = count_solutions(model, {.solver = solver});
    return {result.stats, result.count};
}

/// The length of the shortest ruler with n marks, no two pairs of which are equally far apart.
Measured golomb(int n) {
    Model model;
    const Vars marks = model.int_vars(n, 0, Value{n} * n);
    model.add(marks[0] == 0);
    Vars distances;
    for (int i = 0; i < n; ++i) {
        if (i > 0) model.add(marks[i - 1] < marks[i]);
        for (int j = i + 1; j < n; ++j) {
            distances.push_back(model.int_var((j - i) * (j - i + 1) / 2, Value{n} * n));
            model.add(marks[j] - marks[i] == distances.back());
        }
    }
    model.add(all_different(distances));
    model.add(distances.front() < distances.back());
    model.branch_on(marks);
    model.minimize(marks.back());
    const Result result = solve(model, {.solver = Solver::csp});
    return {result.stats, static_cast<Count>(result.objective.value_or(0))};
}

/// The number of sequences in which item i says how often i occurs.
Measured magic(int n) {
    Model model;
    const Vars x = model.int_vars(n, 0, n - 1);
    for (int i = 0; i < n; ++i) model.add(is_count(x[i], x, i));
    model.add(sum(x) == n);
    model.add(sum(n, [&](int i) { return i * x[i]; }) == n);
    model.branch_on(x);
    return count_by(Solver::csp, model);
}

/// The number of ways to line up 1, 1, ..., n, n with k items between the two copies of k.
template <Solver solver>
Measured langford(int n) {
    Model model;
    const Vars place = model.int_vars(2 * n, 0, 2 * n - 1);
    for (int i = 0; i < n; ++i) model.add(place[n + i] == place[i] + (i + 2));
    model.add(inverse(place, model.int_vars(2 * n, 0, 2 * n - 1)));
    model.branch_on(place, VarOrder::mrv);
    return count_by(solver, model);
}

/// Builds n variables under 3n constraints and propagates them. The answer is 1 if that succeeds.
Measured large(int n) {
    constexpr int reach = 1000;
    const Deadline clock;
    Model model;
    const Vars x = model.int_vars(n, 0, 1'000'000, "x");
    Random random(1);
    for (int i = 0; i < n; ++i) {
        const auto earlier = [&] {
            return i == 0 ? Var(-9) : x[i - 1 - random.below(std::min(i, reach))];
        };
        model.add(earlier() + random.between(1, 9) <= x[i]);
        model.add(x[i] != earlier());
        const Expr pair = earlier() + 2 * earlier();
        model.add(pair <= 3 * x[i] + 10);
    }
    Engine engine(model);
    return {{}, engine.propagate() ? 1U : 0U, clock.elapsed()};
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, Measured (*)(int)> jobs{{"golomb", golomb},
                                                        {"magic", magic},
                                                        {"langford", langford<Solver::csp>},
                                                        {"langford-store", langford<Solver::store>},
                                                        {"large", large}};
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() != 3 || !jobs.contains(words[1])) {
        fmt::print(stderr, "usage: kernel_driver golomb|magic|langford|langford-store|large N\n");
        return 2;
    }
    const Deadline clock;
    const Measured measured = jobs.at(words[1])(std::stoi(words[2]));
    fmt::print("{{\"seconds\": {}, \"failures\": {}, \"answer\": {}}}\n",
               measured.seconds > 0 ? measured.seconds : clock.elapsed(), measured.stats.failures,
               measured.answer);
}
