// Two tasks cannot run together if one follows the other, or if between them they need too much of
// some resource. A group in which that holds for every pair behaves like one machine, and the
// reasoning for machines sees what no single resource shows (Baptiste and Le Pape, "Constraint
// propagation and decomposition techniques for highly disjunctive and highly cumulative project
// scheduling problems", 2000).

#include <bitset>
#include <numeric>

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/problems/project/cliques.hpp>

namespace bezzel::project {

namespace {

constexpr int most_tasks_for_cliques = 256;
constexpr std::size_t most_cliques = 24;
using TaskSet = std::bitset<most_tasks_for_cliques>;

bool need_too_much(const Plan& plan, const Activity& a, const Activity& b) {
    for (const Use& one : a.uses) {
        for (const Use& other : b.uses) {
            if (one.resource == other.resource &&
                one.amount + other.amount > plan.resources[one.resource].capacity)
                return true;
        }
    }
    return false;
}

/// For each task, those that cannot run beside it.
std::vector<TaskSet> rivals_of(const Plan& plan, const std::vector<int>& order) {
    std::vector<TaskSet> rivals(plan.size());
    for (const int i : order) {
        for (const int earlier : plan.tasks[i].after) (rivals[i] |= rivals[earlier]).set(earlier);
    }
    for (int i = 0; i < plan.size(); ++i) {
        for (int j = 0; j < i; ++j) {
            if (rivals[i][j] || rivals[j][i] || need_too_much(plan, plan.tasks[i], plan.tasks[j]))
                rivals[i][j] = rivals[j][i] = true;
        }
    }
    return rivals;
}

Value length_of(const Plan& plan, const TaskSet& tasks) {
    Value length = 0;
    for (int i = 0; i < plan.size(); ++i) length += tasks[i] ? plan.tasks[i].duration : 0;
    return length;
}

/// Adds, each time, the task that leaves the most length still to be had.
TaskSet grow_clique(const Plan& plan, const std::vector<TaskSet>& rivals, int seed) {
    TaskSet clique = TaskSet().set(seed);
    for (TaskSet open = rivals[seed]; clique.count() < most_tasks_with_pairs;) {
        int best = -1;
        Value best_promise = 0;
        for (int i = 0; i < plan.size(); ++i) {
            if (!open[i] || plan.tasks[i].duration == 0) continue;
            const Value promise = 2 * plan.tasks[i].duration + length_of(plan, open & rivals[i]);
            if (promise > best_promise) std::tie(best, best_promise) = std::pair(i, promise);
        }
        if (best < 0) break;
        clique.set(best);
        open &= rivals[best];
    }
    return clique;
}

}  // namespace

std::vector<std::vector<int>> cliques_of(const Plan& plan, const std::vector<int>& order) {
    if (plan.size() > most_tasks_for_cliques) return {};
    const std::vector<TaskSet> rivals = rivals_of(plan, order);
    std::vector<TaskSet> found;
    TaskSet covered;
    for (int seed = 0; seed < plan.size(); ++seed) {
        if (covered[seed] || plan.tasks[seed].duration == 0) continue;
        found.push_back(grow_clique(plan, rivals, seed));
        covered |= found.back();
    }
    std::ranges::stable_sort(found, std::greater(),
                             [&](const TaskSet& tasks) { return length_of(plan, tasks); });
    std::vector<std::vector<int>> cliques;
    for (const TaskSet& tasks : found) {
        if (cliques.size() == most_cliques) break;
        std::vector<int>& clique = cliques.emplace_back();
        for (int i = 0; i < plan.size(); ++i) {
            if (tasks[i]) clique.push_back(i);
        }
    }
    return cliques;
}

}  // namespace bezzel::project
