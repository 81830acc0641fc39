// A tour of modelling: six talks go into three time slots. docs/modelling.md walks through it.

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main() {
    const std::vector<Value> audience{90, 40, 70, 20, 60, 30};

    Model model;
    const Vars slot = model.int_vars(6, 0, 2, "slot");

    model.add(all_different({slot[0], slot[2], slot[4]}), "the big talks do not clash");
    model.add(slot[1] < slot[3], "part 1 comes before part 2");
    model.add(abs(slot[0] - slot[5]) >= 1 || slot[5] == 2);
    model.add(count(slot, 0) <= 2);

    std::vector<Expr> crowd;
    for (int s = 0; s < 3; ++s) {
        crowd.push_back(sum(6, [&](int talk) { return audience[talk] * (slot[talk] == s); }));
    }
    const Var peak = model.define(max(crowd), "peak");

    model.minimize(peak);
    const BoolVar keynote_first = model.prefer(slot[0] == 0, 15);

    model.branch_on(slot, VarOrder::mrv, ValueOrder::min);
    model.hint(slot[0], 0);

    const Result best = solve(model, {.time_limit = 10});
    if (best.status != Status::optimal || !best.solution) return 1;
    const Solution& plan = *best.solution;
    fmt::print("peak {}, keynote first: {}\n", plan[peak], plan[keynote_first] == 1);

    model.project_on({slot[0], slot[2]});
    fmt::print("{} ways to place talks 0 and 2\n", count_solutions(model).count);
}
