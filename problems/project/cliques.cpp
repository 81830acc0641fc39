// Presolve would find such groups too. They are part of the model because the identity of a
// count's checkpoints includes them.

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/graphs/heavy_cliques.hpp>
#include <bezzel/problems/project/cliques.hpp>

namespace bezzel::project {

namespace {

using TaskSet = graphs::VertexSet;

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

}  // namespace

std::vector<std::vector<int>> cliques_of(const Plan& plan, const std::vector<int>& order) {
    constexpr std::size_t most_cliques = 24;
    if (plan.size() > graphs::most_weighted_vertices) return {};
    std::vector<Value> durations;
    for (const Activity& task : plan.tasks) durations.push_back(task.duration);
    auto cliques = graphs::heavy_cliques(rivals_of(plan, order), durations, most_tasks_with_pairs);
    cliques.resize(std::min(cliques.size(), most_cliques));
    return cliques;
}

}  // namespace bezzel::project
